#include "busy_benchmark.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <stdexcept>

#include "busy_scenes.hpp"
#include "engine.hpp"
#include "peak_memory.hpp"

namespace sinew::bench {
namespace {

/// Long enough for what can sleep to do so.
constexpr int untimed_steps = 75;
/// The engines take turns of this many steps, so that a busy machine slows them alike.
constexpr int steps_per_turn = 20;

struct Runner {
  std::string name;
  std::unique_ptr<Engine> engine;
  std::vector<double> times;
};

Scene make_busy_scene(std::string_view name, double scale) {
  const auto scaled = [&](int bodies) { return static_cast<int>(bodies * scale); };
  if (name == "tumbler") return make_tumbler_scene(scaled(2000));
  return name == "churn" ? make_churn_scene(scaled(5000)) : make_drowsy_scene(scaled(20'000));
}

/// One that leaves a tumbler falls through y = 0 too, unless it lands on the floor.
int count_moving(const Scene& scene, const Runner& runner) {
  int moving = 0;
  for (int body = 0; std::cmp_less(body, scene.bodies.size()); ++body) {
    if (!scene.bodies[body].dynamic) continue;
    const BodyState state = runner.engine->body_state(body);
    if (!(state.position.y > 0)) throw std::runtime_error(runner.name + " lost a body in " + scene.name);
    moving += state.velocity != Vec3{} ? 1 : 0;
  }
  return moving;
}

void run_busy_scene(const Scene& scene, const BusyOptions& options) {
  const PeakMemory memory;
  std::vector<Runner> runners;
  for (const std::string& name : options.engines) runners.push_back({name, find_engine(name)(scene, options.threads)});
  for (Runner& runner : runners) {
    for (int step = 0; step < untimed_steps; ++step) runner.engine->step();
  }
  for (int left = options.frames; left > 0; left -= steps_per_turn) {
    for (Runner& runner : runners) {
      for (int step = 0; step < std::min(left, steps_per_turn); ++step)
        runner.times.push_back(timed_step(*runner.engine));
    }
  }
  const std::optional<double> peak = runners.size() == 1 ? memory.mebibytes() : std::nullopt;
  for (Runner& runner : runners) {
    std::vector<double>& times = runner.times;
    std::ranges::sort(times);
    fmt::print("| {} | {} | {} | {} | {:.2f} | {:.2f} | {} |\n", scene.name, runner.name, scene.bodies.size(),
               count_moving(scene, runner), std::reduce(times.begin(), times.end()) / options.frames,
               times[times.size() * 99 / 100], peak ? fmt::format("{:.2f}", *peak) : "");
  }
  std::fflush(stdout);
}

}  // namespace

void run_busy_benchmark(const BusyOptions& options) {
  fmt::print(
      "| Scene | Engine | Bodies | Moving at the end | Mean step, ms | 99th percentile | Peak MiB, if alone |\n");
  fmt::print("|---|---|--:|--:|--:|--:|--:|\n");
  for (const std::string_view name : busy_scene_names) {
    if (options.scenes.empty() || std::ranges::count(options.scenes, name) > 0)
      run_busy_scene(side_by_side(make_busy_scene(name, options.scale), options.copies), options);
  }
}

}  // namespace sinew::bench
