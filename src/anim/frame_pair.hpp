#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "anim/clip_format.hpp"

namespace sinew {

/// Slerp's weight sin(t a) / sin(a) as a power series in cos(a) - 1, which needs neither trigonometry nor a division
/// (Eberly, "A Fast and Accurate Algorithm for Computing SLERP", 2011). It is cut short, so the compressor adds frames
/// to a wide turn.
using SlerpSeries = std::array<float, 4>;

inline SlerpSeries slerp_series(float t) {
  const float first = t * (t * t - 1) * (1.0F / 3);
  const float second = first * (t * t - 4) * (1.0F / 10);
  return {t, first, second, second * (t * t - 9) * (1.0F / 21)};
}

/// A bound, in radians, on what the cut costs between two unit quaternions with this dot product.
inline float slerp_series_error(float cosine) { return 0.1F * square(square(1 - abs(cosine))); }

/// The frames on either side of a moment.
struct FramePair {
  const std::uint8_t* before;
  const std::uint8_t* after;
  float fraction;
};

/// Where `time` would fall among evenly spaced frames, as most clips have. It lies before the last frame, or is zero.
inline std::uint32_t guess_frame(const ReelCursor& cursor, float time) {
  const float* times = cursor.times;
  const std::uint32_t last = cursor.reel->frame_count - 1;
  if (!(time >= times[0] && time < times[last])) return 0;
  const float share = (time - times[0]) / (times[last] - times[0]);
  return std::min(static_cast<std::uint32_t>(share * static_cast<float>(last)), last - 1);
}

/// The last frame at or before `time`, which must lie from the first frame to just short of the last.
inline std::uint32_t search_for_frame(const float* times, std::uint32_t last, float time) {
  std::uint32_t frame = 0;
  for (std::uint32_t count = last; count > 1; count -= count / 2) {
    frame += times[frame + count / 2] <= time ? count / 2 : 0;
  }
  return frame;
}

/// `guess` is guess_frame()'s, and changes only how long this takes.
inline FramePair find_frames(const ReelCursor& cursor, float time, std::uint32_t guess) {
  const float* times = cursor.times;
  const std::size_t size = cursor.reel->frame_size;
  const std::uint32_t last = cursor.reel->frame_count - 1;
  if (!(time >= times[0] && time < times[last])) {
    const std::uint8_t* only = cursor.frames + (time < times[0] ? 0 : last * size);
    return {only, only, 0};
  }
  const std::size_t frame =
      times[guess] <= time && time < times[guess + 1] ? guess : search_for_frame(times, last, time);
  const std::uint8_t* before = cursor.frames + frame * size;
  return {before, before + size, (time - times[frame]) / (times[frame + 1] - times[frame])};
}

inline FramePair find_frames(const ReelCursor& cursor, float time) {
  return find_frames(cursor, time, guess_frame(cursor, time));
}

}  // namespace sinew
