#pragma once

#include "sinew/anim/playhead.hpp"

namespace sinew {

/// What a crowd asks of its playheads every frame, inline. Callers hold a StandardFloatMode.
struct PlayheadAccess {
  static double exact_time(const Playhead& playhead) { return playhead.time_; }

  static ClipSweep advance(Playhead& playhead, float dt, float duration) {
    if (!(dt > 0) || playhead.speed_ == 0) return {playhead.time_, playhead.time_, 0, playhead.mode_};
    const double step = static_cast<double>(dt) * static_cast<double>(playhead.speed_);
    const double shift = playhead.is_returning_ ? -step : step;
    ClipSweep sweep{playhead.time_, playhead.time_ + shift, 0, playhead.mode_, shift < 0, !playhead.has_moved_};
    if (sweep.to < 0 || sweep.to > static_cast<double>(duration)) {
      ClipSweep beyond = sweep;  // So that `sweep` can stay in registers.
      bring_back(playhead, beyond, duration);
      sweep.to = beyond.to;
      sweep.laps = beyond.laps;
    }
    playhead.time_ = sweep.to;
    playhead.has_moved_ = true;
    return sweep;
  }

  static bool is_at_end(const Playhead& playhead, float duration) {
    return playhead.mode_ == PlayMode::hold &&
           playhead.time_ == (playhead.speed_ > 0 ? static_cast<double>(duration) : 0);
  }

  static bool is_still(const Playhead& playhead, float duration) {
    return playhead.speed_ == 0 || (playhead.has_moved_ && (duration == 0 || is_at_end(playhead, duration)));
  }

  /// Clamps, wraps or reflects a sweep that ends outside the clip, and turns the playhead round if need be.
  static void bring_back(Playhead& playhead, ClipSweep& sweep, float duration);
};

/// A stretch of a sweep that meets no end of the clip on its way.
struct SweepLeg {
  double from;
  double to;
  bool backwards;
};

/// `lap` lies from 0 to sweep.laps.
SweepLeg leg_of(const ClipSweep& sweep, int lap, float duration);

}  // namespace sinew
