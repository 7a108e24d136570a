#include "sinew/anim/playhead.hpp"

#include "anim/checks.hpp"
#include "anim/playhead_access.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"

namespace sinew {
namespace {

// As save() writes it.
struct SavedPlayhead {
  double time;
  float speed;
  PlayMode mode;
  std::uint8_t is_returning;
  std::uint8_t has_moved;
  std::uint8_t unused;
};

}  // namespace

// A step that lands exactly on an end stays there, however many laps it took, and wraps in the next step.
void PlayheadAccess::bring_back(Playhead& playhead, ClipSweep& sweep, float duration) {
  const auto end = static_cast<double>(duration);
  if (sweep.mode == PlayMode::hold || !(end > 0)) {
    sweep.to = sweep.backwards || !(end > 0) ? 0 : end;
    return;
  }
  const double excess = sweep.backwards ? -sweep.to : sweep.to - end;
  double rest = ::fmod(excess, end);  // fmod is exact.
  if (rest == 0) rest = end;
  constexpr double most_laps = 1e9;
  const double laps = ::floor((excess - rest) / end + 0.5) + 1;
  sweep.laps = static_cast<std::int32_t>(laps < most_laps ? laps : most_laps);

  const bool has_turned = sweep.mode == PlayMode::ping_pong && sweep.laps % 2 != 0;
  playhead.is_returning_ = playhead.is_returning_ != has_turned;
  sweep.to = sweep.backwards != has_turned ? end - rest : rest;
}

SweepLeg leg_of(const ClipSweep& sweep, int lap, float duration) {
  const bool backwards = sweep.backwards != (sweep.mode == PlayMode::ping_pong && lap % 2 != 0);
  const auto end = static_cast<double>(duration);
  SweepLeg leg = backwards ? SweepLeg{end, 0, true} : SweepLeg{0, end, false};
  if (lap == 0) leg.from = sweep.from;
  if (lap == sweep.laps) leg.to = sweep.to;
  return leg;
}

ClipSweep scaled(const ClipSweep& sweep, float factor) {
  const StandardFloatMode mode;
  ClipSweep result = sweep;
  result.from *= static_cast<double>(factor);
  result.to *= static_cast<double>(factor);
  if (factor == 0) result.laps = 0;  // A single pose has no laps.
  return result;
}

Result<Playhead> Playhead::create(const PlayDef& def, float duration) {
  if (def.mode > PlayMode::ping_pong) {
    return make_error(ErrorCode::invalid_argument, "there is no play mode ", static_cast<int>(def.mode));
  }
  Playhead playhead;
  playhead.mode_ = def.mode;
  SINEW_TRY(playhead.seek(def.time, duration));
  SINEW_TRY(playhead.set_speed(def.speed));
  return playhead;
}

ClipSweep Playhead::advance(float dt, float duration) {
  const StandardFloatMode float_mode;
  return PlayheadAccess::advance(*this, is_finite(dt) && is_finite(duration) ? dt : 0, duration);
}

Result<void> Playhead::seek(float time, float duration) {
  if (!is_finite(time)) return check_finite(time, "the time");
  if (!is_finite(duration) || duration < 0) return check_seconds(duration, "the duration");
  const StandardFloatMode float_mode;
  ClipSweep jump{0, static_cast<double>(time), 0, mode_, time < 0};
  if (time < 0 || time > duration) PlayheadAccess::bring_back(*this, jump, duration);
  time_ = jump.to;
  has_moved_ = false;
  return {};
}

Result<void> Playhead::set_speed(float speed) {
  SINEW_TRY(check_finite(speed, "the speed"));
  speed_ = speed;
  return {};
}

float Playhead::time() const {
  const StandardFloatMode float_mode;
  const volatile auto rounded = static_cast<float>(time_);  // Or the compiler may round after the mode is put back.
  return rounded;
}

bool Playhead::is_finished(float duration) const {
  return has_moved_ && speed_ != 0 && PlayheadAccess::is_at_end(*this, duration);
}

bool Playhead::is_still(float duration) const { return PlayheadAccess::is_still(*this, duration); }

void Playhead::save(ByteWriter& writer) const {
  writer.write(SavedPlayhead{time_, speed_, mode_, is_returning_, has_moved_, 0});
}

Result<Playhead> Playhead::restore(ByteReader& reader, float duration) {
  const auto saved = reader.read<SavedPlayhead>();
  const bool is_in_clip = saved.time >= 0 && saved.time <= static_cast<double>(duration);
  const bool has_heading = saved.is_returning == 0 || saved.mode == PlayMode::ping_pong;
  if (!reader.ok() || !is_in_clip || !has_heading || !is_finite(saved.speed) || saved.mode > PlayMode::ping_pong) {
    return make_error(ErrorCode::malformed, "the saved state of a playhead is damaged or cut short");
  }
  Playhead playhead;
  playhead.time_ = saved.time;
  playhead.speed_ = saved.speed;
  playhead.mode_ = saved.mode;
  playhead.is_returning_ = saved.is_returning != 0;
  playhead.has_moved_ = saved.has_moved != 0;
  return playhead;
}

}  // namespace sinew
