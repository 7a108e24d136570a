// A compressed clip in memory. docs/animation.md explains the choices.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "anim/clip_events.hpp"
#include "math/block_width.hpp"
#include "sinew/anim/clip.hpp"

namespace sinew {

/// Which tracks a group holds: one property of the sixteen joints, or morphs, of one pose block.
struct GroupTarget {
  std::uint16_t block = 0;
  std::uint16_t driven = 0;  // A bit for each lane that the clip animates.
  std::uint16_t property_code = 0;

  ChannelProperty property() const { return static_cast<ChannelProperty>(property_code); }
};

/// How to decode sixteen tracks at once. Each has three components, one in each row; a morph uses the first alone, and
/// a rotation is stored as modified Rodrigues parameters, xyz / (1 + w). In every frame each component has a field of
/// 0 to 24 bits, and its value is `base + field * step`. Fields follow each other without gaps, lane by lane and row by
/// row, so the fields of a quad, which is four lanes, lie within 16 bytes.
struct TrackGroup {
  static constexpr int row_count = 3;
  static constexpr int max_width = 24;
  static constexpr std::uint32_t width_mask = 31;
  static constexpr int step_shift = 21;  // Four steps to the octave.
  static constexpr std::uint32_t max_step_code = 127;

  /// The base, a float, with the field's width in place of its five lowest bits.
  std::uint32_t bases[row_count][block_width] = {};
  /// The field's first bit, counted from its quad's first byte.
  std::uint8_t positions[row_count][block_width] = {};
  std::uint8_t step_codes[row_count][block_width] = {};
  /// A step's bits are `least_step + (code << step_shift)`.
  std::uint32_t least_step = 0;
  /// The group's first byte in a frame, and how much further on each quad begins.
  std::uint32_t first_byte = 0;
  std::uint8_t quad_bytes[row_count][block_width / 4] = {};
  GroupTarget target;
  std::uint16_t unused = 0;

  std::uint64_t quad_byte(int row, int lane) const { return std::uint64_t{first_byte} + quad_bytes[row][lane / 4]; }
  /// Counted from the start of a frame.
  std::uint64_t first_bit(int row, int lane) const { return quad_byte(row, lane) * 8 + positions[row][lane]; }
  int width(int row, int lane) const { return static_cast<int>(bases[row][lane] & width_mask); }
  float base(int row, int lane) const { return std::bit_cast<float>(bases[row][lane] & ~width_mask); }
  float step(int row, int lane) const {
    return std::bit_cast<float>(least_step + (std::uint32_t{step_codes[row][lane]} << step_shift));
  }
};
static_assert(std::has_unique_object_representations_v<TrackGroup>);

/// Groups whose frames fall at the same times. Most clips have one reel. Reels lie one after another in each of the
/// clip's arrays. Two frames at one time are the two sides of a jump.
struct Reel {
  std::uint32_t group_count = 0;
  std::uint32_t frame_count = 0;
  std::uint32_t frame_size = 0;  // Bytes.
};

struct ClipData {
  /// Zeros after the last frame, so that a whole quad can be loaded from any field.
  static constexpr std::size_t padding = 16;

  std::vector<Reel> reels;
  std::vector<float> times;
  std::vector<TrackGroup> groups;
  std::vector<std::uint8_t> frames;
  /// Groups that only hold the skeleton's rest pose, which need no data of their own.
  std::vector<GroupTarget> rest_groups;
  std::shared_ptr<const Skeleton> skeleton;
  float duration = 0;
  bool has_events = false;  // Beside the duration, so that playing a clip without any reads no further.
  float error = 0;
  std::uint64_t content_hash = 0;
  std::string name;
  std::vector<ClipEvent> events;
  std::vector<EventMark> event_marks;

  static const ClipData& of(const Clip& clip) { return *clip.data_; }
  static std::shared_ptr<const Clip> share(ClipData data);
};

}  // namespace sinew
