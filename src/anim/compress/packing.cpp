// From a plan to the bits of clip_format.hpp.
#include <algorithm>
#include <bit>
#include <cstring>

#include "anim/compress/clip_plan.hpp"

namespace sinew {
namespace {

constexpr float smallest_step = 0x1p-100F;

float largest_field(int width) { return static_cast<float>((1 << width) - 1); }

// What one more in the field adds to the value.
float step_of_field(const FieldBlock& block, int lane) {
  return block.step(lane) * static_cast<float>(1 << block.first_bit(lane) % 8);
}

// The step is the smallest that can be stored and covers the range, with each value in the middle of its cell.
void describe_field(const Component& component, std::uint32_t first_bit, FieldBlock& block, int lane) {
  if (lane % 4 == 0) block.quad_bytes[lane / 4] = static_cast<std::uint16_t>(first_bit / 8);
  const std::uint32_t position = first_bit - block.quad_bytes[lane / 4] * 8;
  const float exact = max(2 * component.rounding_error(), smallest_step) / static_cast<float>(1 << first_bit % 8);
  const std::uint32_t rounded = (std::bit_cast<std::uint32_t>(exact) | FieldBlock::layout_mask) + 1;
  block.steps[lane] = rounded | position << FieldBlock::position_shift | component.width;
  block.bases[lane] = component.middle - step_of_field(block, lane) * largest_field(component.width) / 2;
}

// The frames must be zero, and followed by padding.
void write_field(const Component& component, const FieldBlock& block, int lane, const Reel& reel,
                 std::uint8_t* frames) {
  const float base = block.bases[lane], per_step = 1 / step_of_field(block, lane);
  const float most = largest_field(component.width);
  const std::uint32_t position = block.first_bit(lane);
  std::uint8_t* bytes = frames + position / 8;
  for (const float value : component.values) {
    const auto field = static_cast<std::uint32_t>(clamp((value - base) * per_step + 0.5F, 0, most));
    std::uint32_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    word |= field << position % 8;
    std::memcpy(bytes, &word, sizeof word);
    bytes += reel.frame_size;
  }
}

struct GrowingArrays {
  std::vector<Reel> reels;
  std::vector<float> times;
  std::vector<TrackGroup> groups;
  std::vector<FieldBlock> fields;
  std::vector<StillRow> stills;
  std::vector<std::uint8_t> frames = std::vector<std::uint8_t>(ClipData::padding);
};

// Returns the component of each field of the reel's blocks.
std::vector<const Component*> add_groups(const ReelPlan& plan, Reel& reel, GrowingArrays& clip) {
  for (const GroupPlan& group : plan.groups) {
    const auto first_still =
        group.stills.empty() ? TrackGroup::at_rest : static_cast<std::uint32_t>(clip.stills.size());
    clip.groups.push_back({group.target, group.moving, first_still});
    clip.stills.insert(clip.stills.end(), group.stills.begin(), group.stills.end());
  }
  const std::span<TrackGroup> groups = std::span(clip.groups).last(plan.groups.size());
  number_fields(groups, reel);

  std::vector<const Component*> components(static_cast<std::size_t>(reel.block_count()) * block_width);
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (const Component& component : plan.groups[group].components) {
      components[groups[group].field_of(component.row, component.lane)] = &component;
    }
  }
  return components;
}

void pack_reel(const ReelPlan& plan, GrowingArrays& clip) {
  Reel reel{static_cast<std::uint32_t>(plan.groups.size()), static_cast<std::uint32_t>(plan.times.size())};
  const std::vector<const Component*> components = add_groups(plan, reel, clip);
  clip.times.insert(clip.times.end(), plan.times.begin(), plan.times.end());

  clip.fields.resize(clip.fields.size() + reel.block_count());
  const std::span<FieldBlock> blocks = std::span(clip.fields).last(reel.block_count());
  const Component spare;
  std::uint32_t frame_bits = 0;
  for (int field = 0; field < std::ssize(components); ++field) {
    const Component& component = field < reel.field_count ? *components[field] : spare;
    describe_field(component, frame_bits, blocks[field / block_width], field % block_width);
    frame_bits += component.width;
  }
  reel.frame_size = (frame_bits + 7) / 8;
  clip.reels.push_back(reel);

  const std::size_t first_byte = clip.frames.size() - ClipData::padding;
  clip.frames.resize(clip.frames.size() + std::size_t{reel.frame_count} * reel.frame_size);
  for (int field = 0; field < reel.field_count; ++field) {
    if (components[field]->width == 0) continue;
    write_field(*components[field], blocks[field / block_width], field % block_width, reel, &clip.frames[first_byte]);
  }
}

}  // namespace

void pack_clip(const ClipPlan& plan, ClipData& clip) {
  GrowingArrays arrays;
  for (const ReelPlan& reel : plan.reels) pack_reel(reel, arrays);
  const auto bytes = [](const auto& values) { return std::as_bytes(std::span(values)); };
  clip.set_arrays({bytes(arrays.reels), bytes(arrays.times), bytes(arrays.groups), bytes(arrays.fields),
                   bytes(arrays.stills), bytes(plan.rest_groups), bytes(arrays.frames)});
}

}  // namespace sinew
