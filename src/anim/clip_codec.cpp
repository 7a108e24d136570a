#include "anim/clip_codec.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <cstring>

#include "anim/clip_format.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {
namespace {

Error damaged(std::string_view what) { return make_error(ErrorCode::malformed, "the clip's data is damaged: ", what); }

Result<void> check_target(GroupTarget target, const Skeleton& skeleton) {
  const bool is_morph = target.property() == ChannelProperty::morph_weight;
  const int count = is_morph ? skeleton.morph_count() : skeleton.joint_count();
  const int end = target.block * block_width + static_cast<int>(std::bit_width(target.driven));
  if (target.property() > ChannelProperty::morph_weight || target.driven == 0 || end > count) {
    return damaged("it animates something that its skeleton lacks");
  }
  return {};
}

// Within these, no sum or product in the sampler overflows.
constexpr float largest_parameter = 16;
constexpr float largest_decoded = 1e30F;

// FieldBlock::mask() as a float, from two powers of two, since not every vector target can shift lane by lane.
float largest_bits(const FieldBlock& block, int lane) {
  const std::uint32_t lowest = 127 + (block.steps[lane] >> FieldBlock::position_shift & 7);
  return std::bit_cast<float>((lowest + block.width(lane)) << 23) - std::bit_cast<float>(lowest << 23);
}

// The first loop has no branches and carries only counts, so that the compiler turns it into vector code.
Result<void> check_fields(const Reel& reel, const FieldBlock* blocks) {
  int next_bit = 0, misplaced = 0, too_large = 0;
  for (int first = 0; first < reel.field_count; first += block_width) {
    const FieldBlock& block = *blocks++;
    const int parameters = 3 * reel.rotation_count - first;
    HWY_UNROLL(1)
    for (int lane = 0; lane < block_width; ++lane) {
      const float reach = abs(block.bases[lane]) + abs(block.step(lane)) * largest_bits(block, lane);
      too_large += reach <= (lane < parameters ? largest_parameter : largest_decoded) ? 0 : 1;
      misplaced += block.width(lane) <= FieldBlock::max_width ? 0 : 1;
    }
    for (int lane = 0; lane < block_width; ++lane) {
      if (lane % 4 == 0) misplaced |= block.quad_bytes[lane / 4] ^ (next_bit >> 3);
      misplaced |= static_cast<int>(block.first_bit(lane)) ^ next_bit;
      next_bit += block.width(lane);
    }
  }
  if (misplaced != 0) return damaged("its fields are out of place");
  if (too_large != 0) return damaged("a value is out of range");
  if ((next_bit + 7U) / 8 != reel.frame_size) return damaged("its frames have the wrong size");
  return {};
}

Result<void> check_stills(const TrackGroup& group, std::span<const StillRow> stills) {
  const ChannelProperty property = group.target.property();
  if (group.first_still == TrackGroup::at_rest && property != ChannelProperty::morph_weight) return {};
  if (std::uint64_t{group.first_still} + group.target.row_count() > stills.size()) return damaged("values are missing");

  const std::span<const StillRow> rows = stills.subspan(group.first_still, group.target.row_count());
  int faults = 0;
  if (property == ChannelProperty::rotation) {
    for (int lane = 0; lane < block_width; ++lane) {
      const Vec4 turn{rows[0].lanes[lane], rows[1].lanes[lane], rows[2].lanes[lane], rows[3].lanes[lane]};
      faults += abs(dot(turn, turn) - 1) <= 1e-3F ? 0 : 1;
    }
  } else {
    for (const StillRow& row : rows) {
      for (const float value : row.lanes) faults += abs(value) <= largest_decoded ? 0 : 1;
    }
  }
  return faults == 0 ? Result<void>() : damaged("a value is out of range");
}

Result<void> check_reel(const ReelCursor& cursor, const ClipData& clip) {
  const Reel& reel = *cursor.reel;
  const std::span<const float> times(cursor.times, reel.frame_count);
  int faults = times.front() >= 0 && times.back() <= clip.duration ? 0 : 1;
  for (std::size_t frame = 1; frame < times.size(); ++frame) faults += times[frame] >= times[frame - 1] ? 0 : 1;
  if (faults != 0) return damaged("its frames are out of order");
  const std::span<const TrackGroup> groups(cursor.groups, reel.group_count);
  for (const TrackGroup& group : groups) {
    SINEW_TRY(check_target(group.target, *clip.skeleton));
    SINEW_TRY(check_stills(group, clip.stills));
  }
  if (!std::ranges::is_sorted(groups, {}, [](const TrackGroup& group) { return group.target.property_code; })) {
    return damaged("its groups are out of order");
  }
  return check_fields(reel, cursor.fields);
}

// The numbers of fields are worked out again, so they need no checking.
Result<void> number_reels(ClipData& clip) {
  std::span<TrackGroup> groups = clip.groups;
  std::uint64_t times = 0, blocks = 0, bytes = ClipData::padding;
  for (Reel& reel : clip.reels) {
    if (reel.frame_count == 0 || reel.frame_size > Reel::max_fields * 3 || reel.group_count > groups.size() ||
        !number_fields(groups.first(reel.group_count), reel) || bytes > clip.frames.size()) {
      return damaged("a reel is larger than the clip");
    }
    groups = groups.subspan(reel.group_count);
    times += reel.frame_count;
    blocks += reel.block_count();
    bytes += std::uint64_t{reel.frame_count} * reel.frame_size;
  }
  const bool adds_up =
      groups.empty() && times == clip.times.size() && blocks == clip.fields.size() && bytes == clip.frames.size();
  return adds_up ? Result<void>() : damaged("its reels do not add up to it");
}

Result<void> check_clip(const ClipData& clip) {
  if (!(clip.duration >= 0 && clip.duration <= Clip::max_duration) || !(clip.error >= 0)) {
    return damaged("its duration or its error is out of range");
  }
  if (!check_clip_events(clip.events, clip.duration) || !std::ranges::is_sorted(clip.events, {}, &ClipEvent::time)) {
    return damaged("its events are out of place");
  }
  for (ReelCursor cursor(clip); cursor.is_within(clip); cursor.advance()) SINEW_TRY(check_reel(cursor, clip));
  for (const GroupTarget target : clip.rest_groups) {
    if (target.property() == ChannelProperty::morph_weight) return damaged("a morph has no keys");
    SINEW_TRY(check_target(target, *clip.skeleton));
  }
  return {};
}

// Eight lanes at a time, one in each byte of a word, where a multiplication adds each to all that follow.
void rank_lanes(TrackGroup& group) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  const auto spread = [](std::uint64_t bits) {
    return (((bits * ones & 0x8040201008040201) + 0x7F * ones) >> 7) & ones;
  };
  const std::uint64_t low = spread(group.moving & 0xFF) * ones, high = spread(group.moving >> 8) * ones;
  const std::uint64_t ranks[2] = {low << 8, (high << 8) + (low >> 56) * ones};
  std::memcpy(group.ranks, ranks, sizeof group.ranks);
}

