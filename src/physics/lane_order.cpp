#include "physics/lane_order.hpp"

#include <algorithm>
#include <array>

#include "spatial/index_entry.hpp"

namespace sinew {
namespace {

/// Disorder is judged from so many lanes, and mended when so many of them are out of order.
constexpr int order_samples = 64, min_stray_samples = 6;

/// The bodies of fewer lanes are in every thread's cache anyway.
constexpr int min_lanes_to_sort = 3 * block_width;

/// A sort must be good for about this many steps.
constexpr int steps_to_repay = 16;

template <class Block>
std::int32_t moving_body(Lane<Block> lane, const BodyRows& rows) {
  const std::int32_t a = lane.block.head.body_a[lane.index];
  return rows.masses[a].inverse_moments.w > 0 ? a : lane.block.head.body_b[lane.index];
}

}  // namespace

void LaneOrder::improve(ConstraintGraph& graph, const BodyRows& rows, std::uint32_t arrivals) {
  bool has_sorted = false;
  const auto try_array = [&](auto& lanes) {
    reserve_at_least(keys_, lanes.size());
    has_sorted = has_sorted || sort_if_worthwhile(lanes, graph, rows, arrivals);
  };
  for (Color& color : graph.colors()) {
    try_array(color.contacts);
    color.joints.for_each(try_array);
  }
}

template <class Block>
bool LaneOrder::sort_if_worthwhile(BlockArray<Block>& lanes, ConstraintGraph& graph, const BodyRows& rows,
                                   std::uint32_t arrivals) {
  if (lanes.size() < min_lanes_to_sort) return false;
  std::array<std::int32_t, order_samples + 1> samples{};
  for (std::int64_t index = 0; index <= order_samples; ++index) {
    samples[index] = moving_body(lanes[static_cast<int>(index * (lanes.size() - 1) / order_samples)], rows);
  }
  const auto descents = [&](int stride) {
    std::int64_t count = 0;
    for (int index = stride; index <= order_samples; ++index) count += samples[index - stride] > samples[index] ? 1 : 0;
    return count;
  };
  // Long runs that are each in order, as of the contacts with the ground and then all others, show only from afar.
  const std::int64_t strays = std::max(descents(1), descents(order_samples / 4));
  if (strays < min_stray_samples || strays * lanes.size() / order_samples / steps_to_repay < arrivals) return false;

  keys_.clear();
  for (int place = 0; place < lanes.size(); ++place) {
    keys_.emplace_back(moving_body(lanes[place], rows), lanes[place].block.head.link[lanes[place].index]);
  }
  std::ranges::sort(keys_);
  for (int place = 0; place < lanes.size(); ++place) graph.move_to_place(keys_[place].second, place);
  return true;
}

}  // namespace sinew
