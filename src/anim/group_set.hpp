#pragma once

#include <cstddef>
#include <cstdint>

#include "sinew/anim/clip.hpp"

namespace sinew {

/// Groups of a pose, each one property of one block. Blocks 16 apart share a bit, so it may hold more than was put in.
/// Most clips leave most scales and translations at rest, and a set of those that have moved spares the work on them.
using GroupSet = std::uint64_t;

inline constexpr GroupSet all_groups = ~GroupSet{0};
inline constexpr std::size_t distinct_blocks = 16;

constexpr GroupSet group_bit(std::size_t block, ChannelProperty property) {
  return GroupSet{1} << (block % distinct_blocks * 4 + static_cast<unsigned>(property) % 4);
}

inline constexpr GroupSet morph_groups = all_groups / 15 * group_bit(0, ChannelProperty::morph_weight);

}  // namespace sinew
