#pragma once

#include <string>

namespace sinew::bench {

struct PhysicsOptions {
  std::string scene_path;
  std::string result_path;
  std::string engine;
  int threads = 1;
};

/// Steps the scene and writes the result. If it cannot, it throws the reason and leaves an earlier result as it was.
void run_physics_benchmark(const PhysicsOptions& options);

}  // namespace sinew::bench
