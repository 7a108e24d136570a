// A world with movers in it, and short ways to build what they walk over.
#pragma once

#include <cmath>
#include "physics/floors.hpp"
#include "sinew/character/mover.hpp"

namespace sinew::test {

/// A standing mover keeps 2 mm from what cannot be pushed.
inline constexpr float mover_margin = 0.004F;

struct Course {
  World world;
  std::vector<Mover> movers;
  float dt = frame_time;

  explicit Course(World start = grounded_world()) : world(std::move(start)) { movers.reserve(64); }

  Mover& spawn(const MoverDef& def = {}) { return movers.emplace_back(must(Mover::create(world, def))); }
  Mover& walker(Vec3 velocity, const MoverDef& def = {}) {
    Mover& mover = spawn(def);
    must(mover.set_input({.velocity = velocity}));
    return mover;
  }

  /// Calls `watch` after each step.
  void run(float seconds, const std::function<void()>& watch = {}) {
    for (int step = 0; step < std::lround(seconds / dt); ++step) {
      must(step_with_movers(world, movers, dt));
      if (watch) watch();
    }
  }
  /// Returns in how many steps the mover had no ground.
  int run_counting_air(const Mover& mover, float seconds) {
    int count = 0;
    run(seconds, [&] { count += mover.ground() ? 0 : 1; });
    return count;
  }

  BodyId block(Vec3 lower, Vec3 upper, BodyDef def = static_body) {
    def.position = (lower + upper) / 2;
    return add(world, def, {.shape = Box{(upper - lower) / 2}});
  }
  /// Rises along +X from `foot`.
  void ramp(Vec3 foot, float slope, float length = 20) {
    const Quat tilt = from_rotation_vector(z_axis * slope);
    put(world, Box{{length / 2, 0.5F, 20}}, foot + rotate(tilt, {length / 2, -0.5F, 0}), tilt);
  }
  /// Rise along +X from x = 1, to a long landing.
  void stairs(int count, float rise, float tread, bool is_mesh = false) {
    Soup soup;
    for (int step = 0; step < count; ++step) {
      const Vec3 lower{1 + tread * step, rise * step, -20}, upper{40, rise * (step + 1), 20};
      is_mesh ? void(soup.cube((lower + upper) / 2, (upper - lower) / 2)) : void(block(lower, upper));
    }
    if (is_mesh) put(world, soup.shape());
  }

  /// How deep the capsule is in any shape on the layers of `mask`, by the world's own query.
  float depth_of(const Mover& mover, LayerBits mask = all_layers) const {
    const MoverDef& def = mover.def();
    const ShapeCast cast{Capsule{def.radius, def.height / 2 - def.radius},
                         {mover.position() + y_axis * (def.height / 2)}};
    const auto hit = must(world.queries().cast_shape(cast, {.mask = mask, .ignored_body = mover.body()}));
    return hit ? hit->depth : 0;
  }
};

inline constexpr BodyDef kinematic_body{.type = BodyType::kinematic};

}  // namespace sinew::test
