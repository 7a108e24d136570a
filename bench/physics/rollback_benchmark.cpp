#include "rollback_benchmark.hpp"

#include <fmt/core.h>

#include <array>
#include <chrono>
#include <stdexcept>

#include "engine.hpp"
#include "sinew/physics/world.hpp"
#include "value_or_throw.hpp"

namespace sinew::bench {
namespace {

constexpr int rollback_depth = 8;
constexpr int steps_between_rollbacks = 24;

class MeanTime {
 public:
  template <class Work>
  void add(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    total_ += std::chrono::steady_clock::now() - start;
    ++count_;
  }
  double milliseconds() const { return total_.count() / count_; }

 private:
  std::chrono::duration<double, std::milli> total_{};
  int count_ = 0;
};

std::string roll_back(const Scene& scene, World& world) {
  if (scene.steps < steps_between_rollbacks) {
    throw std::runtime_error(fmt::format("a rollback needs a scene of {} steps or more", steps_between_rollbacks));
  }
  std::array<Snapshot, rollback_depth> ring;
  MeanTime save, restore, step, hash;
  for (int done = 0; done < scene.steps;) {
    save.add([&] { value_or_throw(world.save(ring[done % rollback_depth])); });
    step.add([&] { value_or_throw(world.step(scene.dt)); });
    if (++done % steps_between_rollbacks != 0) continue;

    std::uint64_t expected = 0;
    hash.add([&] { expected = world.state_hash(); });
    restore.add([&] { value_or_throw(world.restore(ring[done % rollback_depth])); });
    for (int again = 0; again < rollback_depth; ++again) value_or_throw(world.step(scene.dt));
    if (world.state_hash() != expected) throw std::runtime_error(fmt::format("step {} came out differently", done));
  }
  return fmt::format(R"({{"bodies":{},"contacts":{},"bytes":{},"step_ms":{:.4g},"save_ms":{:.4g},"restore_ms":{:.4g},)"
                     R"("hash_ms":{:.4g},"save_and_restore_steps":{:.3g}}})",
                     world.counts().bodies, world.counts().contacts,
                     ring[(scene.steps - 1) % rollback_depth].bytes().size(), step.milliseconds(), save.milliseconds(),
                     restore.milliseconds(), hash.milliseconds(),
                     (save.milliseconds() + restore.milliseconds()) / step.milliseconds());
}

}  // namespace

std::string run_rollback_benchmark(const RollbackOptions& options) {
  try {
    const Scene scene = read_scene(options.scene_path);
    return roll_back(scene, *make_sinew_engine(scene, options.threads)->world());
  } catch (const std::exception& error) {
    throw std::runtime_error(options.scene_path + ": " + error.what());
  }
}

}  // namespace sinew::bench
