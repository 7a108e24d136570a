// One playing of a blend space: what a BlendSpacePlayer and each state of a StateMachine have in common.
// Callers hold a StandardFloatMode, and have checked that poses and blends fit.
#pragma once

#include <cstdint>

#include "sinew/anim/blend_space.hpp"

namespace sinew {

/// Where events go, and how strongly they count.
struct EventListener {
  ControllerOutput* output = nullptr;  ///< May be null.
  const Controller* controller = nullptr;
  float weight = 1;
};

class BlendCursor {
 public:
  BlendCursor() = default;
  /// `space` must outlive it. Null is a space with nothing in it. The playhead runs over a duration of 1.
  explicit BlendCursor(const BlendSpace* space, const Playhead& playhead = {});

  const Playhead& playhead() const { return playhead_; }
  Vec2 position() const { return position_; }

  void set_position(Vec2 position);
  Result<void> set_speed(float speed) { return playhead_.set_speed(speed); }
  Result<void> seek(float phase);

  /// Seconds. Single poses do not count towards it, and if there is nothing else it is 1.
  double cycle_length() const;
  /// Advancing would change no pose and fire nothing.
  bool is_still() const;

  /// Moves on by `cycles` times the playhead's speed, fires the events on the way, and gives the travel.
  RootMotion advance(double cycles, const EventListener& listener);
  bool has_been_heard() const { return heard_ != 0; }
  /// Ends the ranges that are open. Call it before dropping the cursor.
  void fall_silent(const EventListener& listener) { end_ranges(heard_, listener); }

  /// One sample has all the weight.
  bool is_one_clip() const;
  /// Makes `result` what the clips give when they are written over `below`.
  void write(const Pose& below, Pose& result, Pose& scratch) const;
  /// The short way, for when is_one_clip().
  void write_one_clip(Pose& pose, const Blend& blend) const;

  void save(ByteWriter& writer) const;
  static Result<BlendCursor> restore(ByteReader& reader, const BlendSpace* space);

 private:
  double playing_length() const;
  std::uint64_t samples_to_hear() const;
  ClipSweep sweep_of(int sample, const ClipSweep& cycle) const;
  double time_of(int sample, double phase) const;
  void write_sample(int sample, Pose& pose, const Blend& blend) const;
  void begin_ranges(int sample, const EventListener& listener) const;
  void end_ranges(std::uint64_t samples, const EventListener& listener);
  void fire_events(const ClipSweep& cycle, const EventListener& listener);
  RootMotion travel(const ClipSweep& cycle) const;

  const BlendSpace* space_ = nullptr;
  Playhead playhead_;
  Vec2 position_;
  BlendShares shares_{};
  std::uint64_t heard_ = 0;  // A bit for each sample whose events were fired in the last move.
  double heard_until_ = 0;   // The phase at which that move ended, which a seek leaves alone.
};

}  // namespace sinew
