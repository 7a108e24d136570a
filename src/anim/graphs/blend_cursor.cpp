#include "anim/graphs/blend_cursor.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/errors.hpp"
#include "sinew/anim/kernels.hpp"

namespace sinew {
namespace {

constexpr double most_cycles = 1e9;

constexpr std::uint64_t bit_of(int sample) { return std::uint64_t{1} << sample; }

// A playhead takes its step as a float. Two of them bring it to an exit time exactly, so that a state which is left at
// its end neither misses its last event nor starts on another lap.
ClipSweep advance_exactly(Playhead& playhead, double cycles) {
  auto most = static_cast<float>(cycles);
  if (static_cast<double>(most) > cycles) most = ::nextafterf(most, 0);
  ClipSweep sweep = playhead.advance(most, 1);
  const ClipSweep rest = playhead.advance(static_cast<float>(cycles - static_cast<double>(most)), 1);
  sweep.to = rest.to;
  sweep.laps = std::min(sweep.laps + rest.laps, static_cast<std::int32_t>(most_cycles));
  return sweep;
}

}  // namespace

BlendCursor::BlendCursor(const BlendSpace* space, const Playhead& playhead) : space_(space), playhead_(playhead) {
  if (space_ == nullptr) return;
  position_ = space_->def().samples.front().position;
  shares_[0].weight = 1;
}

void BlendCursor::set_position(Vec2 position) {
  if (space_ == nullptr) return;
  position_ = position;
  shares_ = space_->shares_at(position);
}

Result<void> BlendCursor::seek(float phase) { return playhead_.seek(phase, 1); }

double BlendCursor::playing_length() const {
  double sum = 0, weights = 0;
  for (const auto [sample, weight] : shares_) {
    const float duration = weight > 0 ? space_->clips()[sample].clip()->duration() : 0;
    if (duration == 0) continue;
    sum += static_cast<double>(weight) * static_cast<double>(duration / space_->def().samples[sample].speed);
    weights += static_cast<double>(weight);
  }
  return sum > 0 ? sum / weights : 0;
}

double BlendCursor::cycle_length() const {
  const double length = playing_length();
  return length > 0 ? length : 1;
}

bool BlendCursor::is_still() const { return playhead_.is_still(1) || (playhead_.has_moved() && playing_length() == 0); }

ClipSweep BlendCursor::sweep_of(int sample, const ClipSweep& cycle) const {
  const auto offset = static_cast<double>(space_->def().samples[sample].phase);
  ClipSweep sweep = cycle;
  const int wraps_before = cycle.from + offset > 1 ? 1 : 0, wraps_after = cycle.to + offset > 1 ? 1 : 0;
  sweep.from = cycle.from + offset - wraps_before;
  sweep.to = cycle.to + offset - wraps_after;
  sweep.laps += cycle.backwards ? wraps_before - wraps_after : wraps_after - wraps_before;
  return scaled(sweep, space_->clips()[sample].clip()->duration());
}

double BlendCursor::time_of(int sample, double phase) const { return sweep_of(sample, {phase, phase}).to; }

RootMotion BlendCursor::advance(double cycles, const EventListener& listener) {
  if (!(static_cast<float>(cycles) > 0) || playhead_.is_still(1)) return {};
  if (!playhead_.has_moved()) fall_silent(listener);  // It has been sought out of its ranges.
  const ClipSweep cycle = advance_exactly(playhead_, cycles < most_cycles ? cycles : most_cycles);
  if (space_ == nullptr) return {};
  fire_events(cycle, listener);
  return listener.output != nullptr ? travel(cycle) : RootMotion{};
}

std::uint64_t BlendCursor::samples_to_hear() const {
  if (!space_->def().all_events) return bit_of(std::ranges::max(shares_, {}, &BlendShare::weight).sample);
  std::uint64_t samples = 0;
  for (const auto [sample, weight] : shares_) samples |= weight > 0 ? bit_of(sample) : 0;
  return samples;
}

// Every range that begins is ended, even if its clip drops out of the blend in the middle of it.
void BlendCursor::fire_events(const ClipSweep& cycle, const EventListener& listener) {
  const std::uint64_t samples = samples_to_hear();
  end_ranges(heard_ & ~samples, listener);
  for (const auto [sample, share] : shares_) {
    if (listener.output == nullptr || share == 0 || (samples & bit_of(sample)) == 0) continue;
    const float weight = listener.weight * (space_->def().all_events ? share : 1);
    if (!cycle.is_first && (heard_ & bit_of(sample)) == 0) {
      begin_ranges(sample, {listener.output, listener.controller, weight});
    }
    listener.output->add_events(space_->clips()[sample].clip(), sweep_of(sample, cycle), weight, listener.controller);
  }
  heard_ = samples;
  heard_until_ = cycle.to;
}

void BlendCursor::begin_ranges(int sample, const EventListener& listener) const {
  const std::shared_ptr<const Clip>& clip = space_->clips()[sample].clip();
  const double time = time_of(sample, heard_until_);
  for (const ClipEvent& event : clip->events()) {
    if (time <= static_cast<double>(event.time) || time >= static_cast<double>(event.time + event.duration)) continue;
    listener.output->add_event({event.name, ClipEventKind::begin, listener.weight, clip, listener.controller});
  }
}

void BlendCursor::end_ranges(std::uint64_t samples, const EventListener& listener) {
  heard_ &= ~samples;
  for (; samples != 0 && listener.output != nullptr; samples &= samples - 1) {
    const int sample = std::countr_zero(samples);
    listener.output->end_ranges(space_->clips()[sample].clip(), time_of(sample, heard_until_), listener.weight,
                                listener.controller);
  }
}

RootMotion BlendCursor::travel(const ClipSweep& cycle) const {
  const RootMotionDef& def = space_->def().root_motion;
  RootMotion blended;
  float total = 0;
  for (const auto [sample, weight] : shares_) {
    if (def.joint < 0 || weight == 0) continue;
    const Result<RootMotion> motion = root_motion(space_->clips()[sample], sweep_of(sample, cycle), def);
    if (!motion) continue;
    blended = total == 0 ? *motion : lerp(blended, *motion, weight / (total + weight));
    total += weight;
  }
  return blended;
}

bool BlendCursor::is_one_clip() const { return std::ranges::count(shares_, 0.0F, &BlendShare::weight) == 2; }

void BlendCursor::write_sample(int sample, Pose& pose, const Blend& blend) const {
  const auto time = static_cast<float>(time_of(sample, static_cast<double>(playhead_.time())));
  static_cast<void>(sample_in_place(space_->clips()[sample], time, space_->def().root_motion, pose, blend));
}

void BlendCursor::write_one_clip(Pose& pose, const Blend& blend) const {
  write_sample(std::ranges::max(shares_, {}, &BlendShare::weight).sample, pose, blend);
}

// Each clip is written over its own copy of what lies below. Written over each other, a joint that only one of them
// animates would jump as that clip came into the blend.
void BlendCursor::write(const Pose& below, Pose& result, Pose& scratch) const {
  result = below;
  float total = 0;
  for (const auto [sample, weight] : shares_) {
    if (weight == 0) continue;
    if (total == 0) {
      write_sample(sample, result, {});
    } else {
      scratch = below;
      write_sample(sample, scratch, {});
      static_cast<void>(blend_poses(scratch, result, {weight / (total + weight)}));
    }
    total += weight;
  }
}

void BlendCursor::save(ByteWriter& writer) const {
  playhead_.save(writer);
  writer.write(position_);
  writer.write(heard_);
  writer.write(heard_until_);
}

Result<BlendCursor> BlendCursor::restore(ByteReader& reader, const BlendSpace* space) {
  SINEW_ASSIGN(const Playhead playhead, Playhead::restore(reader, 1));
  BlendCursor cursor(space, playhead);
  const auto position = reader.read<Vec2>();
  cursor.heard_ = reader.read<std::uint64_t>();
  cursor.heard_until_ = reader.read<double>();
  const std::size_t sample_count = space != nullptr ? space->clips().size() : 0;
  const bool hears_samples = static_cast<std::size_t>(std::bit_width(cursor.heard_)) <= sample_count;
  const bool is_phase = cursor.heard_until_ >= 0 && cursor.heard_until_ <= 1;
  if (!reader.ok() || !is_finite(position) || !hears_samples || !is_phase) {
    return make_error(ErrorCode::malformed, "the saved state of a blend space is damaged or cut short");
  }
  cursor.set_position(position);
  return cursor;
}

}  // namespace sinew
