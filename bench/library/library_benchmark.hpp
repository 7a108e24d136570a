#pragma once

#include <string>

namespace sinew::bench {

struct LibraryOptions {
  std::string model_path;
  int clips = 2000;
  int characters = 50;
  int frames = 20'000;
};

/// Plays a library of clips at random, as one-offs, under a budget of a tenth of its size. Gives a line of JSON.
std::string run_library_benchmark(const LibraryOptions& options);

}  // namespace sinew::bench
