#include "physics_benchmark.hpp"

#include <chrono>
#include <stdexcept>

#include "engine.hpp"
#include "peak_memory.hpp"
#include "result_file.hpp"
#include "sinew/core/vector_target.hpp"

namespace sinew::bench {
namespace {

void add_to_means(std::vector<StageTime>& means, const std::vector<StageTime>& stages, int steps) {
  means.resize(stages.size());
  for (std::size_t i = 0; i < stages.size(); ++i) {
    means[i] = {stages[i].name, means[i].milliseconds + stages[i].milliseconds / steps};
  }
}

void take_sample(const Engine& engine, Sample& sample) {
  for (std::size_t i = 0; i < sample.bodies.size(); ++i) sample.bodies[i] = engine.body_state(static_cast<int>(i));
}

/// `result` comes with room for its samples, which are not the engine's memory.
void simulate(Engine& engine, const Scene& scene, PhysicsResult& result) {
  result.threads = engine.thread_count();
  auto next_sample = result.samples.begin();
  for (int step = 1; step <= scene.steps; ++step) {
    result.step_milliseconds.push_back(timed_step(engine));
    add_to_means(result.mean_stage_times, engine.stage_times(), scene.steps);
    result.mean_serial_milliseconds += engine.serial_milliseconds() / scene.steps;
    if (next_sample != result.samples.end() && next_sample->step == step) take_sample(engine, *next_sample++);
  }
  result.hits = engine.hits();
  result.state_hash = engine.state_hash();
}

}  // namespace

MakeEngine find_engine(const std::string& name) {
  if (name == "sinew") return make_sinew_engine;
#ifdef SINEW_BENCH_HAS_JOLT
  if (name == "jolt") return make_jolt_engine;
#endif
#ifdef SINEW_BENCH_HAS_BULLET
  if (name == "bullet") return make_bullet_engine;
#endif
  throw std::runtime_error("the engine \"" + name +
                           "\" is not in this build, because CMake did not find it. Install it, add its prefix to "
                           "CMAKE_PREFIX_PATH, and build again.");
}

double timed_step(Engine& engine) {
  const auto start = std::chrono::steady_clock::now();
  engine.step();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void run_physics_benchmark(const PhysicsOptions& options) {
  const MakeEngine make_engine = find_engine(options.engine);
  PhysicsResult result;
  try {
    const Scene scene = read_scene(options.scene_path);
    for (const int step : scene.samples) result.samples.push_back({step, std::vector<BodyState>(scene.bodies.size())});
    const PeakMemory memory;
    simulate(*make_engine(scene, options.threads), scene, result);
    result.peak_memory_mib = memory.mebibytes();
  } catch (const std::exception& error) {
    throw std::runtime_error(options.scene_path + ": " + error.what());
  }
  result.engine = options.engine;
  if (options.engine == "sinew") result.vector_target = vector_target();
  write_result(options.result_path, result);
}

}  // namespace sinew::bench
