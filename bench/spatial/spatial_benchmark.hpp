#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace sinew::bench {

/// In the order of SpatialIndexKind.
inline constexpr std::array<std::string_view, 8> index_names = {"bvh_top_down", "bvh_bottom_up",     "bvh_insertion",
                                                                "hashed_grid",  "hierarchical_grid", "quadtree",
                                                                "octree",       "bsp_tree"};

/// Every combination of the counts, spreads, extents and moving shares is run. With none of them given, a standard set
/// is run, followed by the default index from a thousand boxes to a million.
struct SpatialOptions {
  std::vector<std::string> indexes;  ///< All of them, if empty.
  std::vector<int> counts;
  std::vector<float> spreads;
  std::vector<std::string> extents;
  std::vector<float> moving_shares;
  int frames = 30;
  bool is_scaling_only = false;  ///< Runs only the default index from a thousand boxes to a million.
};

/// Prints tables in Markdown as it goes. Throws if two indexes find different boxes.
void run_spatial_benchmark(const SpatialOptions& options);

}  // namespace sinew::bench
