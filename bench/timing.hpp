#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace sinew::bench {

template <class Work>
double nanoseconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

/// It leaves out cold runs, and those in which the machine was busy with something else. There must be a value.
inline double median_of(std::vector<double> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

}  // namespace sinew::bench
