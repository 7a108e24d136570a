// Contact recycling, after Erin Catto: a pair keeps its last answer from the narrow phase while it hardly moves.
#pragma once

#include <cstdint>

#include "physics/blocks.hpp"

namespace sinew {

/// It is not aligned for vectors, since GCC 12 does not give such alignment to a temporary that a call returns into.
struct StaleLanes {
  FloatLanes travel;   ///< How much each stale pair's gap could close in the coming step.
  std::uint32_t mask;  ///< A bit for each lane that has to be collided again.
};

StaleLanes find_stale_lanes(const BlockHead& head, const PairWatch& watch, const BodyRows& rows, float dt);

}  // namespace sinew