void write_events(std::span<const ClipEvent> events, ByteWriter& writer) {
  writer.write(static_cast<std::uint32_t>(events.size()));
  for (const ClipEvent& event : events) {
    writer.write_string(event.name);
    writer.write(event.time);
    writer.write(event.duration);
  }
}

std::vector<ClipEvent> read_events(ByteReader& reader) {
  std::vector<ClipEvent> events;
  for (auto left = reader.read<std::uint32_t>(); left > 0 && reader.ok(); --left) {
    events.push_back({reader.read_string(), reader.read<float>(), reader.read<float>()});
  }
  events.shrink_to_fit();
  return events;
}

}  // namespace

bool number_fields(std::span<TrackGroup> groups, Reel& reel) {
  const auto turns = [](const TrackGroup& group) { return group.target.property() == ChannelProperty::rotation; };
  const auto count_of = [](const TrackGroup& group) {
    return group.ranks[block_width - 1] + (group.moving >> (block_width - 1));
  };
  std::size_t rotations = 0;
  for (TrackGroup& group : groups) {
    rank_lanes(group);
    rotations += turns(group) ? count_of(group) : 0;
  }

  std::size_t next_rotation = 0, next_other = 3 * rotations;
  for (TrackGroup& group : groups) {
    const int count = count_of(group);
    std::size_t& next = turns(group) ? next_rotation : next_other;
    group.first_field = static_cast<std::uint16_t>(next);
    group.field_stride = static_cast<std::uint16_t>(turns(group) ? rotations : count);
    next += turns(group) ? count : count * group.target.field_count();
  }
  reel.rotation_count = static_cast<std::uint16_t>(rotations);
  reel.field_count = static_cast<std::uint16_t>(next_other);
  return next_other <= Reel::max_fields;
}

void write_clip(const Clip& clip, ByteWriter& writer) {
  const ClipData& data = ClipData::of(clip);
  writer.write(data.skeleton->content_hash());
  writer.write_string(data.name);
  writer.write(data.duration);
  writer.write(data.error);
  writer.write_array(data.reels);
  writer.write_array(data.times);
  writer.write_array(data.groups);
  writer.write_array(data.fields);
  writer.write_array(data.stills);
  writer.write_array(data.rest_groups);
  writer.write_array(data.frames);
  write_events(data.events, writer);
}

Result<std::shared_ptr<const Clip>> read_clip(ByteReader& reader, std::shared_ptr<const Skeleton> skeleton) {
  ByteReader from_start = reader;
  ClipData clip{.skeleton = std::move(skeleton)};
  const auto skeleton_hash = reader.read<std::uint64_t>();
  clip.name = reader.read_string();
  clip.duration = reader.read<float>();
  clip.error = reader.read<float>();
  const auto array = [&reader](std::uint64_t size) { return reader.read_bytes(reader.read<std::uint32_t>() * size); };
  clip.set_arrays({array(sizeof(Reel)), array(sizeof(float)), array(sizeof(TrackGroup)), array(sizeof(FieldBlock)),
                   array(sizeof(StillRow)), array(sizeof(GroupTarget)), array(1)});
  clip.events = read_events(reader);
  if (!reader.ok()) return damaged("it is cut short");
  if (!clip.skeleton || clip.skeleton->content_hash() != skeleton_hash) {
    return make_error(ErrorCode::mismatch, "clip \"", clip.name,
                      "\" was made on another skeleton. Compile both again.");
  }
  const StandardFloatMode mode;
  SINEW_TRY(number_reels(clip));
  SINEW_TRY(check_clip(clip));
  for (const TrackGroup& group : clip.groups) clip.moved |= group.target.bit();
  for (const GroupTarget group : clip.rest_groups) clip.resting |= group.bit();
  clip.has_plain_groups = (clip.moved & morph_groups) == 0 && std::popcount(clip.moved) == std::ssize(clip.groups) &&
                          clip.skeleton->rest_pose().blocks().size() <= distinct_blocks;
  clip.event_marks = mark_events(clip.events);
  clip.has_events = !clip.events.empty();
  clip.content_hash = hash_bytes(from_start.read_bytes(from_start.remaining() - reader.remaining()));
  return ClipData::share(std::move(clip));
}

}  // namespace sinew
