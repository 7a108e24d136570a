#pragma once

#include <string>

namespace sinew::bench {

struct CrowdScalingOptions {
  std::string model_path;
  int characters = 1000;
};

/// How the `crowd` workload's time and memory change with ten times the characters and with two threads, in JSON.
std::string run_crowd_scaling_benchmark(const CrowdScalingOptions& options);

}  // namespace sinew::bench
