// Decodes the moving tracks of two frames of a clip, and writes what lies between them over a pose.
#include "anim/fetch_list.hpp"
#include "anim/frame_pair.hpp"
#include "anim/pose_kernels.hpp"
#include "anim/prefetch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sampling.cpp"
#include <hwy/foreach_target.h>

#include "anim/fields-inl.hpp"
#include "anim/group_writer-inl.hpp"
#include "anim/reels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

HWY_INLINE WideFloat load_unaligned(const float* values) { return hn::LoadU(FloatTag(), values); }

HWY_INLINE WideFloat sum_series(const RotationRows& series, int reel, WideFloat x) {
  const auto term = [&](int power) HWY_ATTR { return splat(series[power][reel]); };
  return (term(3) * x + term(2)) * (x * x) + (term(1) * x + term(0));
}

// The parameters p stand for the quaternion (p, 1 - h) / h, where h = (1 + p.p) / 2.
HWY_INLINE WideQuat slerp_parameters(const WideVec3& before, const WideVec3& after, const Reels& reels, int reel) {
  const WideFloat half = splat(0.5F), one = splat(1);
  const WideFloat from_length = dot(before, before) * half + half, to_length = dot(after, after) * half + half;
  const WideQuat from{before.x, before.y, before.z, one - from_length}, to{after.x, after.y, after.z, one - to_length};
  const WideFloat inverse_lengths = one / (from_length * to_length);  // One division serves both keys.
  const WideFloat alignment = dot(from, to);
  const WideFloat cosine_less_one = abs(alignment) * inverse_lengths - one;
  const WideFloat shorter_way = hn::And(alignment, hn::SignBit(FloatTag()));
  return from * (sum_series(reels.before_series, reel, cosine_less_one) * (inverse_lengths * to_length)) +
         to * (sum_series(reels.after_series, reel, cosine_less_one) *
               hn::Xor(inverse_lengths * from_length, shorter_way));
}

// Puts the values of a group's moving tracks, which lie side by side, into their lanes among the still ones.
class Spreader {
 public:
  HWY_INLINE Spreader(const TrackGroup& group, const float* still_rows, int lane)
      : moves_(lanes_of(group.moving, lane)), stills_(still_rows + lane) {
    const int rank = lane_count < block_width ? group.ranks[lane] : 0;
    const auto ranks = hn::LoadU(hn::Rebind<std::uint8_t, IntTag>(), group.ranks + lane);
    sources_ = hn::PromoteTo(IntTag(), ranks) - hn::Set(IntTag(), rank);
    first_ = group.first_field + rank;
  }

  HWY_INLINE WideFloat row(int index, const float* values) const {
    const WideFloat moving =
        hn::TableLookupLanes(load_unaligned(values + first_), hn::IndicesFromVec(FloatTag(), sources_));
    return select(moves_, moving, load_unaligned(stills_ + index * block_width));
  }

 private:
  WideInt sources_;
  WideMask moves_;
  const float* stills_;
  int first_;
};

// The values of one reel's moving tracks.
class MovingTracks {
 public:
  HWY_INLINE void decode(const Reels& reels, int reel) {
    const auto [job, cursor, before, after] = reels.entries[reel];
    const FieldBlock* block = cursor.fields;
    int field = 0;
    for (const int count = cursor.reel->field_count; field < count; field += block_width, ++block) {
      for (int lane = 0; lane < block_width; lane += lane_count) {
        const Fields fields(*block, lane);
        store(fields.read(before), before_ + field + lane);
        store(fields.read(after), after_ + field + lane);
      }
    }
    store(splat(0), before_ + field);  // The last rotations' vector may reach this far.
    store(splat(0), after_ + field);
  }

  // Rotations go to `turns_`, and all else replaces `before_`.
  HWY_INLINE void interpolate(const Reels& reels, int reel) {
    const Reel& counts = *reels.entries[reel].cursor.reel;
    const int rotations = counts.rotation_count, fields = counts.field_count;
    const auto parameters = [rotations](const float* x) HWY_ATTR {
      return WideVec3{load(x), load_unaligned(x + rotations), load_unaligned(x + 2 * rotations)};
    };
    for (int at = 0; at < rotations; at += lane_count) {
      const WideQuat turn = slerp_parameters(parameters(before_ + at), parameters(after_ + at), reels, reel);
      store(turn.x, turns_[0] + at);
      store(turn.y, turns_[1] + at);
      store(turn.z, turns_[2] + at);
      store(turn.w, turns_[3] + at);
    }
    for (int at = 3 * rotations & -lane_count; at < fields; at += lane_count) {
      store(lerp(load(before_ + at), load(after_ + at), splat(reels.fractions[reel])), before_ + at);
    }
  }

