#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace sinew::bench {

inline constexpr std::array<std::string_view, 3> busy_scene_names = {"tumbler", "churn", "drowsy"};

struct BusyOptions {
  std::vector<std::string> scenes;  ///< All of them, if empty.
  std::vector<std::string> engines{"sinew", "jolt"};
  double scale = 1;  ///< Multiplies the number of bodies.
  int copies = 1;    ///< Of the scene, side by side in one world.
  int frames = 240;
  int threads = 1;
};

/// Prints a table in Markdown as it goes. Throws if an engine loses a body.
void run_busy_benchmark(const BusyOptions& options);

}  // namespace sinew::bench
