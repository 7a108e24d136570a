#pragma once

#include <string>

namespace sinew::bench {

struct SleepOptions {
  int bodies = 10'000;
  int threads = 1;
};

/// Times the steps of one world of stacked boxes while it is awake and once it has fallen asleep. Returns JSON.
std::string run_sleep_benchmark(const SleepOptions& options);

}  // namespace sinew::bench
