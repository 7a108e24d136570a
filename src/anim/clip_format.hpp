// A compressed clip in memory. docs/animation.md explains the choices.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "anim/clip_events.hpp"
#include "anim/group_set.hpp"
#include "math/block_width.hpp"
#include "sinew/anim/clip.hpp"

namespace sinew {

/// Which tracks a group holds: one property of the sixteen joints, or morphs, of one pose block.
struct GroupTarget {
  std::uint16_t block = 0;
  std::uint16_t driven = 0;  // A bit for each lane that the clip animates.
  std::uint16_t property_code = 0;

  ChannelProperty property() const { return static_cast<ChannelProperty>(property_code); }
  GroupSet bit() const { return group_bit(block, property()); }
  /// How many rows of a pose it fills.
  int row_count() const { return property() == ChannelProperty::rotation ? 4 : field_count(); }
  /// How many numbers a moving track has in a frame. A rotation has its modified Rodrigues parameters, xyz / (1 + w).
  int field_count() const { return property() == ChannelProperty::morph_weight ? 1 : 3; }
};

/// How to decode sixteen neighbouring fields of a frame. Each has 0 to 24 bits. They follow each other without gaps, so
/// those of a quad, which is four lanes, lie within 16 bytes.
struct FieldBlock {
  static constexpr int max_width = 24;
  static constexpr std::uint32_t width_mask = 31;
  static constexpr int position_shift = 5;
  static constexpr std::uint32_t layout_mask = 0xFFFF;

  /// A field's value is `base + bits * step`, with the bits left where they stand above the start of their first byte.
  float bases[block_width] = {};
  /// Floats, whose lowest 16 bits also give the field's layout: five its width, three its first bit in its first byte,
  /// and eight that byte, counted from its quad's.
  std::uint32_t steps[block_width] = {};
  /// Counted from the start of a frame.
  std::uint16_t quad_bytes[block_width / 4] = {};

  float step(int lane) const { return std::bit_cast<float>(steps[lane]); }
  int width(int lane) const { return static_cast<int>(steps[lane] & width_mask); }
  /// Counted from the start of a frame.
  std::uint32_t first_bit(int lane) const {
    return quad_bytes[lane / 4] * 8U + ((steps[lane] & layout_mask) >> position_shift);
  }
  /// The field's bits in the word that begins with its first byte.
  std::uint32_t mask(int lane) const { return ((1U << width(lane)) - 1) << first_bit(lane) % 8; }
};

/// The values of one row of a pose block.
struct StillRow {
  float lanes[block_width] = {};
};

/// Where the values of one group come from. Only tracks that move have fields, and only they are decoded. The results
/// are then spread over the rows that hold the others.
struct TrackGroup {
  static constexpr std::uint32_t at_rest = 0xFFFFFFFF;

  GroupTarget target;
  std::uint16_t moving = 0;  // A bit for each lane.
  /// Its first among the clip's still rows, or `at_rest` if the skeleton's rest pose has the values.
  std::uint32_t first_still = at_rest;
  /// The field of its first moving track's first number, and how much further on each other number is.
  std::uint16_t first_field = 0;
  std::uint16_t field_stride = 0;
  /// For each lane, how many moving ones come before it.
  std::uint8_t ranks[block_width] = {};

  int moving_count() const { return std::popcount(moving); }
  int field_of(int row, int lane) const { return first_field + row * field_stride + ranks[lane]; }
};
static_assert(std::has_unique_object_representations_v<TrackGroup>);

/// Groups whose frames fall at the same times, rotations first. Most clips have one reel. Reels lie one after another
/// in the clip's arrays. Two frames at one time are the two sides of a jump.
struct Reel {
  static constexpr int max_fields = 384;  // So that decoded frames fit on the stack.

  std::uint32_t group_count = 0;
  std::uint32_t frame_count = 0;
  std::uint32_t frame_size = 0;  // Bytes.
  /// The fields are x of every moving rotation, then y and z, and then the rows of each other group.
  std::uint16_t rotation_count = 0;
  std::uint16_t field_count = 0;

  int block_count() const { return (field_count + block_width - 1) / block_width; }
};

/// Gives the groups their fields and ranks, and the reel its counts of them. Returns whether they fit in one.
bool number_fields(std::span<TrackGroup> groups, Reel& reel);

/// The bytes of each of a clip's arrays, in the order of its file.
struct ClipArrayBytes {
  std::span<const std::byte> reels, times, groups, fields, stills, rest_groups, frames;
};

struct ClipData {
  /// Zeros after the last frame, so that a whole quad can be loaded from any field.
  static constexpr std::size_t padding = 16;

  std::span<Reel> reels;
  std::span<float> times;
  std::span<TrackGroup> groups;
  std::span<FieldBlock> fields;
  std::span<StillRow> stills;
  std::span<std::uint8_t> frames;
  /// Groups that only hold the skeleton's rest pose, which need no data of their own.
  std::span<GroupTarget> rest_groups;
  std::shared_ptr<const Skeleton> skeleton;
  GroupSet moved = 0;    // Of `groups`.
  GroupSet resting = 0;  // Of `rest_groups`.
  float duration = 0;
  bool has_events = false;  // Beside the duration, so that playing a clip without any reads no further.
  /// No group is of morphs, and each bit of `moved` stands for one group of the clip and one of a pose.
  bool has_plain_groups = false;
  float error = 0;
  std::uint64_t content_hash = 0;
  std::string name;
  std::vector<ClipEvent> events;
  std::vector<EventMark> event_marks;
  std::unique_ptr<std::byte[]> storage;  // Of all the spans.

  static const ClipData& of(const Clip& clip) { return *clip.data_; }
  static std::shared_ptr<const Clip> share(ClipData data);

  /// Copies the arrays into one new allocation, where the frames come last.
  void set_arrays(const ClipArrayBytes& bytes);

  /// The rows that hold what does not move of a group. Morphs are never at rest.
  const float* still_rows(const TrackGroup& group) const {
    return group.first_still == TrackGroup::at_rest ? rest_rows(group.target) : stills[group.first_still].lanes;
  }
  const float* rest_rows(GroupTarget target) const {
    const PoseBlock& block = skeleton->rest_pose().blocks()[target.block];
    if (target.property() == ChannelProperty::rotation) return block.rotation[0];
    return target.property() == ChannelProperty::scale ? block.scale[0] : block.translation[0];
  }
};

/// One reel's share of a clip's arrays.
struct ReelCursor {
  ReelCursor() = default;
  explicit ReelCursor(const ClipData& clip)
      : reel(clip.reels.data()),
        times(clip.times.data()),
        groups(clip.groups.data()),
        fields(clip.fields.data()),
        frames(clip.frames.data()) {}

  bool is_within(const ClipData& clip) const { return reel != clip.reels.data() + clip.reels.size(); }
  void advance() {
    times += reel->frame_count;
    groups += reel->group_count;
    fields += reel->block_count();
    frames += std::size_t{reel->frame_count} * reel->frame_size;
    ++reel;
  }

  const Reel* reel;
  const float* times;
  const TrackGroup* groups;
  const FieldBlock* fields;
  const std::uint8_t* frames;
};

}  // namespace sinew
