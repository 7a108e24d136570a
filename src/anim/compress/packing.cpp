// From a plan to the bits of clip_format.hpp.
#include <algorithm>
#include <bit>
#include <cstring>

#include "anim/compress/clip_plan.hpp"

namespace sinew {
namespace {

constexpr std::uint32_t step_unit = 1U << TrackGroup::step_shift;
constexpr std::uint32_t smallest_step = std::bit_cast<std::uint32_t>(0x1p-100F);

// The bits of the smallest step that can be stored and covers the range, with each value in the middle of its cell.
std::uint32_t step_bits(const Component& component) {
  const auto exact = std::bit_cast<std::uint32_t>(2 * component.rounding_error());
  return std::max((exact + step_unit - 1) & ~(step_unit - 1), smallest_step);
}

std::uint32_t least_step(const GroupPlan& plan) {
  constexpr std::uint32_t span = TrackGroup::max_step_code * step_unit;
  std::uint32_t largest = smallest_step + span;
  for (const Component& component : plan.components) {
    if (component.width > 0) largest = std::max(largest, step_bits(component));
  }
  return largest - span;
}

float largest_field(int width) { return static_cast<float>((1 << width) - 1); }

void describe_range(const Component& component, TrackGroup& group) {
  const int row = component.row, lane = component.lane;
  if (component.width > 0) {
    const std::uint32_t code = (std::max(step_bits(component), group.least_step) - group.least_step) / step_unit;
    group.step_codes[row][lane] = static_cast<std::uint8_t>(code);
  }
  const float base = component.middle - group.step(row, lane) * largest_field(component.width) / 2;
  const std::uint32_t rounded = std::bit_cast<std::uint32_t>(base) + (TrackGroup::width_mask + 1) / 2;
  group.bases[row][lane] = (rounded & ~TrackGroup::width_mask) | component.width;
}

// `next_bit` counts through the frame.
TrackGroup describe_group(const GroupPlan& plan, std::uint32_t& next_bit) {
  TrackGroup group{.least_step = least_step(plan), .first_byte = next_bit / 8, .target = plan.target};
  for (const Component& component : plan.components) describe_range(component, group);
  for (int row = 0; row < TrackGroup::row_count; ++row) {
    for (int lane = 0; lane < block_width; ++lane) {
      if (lane % 4 == 0) group.quad_bytes[row][lane / 4] = static_cast<std::uint8_t>(next_bit / 8 - group.first_byte);
      group.positions[row][lane] = static_cast<std::uint8_t>(next_bit - group.quad_byte(row, lane) * 8);
      next_bit += group.width(row, lane);
    }
  }
  return group;
}

// The frames must be zero, and followed by padding.
void write_fields(const Component& component, const TrackGroup& group, const Reel& reel, std::uint8_t* frames) {
  const int row = component.row, lane = component.lane;
  const float base = group.base(row, lane), per_step = 1 / group.step(row, lane), most = largest_field(component.width);
  const std::uint64_t position = group.first_bit(row, lane);
  std::uint8_t* bytes = frames + position / 8;
  for (std::size_t frame = 0; frame < reel.frame_count; ++frame, bytes += reel.frame_size) {
    const float value = component.values[component.values.size() == 1 ? 0 : frame];
    const auto field = static_cast<std::uint32_t>(clamp((value - base) * per_step + 0.5F, 0, most));
    std::uint32_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    word |= field << position % 8;
    std::memcpy(bytes, &word, sizeof word);
  }
}

void pack_reel(const ReelPlan& plan, ClipData& clip) {
  const std::size_t first_group = clip.groups.size();
  std::uint32_t frame_bits = 0;
  for (const GroupPlan& group : plan.groups) clip.groups.push_back(describe_group(group, frame_bits));
  const Reel reel{static_cast<std::uint32_t>(plan.groups.size()), static_cast<std::uint32_t>(plan.times.size()),
                  (frame_bits + 7) / 8};
  clip.reels.push_back(reel);
  clip.times.insert(clip.times.end(), plan.times.begin(), plan.times.end());

  const std::size_t first_byte = clip.frames.size() - ClipData::padding;
  clip.frames.resize(clip.frames.size() + std::size_t{reel.frame_count} * reel.frame_size);
  for (std::size_t group = 0; group < plan.groups.size(); ++group) {
    for (const Component& component : plan.groups[group].components) {
      if (component.width > 0)
        write_fields(component, clip.groups[first_group + group], reel, &clip.frames[first_byte]);
    }
  }
}

}  // namespace

void pack_clip(const ClipPlan& plan, ClipData& clip) {
  clip.reels.clear();
  clip.times.clear();
  clip.groups.clear();
  clip.frames.assign(ClipData::padding, 0);
  clip.rest_groups = plan.rest_groups;
  for (const ReelPlan& reel : plan.reels) pack_reel(reel, clip);
}

}  // namespace sinew
