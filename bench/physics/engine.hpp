#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "scene.hpp"

namespace sinew {
class World;
}

namespace sinew::bench {

struct StageTime {
  std::string_view name;
  double milliseconds = 0;
};

/// One engine with a scene loaded. The scene must outlive it.
class Engine {
 public:
  virtual ~Engine() = default;

  /// Replaces bodies, advances by the scene's `dt` and casts all of its rays. This is the only call that is timed.
  virtual void step() = 0;

  virtual BodyState body_state(int body) const = 0;
  virtual int thread_count() const = 0;

  /// For each ray in the last step, the fraction of its length to the closest hit, or -1.
  virtual std::vector<float> hits() const { return {}; }

  /// Of the last step, and the same stages each time.
  virtual std::vector<StageTime> stage_times() const { return {}; }
  /// The part of those stages that more threads could not shorten.
  virtual double serial_milliseconds() const { return 0; }
  virtual std::optional<std::uint64_t> state_hash() const { return {}; }
  /// Null for a peer.
  virtual World* world() { return nullptr; }
};

// Each throws if the engine cannot run the scene, saying why. A peer's is defined only if that peer was found.
std::unique_ptr<Engine> make_sinew_engine(const Scene& scene, int threads);
std::unique_ptr<Engine> make_jolt_engine(const Scene& scene, int threads);
std::unique_ptr<Engine> make_bullet_engine(const Scene& scene, int threads);

using MakeEngine = std::unique_ptr<Engine> (*)(const Scene& scene, int threads);
/// Throws if that engine is not in this build.
MakeEngine find_engine(const std::string& name);

/// In milliseconds.
double timed_step(Engine& engine);

}  // namespace sinew::bench
