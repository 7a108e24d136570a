#pragma once

#include <string>

namespace sinew::bench {

struct AnimOptions {
  std::string model_path;
  std::string workload;  ///< crowd, blend, seek or single.
  std::string engine;    ///< sinew or ozz.
  int characters = 1000;
  int threads = 1;
};

/// Animates a crowd, and returns its speed and the clips' size and error in JSON. Throws on bad input.
std::string run_anim_benchmark(const AnimOptions& options);

}  // namespace sinew::bench
