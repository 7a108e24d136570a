// The reels that are sampled together, and the frames that each lies between.
#if defined(SINEW_ANIM_REELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_ANIM_REELS_INL
#undef SINEW_ANIM_REELS_INL
#else
#define SINEW_ANIM_REELS_INL
#endif

#include "anim/blending-inl.hpp"
#include "anim/frame_pair.hpp"
#include "anim/pose_kernels.hpp"
#include "anim/prefetch.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

/// Up to sixteen reels, each at a moment and on its way into a pose.
struct Reels {
  static constexpr int capacity = block_width;

  HWY_INLINE void add(const SampleJob& job, const ReelCursor& cursor) {
    guesses[count] = guess_frame(cursor, job.time);
    entries[count].job = &job;
    entries[count++].cursor = cursor;
  }

  // Finding frames is a chain of cache misses and divisions. In two short loops, those of all the reels overlap.
  HWY_INLINE void find_all_frames() {
    for (int reel = 0; reel < count; ++reel) {
      const FramePair frames = find_frames(entries[reel].cursor, entries[reel].job->time, guesses[reel]);
      prefetch_all(frames.before, 256);  // As much as a typical character needs.
      fractions[reel] = frames.fraction;
      entries[reel].before = frames.before;
      entries[reel].after = frames.after;
    }
  }

  // slerp_series() for them all at once.
  HWY_INLINE void expand_series() {
    const auto expand = [](WideFloat t, RotationRows& terms, int lane) HWY_ATTR {
      const WideFloat first = t * (t * t - splat(1)) * splat(1.0F / 3);
      const WideFloat second = first * (t * t - splat(4)) * splat(1.0F / 10);
      store(WideQuat{t, first, second, second * (t * t - splat(9)) * splat(1.0F / 21)}, terms, lane);
    };
    for (int lane = 0; lane < count; lane += lane_count) {
      expand(splat(1) - load(fractions + lane), before_series, lane);
      expand(load(fractions + lane), after_series, lane);
    }
  }

  alignas(64) float fractions[capacity] = {};
  alignas(64) RotationRows before_series;
  alignas(64) RotationRows after_series;
  struct {
    const SampleJob* job;
    ReelCursor cursor;
    const std::uint8_t *before, *after;
  } entries[capacity];
  std::uint32_t guesses[capacity];
  int count = 0;
};

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
