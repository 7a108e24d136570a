#pragma once

#include <cstdint>
#include <vector>

#include "physics/constraint_graph.hpp"

namespace sinew {

/// Constraints take their lanes in the order in which they arise. This puts each colour's back in the order of their
/// bodies, so that a thread meets the same bodies in every colour and finds them in its own cache. Nothing here
/// outlasts a call.
class LaneOrder {
 public:
  explicit LaneOrder(Allocator* allocator) : keys_(allocator) {}

  /// Sorts at most one array: one that would stay in order for a while, if `arrivals` lanes were taken in every step.
  void improve(ConstraintGraph& graph, const BodyRows& rows, std::uint32_t arrivals);

 private:
  template <class Block>
  bool sort_if_worthwhile(BlockArray<Block>& lanes, ConstraintGraph& graph, const BodyRows& rows,
                          std::uint32_t arrivals);

  std::pmr::vector<std::pair<std::int32_t, std::int32_t>> keys_;  ///< A body, and the link.
};

}  // namespace sinew
