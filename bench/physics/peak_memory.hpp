#pragma once

#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace sinew::bench {

/// How far the process's resident memory has risen above what it was when this was made. Only Linux tells.
class PeakMemory {
 public:
  PeakMemory() {
#ifdef __GLIBC__
    malloc_trim(0);  // Or what was freed before would be used again unseen.
#endif
    if (std::ofstream("/proc/self/clear_refs") << "5" << std::flush) start_ = status("VmRSS:");
  }

  std::optional<double> mebibytes() const {
    const std::optional<double> peak = status("VmHWM:");
    if (!start_ || !peak) return {};
    return *peak - *start_;
  }

 private:
  static std::optional<double> status(std::string_view key) {
    std::ifstream file("/proc/self/status");
    for (std::string line; std::getline(file, line);) {
      if (line.starts_with(key)) return std::stod(line.substr(key.size())) / 1024;
    }
    return {};
  }

  std::optional<double> start_;
};

}  // namespace sinew::bench
