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

// `next_bit` counts through the frame.
Result<void> check_fields(const TrackGroup& group, std::uint64_t& next_bit) {
  // Within these, no sum or product in the sampler overflows.
  const float limit = group.target.property() == ChannelProperty::rotation ? 16 : 1e30F;
  bool in_place = true, in_range = true;
  for (int row = 0; row < TrackGroup::row_count; ++row) {
    for (int lane = 0; lane < block_width; ++lane) {
      const int width = group.width(row, lane);
      const float span = abs(group.step(row, lane)) * static_cast<float>((1U << width) - 1);
      if (lane % 4 == 0) in_place = in_place && group.quad_byte(row, lane) == next_bit / 8;
      in_place = in_place && group.first_bit(row, lane) == next_bit && width <= TrackGroup::max_width;
      in_range = in_range && abs(group.base(row, lane)) + span <= limit;
      next_bit += width;
    }
  }
  if (!in_place) return damaged("its fields are out of place");
  return in_range ? Result<void>() : damaged("a value is out of range");
}

Result<void> check_reel(const Reel& reel, std::span<const float> times, std::span<const TrackGroup> groups,
                        const ClipData& clip) {
  float earliest = 0;
  for (const float time : times) {
    if (!(time >= earliest && time <= clip.duration)) return damaged("its frames are out of order");
    earliest = time;
  }
  std::uint64_t frame_bits = 0;
  for (const TrackGroup& group : groups) {
    SINEW_TRY(check_target(group.target, *clip.skeleton));
    SINEW_TRY(check_fields(group, frame_bits));
  }
  return (frame_bits + 7) / 8 == reel.frame_size ? Result<void>() : damaged("its frames have the wrong size");
}

Result<void> check_clip(const ClipData& clip) {
  if (!(clip.duration >= 0 && clip.duration <= Clip::max_duration) || !(clip.error >= 0)) {
    return damaged("its duration or its error is out of range");
  }
  if (!check_clip_events(clip.events, clip.duration) || !std::ranges::is_sorted(clip.events, {}, &ClipEvent::time)) {
    return damaged("its events are out of place");
  }
  std::span<const float> times = clip.times;
  std::span<const TrackGroup> groups = clip.groups;
  std::size_t bytes = clip.frames.size();
  for (const Reel& reel : clip.reels) {
    const std::uint64_t reel_bytes = std::uint64_t{reel.frame_count} * reel.frame_size;
    if (reel.frame_count == 0 || reel.frame_count > times.size() || reel.group_count > groups.size() ||
        reel_bytes > bytes) {
      return damaged("a reel is larger than the clip");
    }
    SINEW_TRY(check_reel(reel, times.first(reel.frame_count), groups.first(reel.group_count), clip));
    times = times.subspan(reel.frame_count);
    groups = groups.subspan(reel.group_count);
    bytes -= reel_bytes;
  }
  if (!times.empty() || !groups.empty() || bytes != ClipData::padding) return damaged("its reels do not add up to it");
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

void write_clip(const Clip& clip, ByteWriter& writer) {
  const ClipData& data = ClipData::of(clip);
  writer.write(data.skeleton->content_hash());
  writer.write_string(data.name);
  writer.write(data.duration);
  writer.write(data.error);
  writer.write_array(data.reels);
  writer.write_array(data.times);
  writer.write_array(data.groups);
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
  clip.rest_groups = reader.read_array<GroupTarget>();
  clip.frames = reader.read_array<std::uint8_t>();
  clip.events = read_events(reader);
  if (!reader.ok()) return damaged("it is cut short");
  if (!clip.skeleton || clip.skeleton->content_hash() != skeleton_hash) {
    return make_error(ErrorCode::mismatch, "clip \"", clip.name,
                      "\" was made on another skeleton. Compile both again.");
  }
  const StandardFloatMode mode;
  SINEW_TRY(check_clip(clip));
  clip.event_marks = mark_events(clip.events);
  clip.has_events = !clip.events.empty();
  clip.content_hash = hash_bytes(from_start.read_bytes(from_start.remaining() - reader.remaining()));
  return ClipData::share(std::move(clip));
}

}  // namespace sinew
