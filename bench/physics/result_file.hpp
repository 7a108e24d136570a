#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine.hpp"

namespace sinew::bench {

struct Sample {
  int step = 0;
  std::vector<BodyState> bodies;
};

struct PhysicsResult {
  std::string_view engine;
  int threads = 1;
  std::string_view vector_target;  ///< Empty for a peer.
  std::optional<std::uint64_t> state_hash;
  std::optional<double> peak_memory_mib;
  std::vector<StageTime> mean_stage_times;
  double mean_serial_milliseconds = 0;
  std::vector<double> step_milliseconds;
  std::vector<Sample> samples;
  std::vector<float> hits;
};

/// Replaces the file whole, or throws and leaves it as it was.
void write_result(const std::string& path, const PhysicsResult& result);

}  // namespace sinew::bench
