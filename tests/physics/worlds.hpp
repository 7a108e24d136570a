// Short ways to build and run a world.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "sinew/physics/world.hpp"
#include "support/math.hpp"
#include "support/results.hpp"

namespace sinew::test {

inline constexpr float frame_time = 1.0F / 60;
inline constexpr float earth_gravity = 9.81F;
inline constexpr BodyDef static_body{.type = BodyType::static_body};

/// The same numbers from every standard library.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}

  int below(std::size_t count) { return static_cast<int>(engine_() % count); }
  float between(float low, float high) { return lerp(low, high, static_cast<float>(engine_() >> 8) * 0x1p-24F); }
  Vec3 vector(float size) { return {between(-size, size), between(-size, size), between(-size, size)}; }
  Quat rotation() { return from_rotation_vector(vector(2)); }

  Shape solid(float size) {
    const Vec3 sizes = Vec3{size, size, size} + vector(size / 2);
    const int kind = below(3);
    return kind == 0 ? Shape(Sphere{sizes.x}) : kind == 1 ? Shape(Capsule{sizes.x / 2, sizes.y}) : Shape(Box{sizes});
  }

 private:
  std::mt19937 engine_;
};

inline World weightless_world() { return must(World::create({.gravity = {}})); }

/// Has a plane at y = 0.
inline World grounded_world(const WorldDef& def = {}) {
  World world = must(World::create(def));
  must(world.create_body(static_body, {.shape = Plane{}}));
  return world;
}

inline BodyId add(World& world, const BodyDef& body, const ShapeDef& shape = {.shape = Box{}}) {
  return must(world.create_body(body, shape));
}

inline void run(World& world, int frames) {
  for (int frame = 0; frame < frames; ++frame) must(world.step(frame_time));
}

inline Vec3 position(const World& world, BodyId body) { return must(world.transform(body)).position; }
inline Vec3 velocity(const World& world, BodyId body) { return must(world.linear_velocity(body)); }
inline Vec3 spin(const World& world, BodyId body) { return must(world.angular_velocity(body)); }

inline float top_speed(const World& world, const std::vector<BodyId>& bodies) {
  float speed = 0;
  for (const BodyId body : bodies) speed = max(speed, length(velocity(world, body)));
  return speed;
}

/// A stepped pyramid of unit cubes, each resting on four.
inline std::vector<BodyId> add_pyramid(World& world, int base) {
  std::vector<BodyId> boxes;
  for (int level = 0, side = base; side > 0; ++level, --side) {
    for (int i = 0; i < side * side; ++i) {
      const int row = i / side, column = i % side;
      const float middle = (side - 1) / 2.0F;
      boxes.push_back(add(world, {.position = {1.15F * (row - middle), level + 0.5F, 1.15F * (column - middle)}}));
    }
  }
  return boxes;
}

}  // namespace sinew::test
