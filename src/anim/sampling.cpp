// Decodes two frames of a clip, sixteen tracks at a time, and writes what lies between them over a pose.
#include <algorithm>

#include "anim/frame_pair.hpp"
#include "anim/pose_kernels.hpp"
#include "anim/prefetch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sampling.cpp"
#include <hwy/foreach_target.h>

#include "anim/fields-inl.hpp"
#include "anim/group_writer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

HWY_INLINE WideVec3 decode_vectors(const TrackGroup& group, const FramePair& frames, int lane) {
  const auto component = [&](int row) HWY_ATTR {
    const Fields fields(group, row, lane);
    return fields.value(lerp(fields.read(frames.before), fields.read(frames.after), splat(frames.fraction)));
  };
  return {component(0), component(1), component(2)};
}

HWY_INLINE WideFloat sum_series(const SlerpSeries& series, WideFloat x) {
  return (splat(series[3]) * x + splat(series[2])) * (x * x) + (splat(series[1]) * x + splat(series[0]));
}

// One vector of rotations on its way from two keys to their slerp. The parameters p stand for the quaternion
// (p, 1 - h) / h, where h = (1 + p.p) / 2.
class Slerp {
 public:
  HWY_INLINE void read_keys(const TrackGroup& group, const FramePair& frames, int lane) {
    const auto component = [&](int row, WideFloat& before, WideFloat& after) HWY_ATTR {
      const Fields fields(group, row, lane);
      before = fields.value(fields.read(frames.before));
      after = fields.value(fields.read(frames.after));
    };
    component(0, from_.x, to_.x);
    component(1, from_.y, to_.y);
    component(2, from_.z, to_.z);
  }

  HWY_INLINE void complete_keys() {
    const WideFloat half = splat(0.5F);
    from_length_ = dot(xyz(from_), xyz(from_)) * half + half;
    to_length_ = dot(xyz(to_), xyz(to_)) * half + half;
    from_.w = splat(1) - from_length_;
    to_.w = splat(1) - to_length_;
  }

  HWY_INLINE void measure_angle() {
    inverse_lengths_ = splat(1) / (from_length_ * to_length_);  // One division serves both keys.
    alignment_ = dot(from_, to_);
  }

  HWY_INLINE void weigh_keys(const FramePair& frames) {
    const WideFloat cosine_less_one = abs(alignment_) * inverse_lengths_ - splat(1);
    const WideFloat shorter_way = hn::And(alignment_, hn::SignBit(FloatTag()));
    from_weight_ = sum_series(frames.before_series, cosine_less_one) * (inverse_lengths_ * to_length_);
    to_weight_ =
        sum_series(frames.after_series, cosine_less_one) * hn::Xor(inverse_lengths_ * from_length_, shorter_way);
  }

  HWY_INLINE WideQuat result() const { return from_ * from_weight_ + to_ * to_weight_; }

 private:
  WideQuat from_, to_;
  WideFloat from_length_, to_length_, inverse_lengths_, alignment_, from_weight_, to_weight_;
};

constexpr std::size_t groups_at_once = 4;

// A slerp is one long chain of operations, more than a processor can look past to begin the next. So each stage is
// done for several groups before the following one.
HWY_INLINE void sample_rotations(std::span<const TrackGroup> groups, const FramePair& frames,
                                 const GroupWriter& writer) {
  Slerp storage[groups_at_once * block_width / lane_count];
  Slerp* next = storage;
  for (const TrackGroup& group : groups) {
    for_driven_vectors(group.target, [&](int lane) HWY_ATTR { next++->read_keys(group, frames, lane); });
  }
  const std::span<Slerp> slerps(storage, next);
  for (Slerp& slerp : slerps) slerp.complete_keys();
  for (Slerp& slerp : slerps) slerp.measure_angle();
  for (Slerp& slerp : slerps) slerp.weigh_keys(frames);
  next = storage;
  writer.write_rotations(groups, [&](int /*lane*/) HWY_ATTR { return next++->result(); });
}

HWY_INLINE void sample_reel(std::span<const TrackGroup> groups, const FramePair& frames, const GroupWriter& writer) {
  while (!groups.empty()) {
    std::size_t count = 0;
    while (count < std::min(groups.size(), groups_at_once) &&
           groups[count].target.property() == ChannelProperty::rotation)
      ++count;
    if (count > 0) {
      sample_rotations(groups.first(count), frames, writer);
    } else {
      const TrackGroup& group = groups[count++];
      writer.write<VectorRows>(group.target, [&](int lane) HWY_ATTR { return decode_vectors(group, frames, lane); });
    }
    groups = groups.subspan(count);
  }
}

HWY_INLINE void write_rest_groups(const ClipData& clip, const GroupWriter& writer) {
  const std::span<const PoseBlock> rest = clip.skeleton->rest_pose().blocks();
  for (const GroupTarget group : clip.rest_groups) {
    const PoseBlock& block = rest[group.block];
    if (group.property() == ChannelProperty::rotation) {
      writer.write<RotationRows>(group, [&](int lane) HWY_ATTR { return load(block.rotation, lane); });
    } else {
      const VectorRows& rows = vector_rows(block, group.property());
      writer.write<VectorRows>(group, [&](int lane) HWY_ATTR { return load(rows, lane); });
    }
  }
}

// `frames` begins as those of the first reel.
HWY_INLINE void sample_clip(const SampleJob& job, FramePair& frames) {
  const ClipData& clip = *job.clip;
  const GroupWriter writer(job);
  const float* times = clip.times.data();
  const std::uint8_t* bytes = clip.frames.data();
  const TrackGroup* groups = clip.groups.data();
  for (const Reel& reel : clip.reels) {
    if (&reel != clip.reels.data()) frames = find_frames(reel, times, bytes, job.time);
    sample_reel({groups, reel.group_count}, frames, writer);
    times += reel.frame_count;
    bytes += std::size_t{reel.frame_count} * reel.frame_size;
    groups += reel.group_count;
  }
  if (!job.skips_rest_groups) write_rest_groups(clip, writer);
}

// As much as a typical character needs.
HWY_INLINE void fetch_groups(const ClipData& clip) { prefetch_all(clip.groups.data(), 5 * sizeof(TrackGroup)); }
HWY_INLINE void fetch_frames(const FramePair& frames) { prefetch_all(frames.before, 256); }

}  // namespace

// Finding frames is a chain of cache misses and divisions, so those of all the jobs are found first, and overlap.
HWY_FLATTEN void sample_clips(std::span<const SampleJob> jobs) {
  if (jobs.empty()) return;
  fetch_groups(*jobs.front().clip);
  FramePair first_frames[SampleJob::most_at_once];
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    const ClipData& clip = *jobs[index].clip;
    first_frames[index] =
        clip.reels.empty() ? FramePair{}
                           : find_frames(clip.reels.front(), clip.times.data(), clip.frames.data(), jobs[index].time);
  }
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    if (index + 1 < jobs.size()) {
      fetch_groups(*jobs[index + 1].clip);
      fetch_frames(first_frames[index + 1]);
    }
    sample_clip(jobs[index], first_frames[index]);
  }
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(sample_clips);

void kernel::sample(std::span<const SampleJob> jobs) { HWY_DYNAMIC_DISPATCH(sample_clips)(jobs); }

}  // namespace sinew
#endif
