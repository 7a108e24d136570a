#pragma once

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

/// The last frame at or before `time`, which must lie from the first frame to just short of the last.
inline std::uint32_t find_frame(const float* times, std::uint32_t last, float time) {
  // Most clips are sampled evenly, and then a guess is right.
  const auto guess =
      static_cast<std::uint32_t>((time - times[0]) / (times[last] - times[0]) * static_cast<float>(last));
  if (guess < last && times[guess] <= time && time < times[guess + 1]) return guess;

  std::uint32_t frame = 0;
  for (std::uint32_t count = last; count > 1; count -= count / 2) {
    frame += times[frame + count / 2] <= time ? count / 2 : 0;
  }
  return frame;
}

inline FramePair find_frames(const ReelCursor& cursor, float time) {
  const Reel& reel = *cursor.reel;
  const float* times = cursor.times;
  const std::uint8_t* frames = cursor.frames;
  const std::uint32_t last = reel.frame_count - 1;
  std::size_t before = time < times[0] ? 0 : last, after = before;
  float fraction = 0;
  if (time >= times[0] && time < times[last]) {
    before = find_frame(times, last, time);
    after = before + 1;
    fraction = (time - times[before]) / (times[after] - times[before]);
  }
  return {frames + before * reel.frame_size, frames + after * reel.frame_size, fraction};
}

}  // namespace sinew
