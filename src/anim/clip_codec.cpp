#include "anim/clip_codec.hpp"

#include <algorithm>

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

Result<void> check_fields(const Reel& reel, const FieldBlock* blocks) {
  std::uint32_t next_bit = 0;
  bool in_place = true, in_range = true;
  for (int first = 0; first < reel.field_count; first += block_width) {
    const FieldBlock& block = *blocks++;
    for (int lane = 0; lane < block_width; ++lane) {
      const float reach = abs(block.bases[lane]) + abs(block.step(lane)) * static_cast<float>(block.mask(lane));
      if (lane % 4 == 0) in_place &= block.quad_bytes[lane / 4] == next_bit / 8;
      in_place &= block.first_bit(lane) == next_bit;
      in_place &= block.width(lane) <= FieldBlock::max_width;
      in_range &= reach <= (first + lane < 3 * reel.rotation_count ? largest_parameter : largest_decoded);
      next_bit += block.width(lane);
    }
  }
  if (!in_place) return damaged("its fields are out of place");
  if (!in_range) return damaged("a value is out of range");
  return (next_bit + 7) / 8 == reel.frame_size ? Result<void>() : damaged("its frames have the wrong size");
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
  float earliest = 0;
  for (const float time : std::span(cursor.times, reel.frame_count)) {
    if (!(time >= earliest && time <= clip.duration)) return damaged("its frames are out of order");
    earliest = time;
  }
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
  std::size_t rotations = 0;
  for (const TrackGroup& group : groups) rotations += turns(group) ? group.moving_count() : 0;

  std::size_t next_rotation = 0, next_other = 3 * rotations;
  for (TrackGroup& group : groups) {
    std::uint8_t count = 0;
    for (int lane = 0; lane < block_width; ++lane) {
      group.ranks[lane] = count;
      count += group.moving >> lane & 1;
    }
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
  clip.reels = reader.read_array<Reel>();
  clip.times = reader.read_array<float>();
  clip.groups = reader.read_array<TrackGroup>();
  clip.fields = reader.read_array<FieldBlock>();
  clip.stills = reader.read_array<StillRow>();
  clip.rest_groups = reader.read_array<GroupTarget>();
  clip.frames = reader.read_array<std::uint8_t>();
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
  clip.event_marks = mark_events(clip.events);
  clip.has_events = !clip.events.empty();
  clip.content_hash = hash_bytes(from_start.read_bytes(from_start.remaining() - reader.remaining()));
  return ClipData::share(std::move(clip));
}

}  // namespace sinew
