#pragma once

#include <string>

namespace sinew::bench {

struct RollbackOptions {
  std::string scene_path;
  int threads = 1;
};

/// Saves before every step of a scene, and now and then goes back eight steps and takes them again. Returns the mean
/// times in JSON. Throws if a rollback changes the outcome.
std::string run_rollback_benchmark(const RollbackOptions& options);

}  // namespace sinew::bench
