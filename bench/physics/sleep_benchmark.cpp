#include "sleep_benchmark.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "sinew/physics/world.hpp"
#include "value_or_throw.hpp"

namespace sinew::bench {
namespace {

constexpr int stack_height = 5;
constexpr int timed_steps = 120;

std::vector<BodyId> add_stacks(World& world, int count) {
  const int side = static_cast<int>(std::sqrt(count / stack_height)) + 1;
  std::vector<BodyId> boxes;
  for (int box = 0; box < count; ++box) {
    const int stack = box / stack_height, row = stack / side;
    const Vec3 place{static_cast<float>(stack % side) * 1.5F, static_cast<float>(box % stack_height) + 0.5F,
                     static_cast<float>(row) * 1.5F};
    boxes.push_back(value_or_throw(world.create_body({.position = place, .can_sleep = false}, {.shape = Box{}})));
  }
  return boxes;
}

/// The mean, so that work which is done only every few steps counts.
double settled_step_ms(World& world) {
  const auto run = [&] {
    for (int step = 0; step < timed_steps; ++step) value_or_throw(world.step(1.0F / 60));
  };
  run();
  const auto start = std::chrono::steady_clock::now();
  run();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() / timed_steps;
}

}  // namespace

std::string run_sleep_benchmark(const SleepOptions& options) {
  ThreadPool pool(options.threads);
  World world = value_or_throw(World::create({.jobs = options.threads > 1 ? &pool : nullptr}));
  value_or_throw(world.create_body({.type = BodyType::static_body}, {.shape = Plane{}}));
  const std::vector<BodyId> boxes = add_stacks(world, options.bodies);

  const double awake_ms = settled_step_ms(world);
  for (const BodyId box : boxes) value_or_throw(world.set_can_sleep(box, true));
  const double asleep_ms = settled_step_ms(world);
  if (world.counts().sleeping_bodies != options.bodies) throw std::runtime_error("not every body fell asleep");
  return fmt::format(R"({{"bodies":{},"threads":{},"awake_ms":{:.4g},"asleep_ms":{:.4g},"asleep_pct":{:.3g}}})",
                     options.bodies, options.threads, awake_ms, asleep_ms, 100 * asleep_ms / awake_ms);
}

}  // namespace sinew::bench
