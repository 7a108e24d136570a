// One scene of boxes, run through one index.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "sinew/spatial/spatial_index.hpp"

namespace sinew::bench {

/// Boxes lie at random, and in no order in memory.
struct Workload {
  int count = 10'000;
  float spread = 1;  ///< The largest box over the smallest, which is about 1 m. Twice the size is 8 times as rare.
  std::string extent = "cube";  ///< One of `extent_names`.
  float moving = 0.25F;         ///< The share that moves in each frame, at up to 3 m/s along each axis.
};

/// All have a box to each 2.5 m cube: in one cube, in a slab 5 m high, or in 16 cubes strewn over 20 km.
inline constexpr std::array<std::string_view, 3> extent_names = {"cube", "flat", "islands"};

inline constexpr std::array<std::string_view, 7> stage_names = {"build", "frame",   "box",    "sphere",
                                                                "ray",   "nearest", "frustum"};
/// The first stages are timed for each box in the scene, and the rest for each search.
inline constexpr std::size_t stages_timed_by_box = 2;

struct Measurement {
  std::array<double, stage_names.size()> nanoseconds{};
  std::uint64_t checksum = 0;  ///< Of all that was found, in any order.
};

Measurement measure(const Workload& workload, SpatialIndexKind kind, int frames);

}  // namespace sinew::bench
