#include "anim/fade_stack.hpp"

#include <algorithm>

#include "anim/playhead_access.hpp"
#include "anim/pose_kernels.hpp"
#include "anim/root_path.hpp"
#include "core/errors.hpp"

namespace sinew {
namespace {

// How far ahead velocities are measured.
constexpr float glance = 1.0F / 120;
// Above any that clips can give, and low enough for its square to be finite.
constexpr float max_saved_gap = 1e18F;

// Stops short of a loop's end, where a clip that does not close would seem to move very fast.
float time_ahead(const Voice& voice, float ahead) {
  Playhead playhead = voice.playhead;
  const ClipSweep sweep = PlayheadAccess::advance(playhead, ahead, voice.duration());
  return static_cast<float>(sweep.mode == PlayMode::loop ? leg_of(sweep, 0, voice.duration()).to : sweep.to);
}

struct SavedEntry {
  Voice voice;
  FadeClock clock;
  bool has_measured_gaps = false;
  std::span<const std::byte> gaps;
};

Error damaged_transition() { return make_error(ErrorCode::malformed, "the saved state of a transition is damaged"); }

Result<SavedEntry> read_entry(ByteReader& reader, const ClipSet& clips) {
  SINEW_ASSIGN(const Voice voice, Voice::restore(reader, &clips));
  SavedEntry entry{voice, reader.read<FadeClock>(), reader.read<std::uint8_t>() != 0};
  const auto count = reader.read<std::uint32_t>();
  entry.gaps = reader.read_bytes(count * sizeof(PoseGap));
  bool is_sound = count == gap_count(clips.skeleton()->rest_pose()) || (count == 0 && !entry.has_measured_gaps);
  for (ByteReader gaps(entry.gaps); is_sound && gaps.remaining() > 0;)
    is_sound = abs(gaps.read<float>()) <= max_saved_gap;
  if (!reader.ok() || !entry.clock.is_valid() || !is_sound) return damaged_transition();
  return entry;
}

}  // namespace

void FadeStack::prepare_poses(const Skeleton& skeleton) {
  mixed_ = skeleton.rest_pose();
  single_ = skeleton.rest_pose();
}

void FadeStack::begin(const Voice& outgoing, const FadeDef& fade, const Skeleton& skeleton) {
  prepare_poses(skeleton);
  if (!is_active()) entries_.push_back({outgoing, {}, std::pmr::vector<PoseGap>(allocator())});
  entries_.back().voice = outgoing;
  if (entries_.size() > 1 && entries_.back().clock.elapsed == 0) entries_.pop_back();  // It never showed.
  const std::size_t gaps = fade.kind == FadeKind::inertial ? gap_count(mixed_) : 0;
  entries_.push_back({{}, {fade.seconds}, std::pmr::vector<PoseGap>(gaps, allocator())});
}

void FadeStack::rebind(const ClipSet& clips) {
  for (Entry& entry : entries_) entry.voice.rebind(clips);
}

void FadeStack::show(const Entry& entry, float ahead, const RootMotionDef& root, const Pose& below, Pose& pose) const {
  kernel::copy_pose(below, pose);
  if (const BoundClip* clip = entry.voice.clip) {
    const float time = time_ahead(entry.voice, ahead);
    if (root.joint >= 0) {
      RootPath(*clip, root).sample_in_place(time, pose, {});
    } else {
      kernel::sample({&BoundClipAccess::data(*clip), BoundClipAccess::map(*clip), time, &pose});
    }
  }
  if (entry.has_measured_gaps) add_gaps(entry.gaps, entry.clock.after(ahead), pose);
}

// The first `count` entries into mixed_. An inertial one stands for all before it, which are not sampled.
void FadeStack::mix(std::size_t count, float ahead, const RootMotionDef& root, const Pose& below) {
  std::size_t first = count - 1;
  while (first > 0 && !entries_[first].has_measured_gaps) --first;
  show(entries_[first], ahead, root, below, mixed_);
  for (std::size_t index = first + 1; index < count; ++index) {
    show(entries_[index], ahead, root, below, single_);
    kernel::blend_poses(single_, mixed_, {entries_[index].clock.after(ahead).eased()});
  }
}

void FadeStack::measure_new_gaps(const RootMotionDef& root, const Pose& below) {
  Entry& entry = entries_.back();
  if (entry.gaps.empty() || entry.has_measured_gaps) return;
  mix(entries_.size() - 1, 0, root, below);
  show(entry, 0, root, below, single_);
  measure_gaps(mixed_, single_, entry.gaps);
  mix(entries_.size() - 1, glance, root, below);
  show(entry, glance, root, below, single_);
  measure_gap_velocities(mixed_, single_, glance, entry.gaps);
  entry.has_measured_gaps = true;
}

// Root motion is a velocity already, so both kinds of transition cross-fade it.
RootMotion FadeStack::advance(float dt, const RootMotionDef& root, const RootMotion& below) {
  RootMotion mixed;
  for (Entry& entry : entries_) {
    Voice& voice = entry.voice;
    const float share = entry.clock.after(dt / 2).eased();
    const ClipSweep sweep = PlayheadAccess::advance(voice.playhead, dt, voice.duration());
    entry.clock = entry.clock.after(dt);
    if (root.joint < 0) continue;
    mixed = lerp(mixed, voice.clip != nullptr ? RootPath(*voice.clip, root).travel(sweep) : below, share);
  }
  return mixed;
}

void FadeStack::drop_covered() {
  auto arrived = entries_.end() - 1;
  while (arrived != entries_.begin() && !arrived->clock.is_over()) --arrived;
  entries_.erase(entries_.begin(), arrived);
  entries_.front().gaps.clear();
  entries_.front().has_measured_gaps = false;
}

float FadeStack::update(float dt, const Voice& incoming, const RootMotionDef& root, const ControllerTask& task,
                        ControllerOutput* output) {
  entries_.back().voice = incoming;
  measure_new_gaps(root, *task.pose);
  const RootMotion motion = advance(dt, root, output != nullptr ? output->root_motion() : RootMotion{});
  if (output != nullptr && root.joint >= 0) output->blend_root_motion(motion, task.blend.joint_weight(root.joint));
  drop_covered();
  if (task.blend.weight > 0) {
    mix(entries_.size(), 0, root, *task.pose);
    kernel::blend_poses(mixed_, *task.pose, task.blend);
  }
  const float share = entries_.back().has_measured_gaps ? 1 : entries_.back().clock.eased();
  if (entries_.size() == 1) clear();
  return share;
}

void FadeStack::save(ByteWriter& writer) const {
  writer.write(static_cast<std::uint32_t>(entries_.size()));
  for (const Entry& entry : entries_) {
    entry.voice.save(writer);
    writer.write(entry.clock);
    writer.write(static_cast<std::uint8_t>(entry.has_measured_gaps));
    writer.write_array(entry.gaps);
  }
}

// It reads twice, to check and then to overwrite the entries in place.
Result<void> FadeStack::restore(ByteReader& reader, const ClipSet* clips) {
  const auto count = reader.read<std::uint32_t>();
  if (!reader.ok() || count == 1 || (count > 0 && clips == nullptr)) return damaged_transition();
  ByteReader again = reader;
  for (std::uint32_t index = 0; index < count; ++index) SINEW_TRY(read_entry(reader, *clips));

  if (count > 0) prepare_poses(*clips->skeleton());
  while (entries_.size() > count) entries_.pop_back();
  while (entries_.size() < count) entries_.push_back({{}, {}, std::pmr::vector<PoseGap>(allocator())});
  for (Entry& entry : entries_) {
    const SavedEntry saved = *read_entry(again, *clips);
    entry.voice = saved.voice;
    entry.clock = saved.clock;
    entry.has_measured_gaps = saved.has_measured_gaps;
    entry.gaps.resize(saved.gaps.size() / sizeof(PoseGap));
    std::ranges::copy(saved.gaps, std::as_writable_bytes(std::span(entry.gaps)).begin());
  }
  return {};
}

}  // namespace sinew
