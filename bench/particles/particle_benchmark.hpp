#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace sinew::bench {

inline constexpr std::array<std::string_view, 4> particle_scene_names = {"debris", "gas", "heap", "cloth"};

struct ParticleOptions {
  std::vector<std::string> scenes;  ///< All of them, if empty.
  int count = 100'000;
  int frames = 180;
  int threads = 1;
  bool keeps_awake = false;
};

/// Prints a table in Markdown as it goes.
void run_particle_benchmark(const ParticleOptions& options);

}  // namespace sinew::bench
