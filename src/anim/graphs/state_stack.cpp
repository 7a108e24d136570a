#include "anim/graphs/state_stack.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "sinew/anim/kernels.hpp"

namespace sinew {

ActiveState ActiveState::start(const GraphState& state, float phase) {
  const bool backwards = state.def->speed < 0;
  const float beginning = backwards ? 1 : 0;
  if (phase < 0 || phase == 1 - beginning) phase = beginning;
  const PlayDef play{.time = phase, .speed = backwards ? -1.0F : 1.0F, .mode = state.def->mode};
  const auto from = static_cast<double>(phase);
  return {&state, BlendCursor(state.space.get(), *Playhead::create(play, 1)), backwards ? 1 - from : from};
}

float ActiveState::weight(double later) const {
  if (later >= fade_left()) return 1;
  const auto fraction = static_cast<float>((faded + later) / static_cast<double>(fade));
  return min(fraction * fraction * (3 - 2 * fraction), 1);
}

double ActiveState::cycles_per_second(std::span<const float> parameters) const {
  const float factor = state->speed_parameter < 0 ? 1 : max(parameters[state->speed_parameter], 0);
  return static_cast<double>(abs(state->def->speed)) * static_cast<double>(factor) / cursor.cycle_length();
}

StateStack::StateStack(const StateGraphData& graph, Allocator* allocator)
    : graph_(&graph),
      states_{ActiveState::start(graph.states.front())},
      frozen_(graph.skeleton->rest_pose(), allocator),
      mixed_(frozen_, allocator),
      single_(frozen_, allocator),
      scratch_(frozen_, allocator) {}

void StateStack::push(const ActiveState& entered) {
  if (count_ == 1 || top().faded > 0) ++count_;
  states_[count_ - 1] = entered;
}

void StateStack::follow(std::span<const float> parameters) {
  const auto value = [&](int parameter) { return parameter < 0 ? 0 : parameters[parameter]; };
  for (ActiveState& active : std::span(states_).first(count_)) {
    const Vec2 position{value(active.state->x_parameter), value(active.state->y_parameter)};
    if (position != active.cursor.position()) active.cursor.set_position(position);
  }
}

void StateStack::remove(int index) {
  if (states_[index].cursor.has_been_heard()) dropped_[dropped_count_++] = states_[index];
  std::move(states_.begin() + index + 1, states_.begin() + count_, states_.begin() + index);
  --count_;
}

void StateStack::settle(const Pose& below) {
  int hidden = count_ - 1;
  while (hidden > 0 && states_[hidden].fade_left() > 0) --hidden;
  if (hidden > 0) is_frozen_ = false;
  for (; hidden > 0; --hidden) remove(0);
  if (count_ <= most_playing) return;

  // The oldest two become a still pose. The stronger of them goes on giving events and travel.
  mix(2, below);
  frozen_ = mixed_;
  is_frozen_ = true;
  remove(states_[1].weight() > 0.5F ? 0 : 1);
  states_[0].faded = static_cast<double>(states_[0].fade);
}

void StateStack::end_dropped_ranges(const EventListener& listener) {
  for (ActiveState& dropped : std::span(dropped_).first(dropped_count_)) {
    dropped.cursor.fall_silent({listener.output, listener.controller, 0});
  }
  dropped_count_ = 0;
}

void StateStack::fall_silent(const EventListener& listener) {
  end_dropped_ranges(listener);
  for (ActiveState& active : std::span(states_).first(count_)) active.cursor.fall_silent(listener);
}

StateStack::Travel StateStack::advance(double seconds, double top_cycles, std::span<const float> parameters,
                                       const EventListener& listener) {
  // Travel and events belong to the whole of the step, so they take the weights at its middle.
  std::array<float, most_playing + 1> shares{};
  float uncovered = 1;
  for (int index = count_ - 1; index >= 0; --index) {
    shares[index] = uncovered * states_[index].weight(seconds / 2);
    uncovered -= shares[index];
  }

  Travel travel;
  for (int index = 0; index < count_; ++index) {
    ActiveState& active = states_[index];
    const double cycles = index == count_ - 1 ? top_cycles : seconds * active.cycles_per_second(parameters);
    const float share = shares[index];
    const RootMotion motion =
        active.cursor.advance(cycles, {listener.output, listener.controller, listener.weight * share});
    active.progress += cycles;
    if (active.state->def->mode == PlayMode::hold && active.progress > 1) active.progress = 1;
    active.faded = seconds >= active.fade_left() ? static_cast<double>(active.fade) : active.faded + seconds;

    if (share == 0 || !active.state->space) continue;
    travel.motion = travel.weight == 0 ? motion : lerp(travel.motion, motion, share / (travel.weight + share));
    travel.weight = min(travel.weight + share, 1);
  }
  return travel;
}

void StateStack::mix(int count, const Pose& below) {
  if (is_frozen_) {
    mixed_ = frozen_;
  } else {
    states_[0].cursor.write(below, mixed_, scratch_);
  }
  for (const ActiveState& active : std::span(states_).subspan(1, count - 1)) {
    active.cursor.write(below, single_, scratch_);
    static_cast<void>(blend_poses(single_, mixed_, {active.weight()}));
  }
}

void StateStack::write(Pose& pose, const Blend& blend) {
  if (blend.weight == 0 || (count_ == 1 && !top().state->space)) return;
  if (count_ == 1 && top().cursor.is_one_clip()) return top().cursor.write_one_clip(pose, blend);
  mix(count_, pose);
  static_cast<void>(blend_poses(mixed_, pose, blend));
}

}  // namespace sinew