  // For a job that replaces_groups().
  HWY_INLINE void replace(const SampleJob& job, const ReelCursor& cursor) const {
    const ClipData& clip = *job.clip;
    const PoseBlock* const rest = clip.skeleton->rest_pose().blocks().data();
    PoseBlock* const pose = job.pose->blocks().data();
    const StillRow* const stills = clip.stills.data();
    const auto replace_rows = [stills](const TrackGroup& group, const float* values, std::size_t stride,
                                       const auto& rest_rows, auto& rows) HWY_ATTR {
      const float* const still_rows =
          group.first_still == TrackGroup::at_rest ? rest_rows[0] : stills[group.first_still].lanes;
      for (int lane = 0; lane < block_width; lane += lane_count) {
        const Spreader spreader(group, still_rows, lane);
        const WideMask driven = lanes_of(group.target.driven, lane);
        for (std::size_t row = 0; row < std::size(rows); ++row) {
          store(select(driven, spreader.row(row, values + row * stride), load(rest_rows[row] + lane)),
                rows[row] + lane);
        }
      }
    };
    for (const TrackGroup& group : std::span(cursor.groups, cursor.reel->group_count)) {
      const std::size_t block = group.target.block;
      const ChannelProperty property = group.target.property();
      if (property == ChannelProperty::rotation) {
        replace_rows(group, turns_[0], std::size(turns_[0]), rest[block].rotation, pose[block].rotation);
      } else {
        replace_rows(group, before_, group.field_stride, vector_rows(rest[block], property),
                     vector_rows(pose[block], property));
      }
    }
  }

  HWY_INLINE void write(const SampleJob& job, const ReelCursor& cursor) const {
    if (job.replaces_groups()) return replace(job, cursor);
    const ClipData& clip = *job.clip;
    const GroupWriter writer(job);
    const std::span<const TrackGroup> groups(cursor.groups, cursor.reel->group_count);
    std::size_t count = 0;
    while (count < groups.size() && groups[count].target.property() == ChannelProperty::rotation) ++count;
    writer.write_rotations(groups.first(count), [&](const TrackGroup& group, int lane) HWY_ATTR {
      const Spreader spreader(group, clip.still_rows(group), lane);
      return WideQuat{spreader.row(0, turns_[0]), spreader.row(1, turns_[1]), spreader.row(2, turns_[2]),
                      spreader.row(3, turns_[3])};
    });
    for (const TrackGroup& group : groups.subspan(count)) {
      writer.write<VectorRows>(group.target, [&](int lane) HWY_ATTR {
        const Spreader spreader(group, clip.still_rows(group), lane);
        const auto row = [&](int index) HWY_ATTR { return spreader.row(index, before_ + index * group.field_stride); };
        if (group.target.property() == ChannelProperty::morph_weight) return WideVec3{row(0), splat(0), splat(0)};
        return WideVec3{row(0), row(1), row(2)};
      });
    }
  }

 private:
  // A vector can be loaded from any value, and from just past the last.
  alignas(64) float before_[Reel::max_fields + block_width];
  alignas(64) float after_[Reel::max_fields + block_width];
  alignas(64) float turns_[4][Reel::max_fields / 3 + block_width];
};

// Each stage reads what the last wrote at other offsets, and would wait for those stores to reach the cache. So it is
// done for several reels before the next.
HWY_NOINLINE HWY_FLATTEN void sample_reels(Reels& reels, FetchList* upcoming) {
  constexpr int at_once = 4;
  MovingTracks tracks[at_once];
  reels.find_all_frames();
  reels.expand_series();
  for (int first = 0; first < reels.count; first += at_once) {
    const int end = HWY_MIN(first + at_once, reels.count);
    const auto run_stage = [&](const auto& stage) HWY_ATTR {
      for (int reel = first; reel < end; ++reel) {
        if (upcoming != nullptr) upcoming->fetch_some();
        stage(tracks[reel - first], reel);
      }
    };
    run_stage([&](MovingTracks& moving, int reel) HWY_ATTR { moving.decode(reels, reel); });
    run_stage([&](MovingTracks& moving, int reel) HWY_ATTR { moving.interpolate(reels, reel); });
    run_stage([&](MovingTracks& moving, int reel)
                  HWY_ATTR { moving.write(*reels.entries[reel].job, reels.entries[reel].cursor); });
  }
  reels.count = 0;
}

HWY_NOINLINE HWY_FLATTEN void write_rest_groups(const SampleJob& job) {
  const GroupWriter writer(job);
  const std::span<const PoseBlock> rest = job.clip->skeleton->rest_pose().blocks();
  for (const GroupTarget group : job.clip->rest_groups) {
    if ((group.bit() & job.moved) == 0) continue;
    const PoseBlock& block = rest[group.block];
    if (group.property() == ChannelProperty::rotation) {
      writer.write<RotationRows>(group, [&](int lane) HWY_ATTR { return load(block.rotation, lane); });
    } else {
      const VectorRows& rows = vector_rows(block, group.property());
      writer.write<VectorRows>(group, [&](int lane) HWY_ATTR { return load(rows, lane); });
    }
  }
}

}  // namespace

HWY_FLATTEN void sample_clips(std::span<const SampleJob> jobs, FetchList* upcoming) {
  Reels reels;
  for (const SampleJob& job : jobs) {
    for (ReelCursor cursor(*job.clip); cursor.is_within(*job.clip); cursor.advance()) {
      if (reels.count == Reels::capacity) sample_reels(reels, upcoming);
      reels.add(job, cursor);
    }
  }
  sample_reels(reels, upcoming);
  for (const SampleJob& job : jobs) {
    if (job.moved == all_groups || (job.moved & job.clip->resting) != 0) write_rest_groups(job);
  }
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(sample_clips);

void kernel::sample(std::span<const SampleJob> jobs, FetchList* upcoming) {
  HWY_DYNAMIC_DISPATCH(sample_clips)(jobs, upcoming);
}

}  // namespace sinew
#endif
