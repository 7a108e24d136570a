#pragma once

#include <fstream>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace sinew::bench {

/// How far the process's resident memory has risen above what it was when this was made. Only Linux tells.
class PeakMemory {
 public:
  PeakMemory() {
    load_program();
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
  /// Or the figure would count this whole program's code as it is paged in, with every other benchmark around it.
  static void load_program() {
#ifdef MADV_POPULATE_READ
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);) {
      void *begin = nullptr, *end = nullptr;
      char dash = 0;
      if (line.find('/') == std::string::npos || !(std::istringstream(line) >> begin >> dash >> end)) continue;
      madvise(begin, static_cast<char*>(end) - static_cast<char*>(begin), MADV_POPULATE_READ);
    }
#endif
  }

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
