#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <random>

namespace sinew::bench {

struct ScratchFolder {
  ScratchFolder() {
    std::random_device random;
    do {
      path = std::filesystem::temp_directory_path() / fmt::format("sinew-bench-{}", random());
    } while (!create_directory(path));
  }
  ~ScratchFolder() {
    std::error_code ignored;
    remove_all(path, ignored);
  }

  std::filesystem::path path;
};

}  // namespace sinew::bench
