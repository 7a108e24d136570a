#pragma once

#include <chrono>

namespace sinew {

/// Times the stages of a step. What it measures is reported, and never feeds back into state.
class Stopwatch {
 public:
  /// Seconds since the last lap, or since construction.
  float lap() {
    const Clock::time_point start = last_;
    last_ = Clock::now();
    return static_cast<float>(std::chrono::duration_cast<std::chrono::nanoseconds>(last_ - start).count()) * 1e-9F;
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point last_ = Clock::now();
};

}  // namespace sinew
