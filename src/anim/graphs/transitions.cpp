#include "anim/graphs/transitions.hpp"

#include <algorithm>
#include <cmath>

namespace sinew {
namespace {

bool holds(const ConditionDef& condition, float value) {
  switch (condition.comparison) {
    case Comparison::not_equal:
      return value != condition.value;
    case Comparison::equal:
      return value == condition.value;
    case Comparison::less:
      return value < condition.value;
    case Comparison::less_or_equal:
      return value <= condition.value;
    case Comparison::greater:
      return value > condition.value;
    case Comparison::greater_or_equal:
      return value >= condition.value;
  }
  return false;
}

bool conditions_hold(const GraphTransition& transition, std::span<const float> parameters) {
  const int* parameter = transition.parameters.data();
  return std::ranges::all_of(transition.def->conditions,
                             [&](const ConditionDef& condition) { return holds(condition, parameters[*parameter++]); });
}

double cycles_until(float exit_time, const ActiveState& active) {
  const PlayMode mode = active.state->def->mode;
  const double ahead = static_cast<double>(mode == PlayMode::hold ? min(exit_time, 1) : exit_time) - active.progress;
  if (ahead >= 0) return ahead;
  if (mode == PlayMode::hold) return 0;
  const double period = mode == PlayMode::ping_pong ? 2 : 1;
  const double past = ::fmod(-ahead, period);  // fmod is exact.
  return past == 0 ? 0 : period - past;
}

}  // namespace

NextTransition next_transition(const ActiveState& active, std::span<const float> parameters, bool timed_only) {
  NextTransition next;
  for (const GraphTransition* transition : active.state->exits) {
    const std::optional<float>& exit_time = transition->def->exit_time;
    if ((timed_only && !exit_time) || !conditions_hold(*transition, parameters)) continue;
    const double cycles = exit_time ? cycles_until(*exit_time, active) : 0;
    if (next.transition == nullptr || cycles < next.cycles) next = {transition, cycles};
    if (cycles == 0) break;
  }
  return next;
}

bool has_exit_time(const GraphState& state) {
  return std::ranges::any_of(state.exits, [](const GraphTransition* exit) { return exit->def->exit_time.has_value(); });
}

ActiveState take_transition(const StateGraphData& graph, const GraphTransition& transition, const ActiveState& from,
                            std::span<float> parameters) {
  for (const int parameter : transition.parameters) {
    if (graph.def.parameters[parameter].is_trigger) parameters[parameter] = 0;
  }
  const float phase = transition.def->keep_phase ? from.cursor.playhead().time() : -1;
  ActiveState entered = ActiveState::start(graph.states[transition.to], phase);
  entered.fade = transition.def->fade;
  entered.interruptible = transition.def->interruptible;
  return entered;
}

}  // namespace sinew
