// Corrections that are known at some frames of a clip, made smooth over the rest. `times` are the frames', in seconds.
#pragma once

#include <span>
#include <vector>

#include "sinew/math/vector.hpp"

namespace sinew::retarget {

/// The frames from `first` up to `end`.
struct FrameRun {
  std::size_t first = 0;
  std::size_t end = 0;
};

struct Timeline {
  std::span<const float> times;
  bool loops = false;  ///< The last frame is the first again, so easing goes on round the ends.
};

/// From 1 at `inner` to 0 at `outer`, smoothly.
float fade(float value, float inner, float outer);

/// A smooth curve that is nowhere below `values`: each eases away to zero over `ease_time` on either side.
std::vector<float> spread_peaks(std::span<const float> values, const Timeline& timeline, float ease_time);

/// Each value averaged with those within `ease_time`.
std::vector<Vec3> smooth(std::span<const Vec3> values, const Timeline& timeline, float ease_time);

/// Joins runs to each other, and to the ends of the clip, across gaps shorter than `least_gap`.
std::vector<FrameRun> join_near(std::span<const FrameRun> runs, std::span<const float> times, float least_gap);

/// Adds a constant to the run's shifts, so that their mean is zero; or, if the run touches an end of the clip, so that
/// there is no shift there and a loop stays closed.
void centre(FrameRun run, std::span<Vec3> shifts);

/// Fills the frames between the runs, which hold zero, by easing out of one run's shift and into the next's.
void bridge(std::span<const FrameRun> runs, std::span<const float> times, float ease_time, std::span<Vec3> shifts);

}  // namespace sinew::retarget
