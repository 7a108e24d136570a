#include "physics/landings.hpp"

#include <bit>
#include <cstddef>

#include "spatial/index_entry.hpp"

namespace sinew {
namespace {

/// Packing must leave at most one block for every so many to be worth its time and memory.
constexpr int min_packing_ratio = 2;

/// Pass::settle reads these rows of a block, and `surface_velocity`.
constexpr std::size_t settled_rows = offsetof(ContactBlock, landing) / sizeof(FloatLanes) + 1;

template <int count>
void copy_lane(const FloatLanes (&from)[count], int from_lane, FloatLanes (&to)[count], int to_lane) {
  for (int row = 0; row < count; ++row) to[row][to_lane] = from[row][from_lane];
}

}  // namespace

Landings::Landings(Pool<ContactBlock>& pool)
    : pool_(pool), blocks_(pool.allocator()), ends_(pool.allocator()), packings_(pool.allocator()) {}

bool Landings::gather(std::span<Color> colors, Team& team) {
  blocks_.clear();
  ends_.clear();
  std::size_t most = 0;
  for (const Color& color : colors) most += color.landing_lanes.size();
  reserve_at_least(blocks_, most);
  reserve_at_least(packings_, most / min_packing_ratio);
  for (Color& color : colors) {
    list(color);
    ends_.push_back(blocks_.size());
  }
  team.parallel_for(static_cast<int>(packings_.size()), 1, [&](int begin, int end, int) {
    for (int index = begin; index < end; ++index) fill(packings_[index]);
  });
  return !blocks_.empty();
}

void Landings::list(Color& color) {
  int lanes = 0, blocks = 0;
  for (const std::uint16_t marks : color.landing_lanes) {
    if (marks == 0) continue;
    lanes += std::popcount(marks);
    ++blocks;
  }
  if (blocks == 0) return;

  const bool packs = (lanes + block_width - 1) / block_width * min_packing_ratio <= blocks;
  Packing* open = nullptr;
  for (std::size_t index = 0; index < color.landing_lanes.size(); ++index) {
    if (color.landing_lanes[index] == 0) continue;
    ContactBlock* const home = &color.contacts.blocks()[index];
    if (!packs) {
      blocks_.push_back(home);
      continue;
    }
    for_each_bit(color.landing_lanes[index], [&](int lane) {
      if (open == nullptr || open->count == block_width) {
        open = &packings_.emplace_back(Packing{blocks_.emplace_back(pool_.take_unset())});
      }
      open->homes[open->count] = home;
      open->home_lanes[open->count++] = static_cast<std::uint8_t>(lane);
    });
  }
}

void Landings::fill(const Packing& packing) {
  ContactBlock& block = *packing.block;
  if (packing.count < block_width) clear_lanes(block);
  for (int lane = 0; lane < packing.count; ++lane) {
    const ContactBlock& home = *packing.homes[lane];
    copy_rows(&home, packing.home_lanes[lane], &block, lane, settled_rows);
    copy_lane(home.surface_velocity, packing.home_lanes[lane], block.surface_velocity, lane);
  }
}

BlockSpan<ContactBlock> Landings::of_color(std::size_t color) const {
  const std::size_t first = color > 0 ? ends_[color - 1] : 0;
  return BlockSpan<ContactBlock>(blocks_).subspan(first, ends_[color] - first);
}

void Landings::put_back() {
  for (const Packing& packing : packings_) {
    for (int lane = 0; lane < packing.count; ++lane) {
      ContactBlock& home = *packing.homes[lane];
      const int home_lane = packing.home_lanes[lane];
      copy_lane(packing.block->impulse, lane, home.impulse, home_lane);
      copy_lane(packing.block->slip_impulse, lane, home.slip_impulse, home_lane);
      copy_lane(packing.block->total_impulse, lane, home.total_impulse, home_lane);
    }
    pool_.give_back(packing.block);
  }
  packings_.clear();
}

}  // namespace sinew
