// Time in a clip, for controllers that play clips: ClipPlayer, blend spaces, your own.
#pragma once

#include <cstdint>

#include "sinew/core/bytes.hpp"
#include "sinew/core/result.hpp"

namespace sinew {

enum class PlayMode : std::uint8_t {
  loop,       ///< Start again at the end.
  hold,       ///< Stay on the last frame.
  ping_pong,  ///< Turn round at either end.
};

struct PlayDef {
  float time = 0;   ///< Where to start, in seconds.
  float speed = 1;  ///< Negative plays backwards.
  PlayMode mode = PlayMode::loop;
};

/// The way that a playhead went in one step, from which its events and root motion follow.
struct ClipSweep {
  double from = 0;  ///< Seconds into the clip.
  double to = 0;
  std::int32_t laps = 0;  ///< How often it wrapped or turned round on the way; at most a billion.
  PlayMode mode = PlayMode::loop;
  bool backwards = false;  ///< The direction in which it set out.
  bool is_first = false;   ///< The first move since a start or a seek, which counts the events at `from` too.
};

/// The same way through a clip `factor` times as long. To keep clips in step, run one playhead over a duration of 1
/// and scale its sweeps by the duration of each clip.
ClipSweep scaled(const ClipSweep& sweep, float factor);

/// A position in a clip, and how it moves. It is a small value that knows no clip: give every call the same
/// `duration`, in seconds.
class Playhead {
 public:
  static Result<Playhead> create(const PlayDef& def, float duration);

  /// Moves on by `dt` seconds at its speed. A `dt` that is not finite and positive moves nothing and fires nothing.
  ClipSweep advance(float dt, float duration);
  /// Jumps to `time`, wrapped or clamped as the mode says.
  Result<void> seek(float time, float duration);
  Result<void> set_speed(float speed);

  float time() const;
  float speed() const { return speed_; }
  PlayMode mode() const { return mode_; }
  /// False from a start or a seek until the first move: no event has fired there yet, and no range is open.
  bool has_moved() const { return has_moved_; }
  /// It holds, and has reached the end that it was heading for.
  bool is_finished(float duration) const;
  /// Advancing would change nothing and fire nothing.
  bool is_still(float duration) const;

  void save(ByteWriter& writer) const;
  static Result<Playhead> restore(ByteReader& reader, float duration);

 private:
  friend struct PlayheadAccess;

  double time_ = 0;  // An hour into a clip, a float could not add a frame's time without drifting.
  float speed_ = 1;
  PlayMode mode_ = PlayMode::loop;
  bool is_returning_ = false;  // On the way back of a ping-pong.
  bool has_moved_ = false;
};

}  // namespace sinew
