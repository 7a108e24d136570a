#include "particles/particle_benchmark.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <random>
#include <stdexcept>

#include "sinew/geometry/height_field.hpp"
#include "sinew/physics/world.hpp"

namespace sinew::bench {
namespace {

/// Between the points of a lattice, in metres. The particles are 10 cm across.
constexpr float spacing = 0.125F;

template <class T>
T take(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

class SceneBuilder {
 public:
  SceneBuilder(World& world, int count) : world_(world), count_(count) {}

  /// Thrown over hills. They collide with the ground alone.
  void debris() {
    constexpr int side = 129;
    std::vector<float> heights(std::size_t{side} * side);
    for (float& height : heights) height = random_vector(0.2F).x;
    add_ground(take(HeightField::create({.columns = side, .rows = side, .heights = heights})), {-64, -1, -64});
    add_lattice(10, {.restitution = 0.3F, .layers = 2, .mask = 1}, 3, 1);
  }

  /// Weightless and elastic, in a closed box, a sixty-fourth as dense as a lattice.
  void gas() {
    const int side = static_cast<int>(std::ceil(std::cbrt(count_)));
    const float half_width = add_lattice(side, {.friction = 0, .restitution = 1, .gravity_scale = 0}, 2, 4);
    add_bin(half_width);
    add_ground(Plane{-y_axis, -2 * half_width - 1});
  }

  /// Ten layers that fall into a bin and settle.
  void heap() { add_bin(add_lattice(10, {}, 0, 1)); }

  /// A square of cables that is pinned along two edges, and collides with itself.
  void cloth() {
    const int side = static_cast<int>(std::ceil(std::sqrt(count_)));
    const WorldParticles particles = world_.particles();
    for (int index = 0; index < count_; ++index) {
      const int row = index / side, column = index % side;
      const Vec3 position = Vec3{static_cast<float>(column), 0, static_cast<float>(row)} * spacing;
      const ParticleId id = take(particles.create({.position = position, .is_kinematic = column % (side - 1) == 0}));
      if (column > 0) take(particles.create_link({ParticleLinkKind::cable, id, particles.ids()[index - 1]}));
      if (row > 0) take(particles.create_link({ParticleLinkKind::cable, id, particles.ids()[index - side]}));
    }
  }

 private:
  Vec3 random_vector(float size) {
    const auto part = [&] { return size * (static_cast<float>(random_() >> 8) * 0x1p-23F - 1); };
    return {part(), part(), part()};
  }

  void add_ground(const Shape& shape, Vec3 position = {}) {
    take(world_.create_body({.type = BodyType::static_body, .position = position}, {.shape = shape}));
  }

  void add_bin(float half_width) {
    add_ground(Plane{});
    for (const Vec3 normal : {x_axis, -x_axis, z_axis, -z_axis}) add_ground(Plane{normal, -half_width});
  }

  /// Returns half its width.
  float add_lattice(int layers, ParticleDef def, float speed, float stretch) {
    const int side = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(count_) / layers)));
    const float middle = static_cast<float>(side - 1) / 2, pitch = spacing * stretch;
    for (int index = 0; index < count_; ++index) {
      const int column = index % side, row = index / side % side, layer = index / side / side;
      const Vec3 cell{static_cast<float>(column) - middle, static_cast<float>(layer + 1),
                      static_cast<float>(row) - middle};
      def.position = cell * pitch + random_vector(0.012F);
      def.velocity = random_vector(speed);
      take(world_.particles().create(def));
    }
    return (middle + 0.6F) * pitch;
  }

  World& world_;
  int count_;
  std::mt19937 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): every run is to be the same.
};

void run_scene(std::string_view name, const ParticleOptions& options) {
  ThreadPool pool(options.threads);
  WorldDef def{.jobs = &pool};
  if (options.keeps_awake) def.sleep_speed = 0;
  World world = take(World::create(def));
  SceneBuilder builder(world, options.count);
  if (name == "debris") builder.debris();
  if (name == "gas") builder.gas();
  if (name == "heap") builder.heap();
  if (name == "cloth") builder.cloth();

  std::vector<double> times(options.frames);
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    take(world.step(1.0F / 60));
    time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(times);
  const auto is_asleep = [&](ParticleId id) { return take(world.particles().is_asleep(id)); };
  fmt::print("| {} | {:.1f} | {:.1f} | {} | {:016x} |\n", name, times[times.size() / 2], times[times.size() * 95 / 100],
             std::ranges::count_if(world.particles().ids(), is_asleep), world.state_hash());
  std::fflush(stdout);
}

}  // namespace

void run_particle_benchmark(const ParticleOptions& options) {
  fmt::print("{} particles, {} steps of 1/60 s, threads: {}\n\n", options.count, options.frames, options.threads);
  fmt::print("| Scene | Median step, ms | 95th percentile | Asleep at the end | State hash |\n|---|--:|--:|--:|---|\n");
  for (const std::string_view name : particle_scene_names) {
    if (options.scenes.empty() || std::ranges::count(options.scenes, name) > 0) run_scene(name, options);
  }
}

}  // namespace sinew::bench
