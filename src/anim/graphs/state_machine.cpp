#include "sinew/anim/state_machine.hpp"

#include <bit>
#include <cmath>

#include "anim/checks.hpp"
#include "anim/graphs/graph_checks.hpp"
#include "anim/graphs/transitions.hpp"
#include "core/float_mode.hpp"

namespace sinew {
namespace {

// On this grid the sums of a state's progress and of its playhead are both exact, so the two reach an exit together.
double cycles_in(double seconds, double cycles_per_second) {
  return ::floor(seconds * cycles_per_second * 0x1p36 + 0.5) * 0x1p-36;
}

}  // namespace

struct StateMachine::State {
  State(std::shared_ptr<const StateGraph> followed, const StateGraphData& followed_data, Allocator* allocator)
      : graph(std::move(followed)), data(followed_data), parameters(allocator), stack(data, allocator) {
    parameters.reserve(data.def.parameters.size());
    for (const ParameterDef& parameter : data.def.parameters) parameters.push_back(parameter.value);
  }

  // A stretch of an update in which no transition is taken, and the one that ends it, if any.
  struct Leg {
    double seconds = 0;
    double cycles = 0;
    const GraphTransition* transition = nullptr;
  };

  // Zero for a state that has nothing to show or wait for, so that it is the same whether or not its skin is skipped.
  double top_cycles_per_second() const {
    const ActiveState& top = stack.top();
    const bool is_at_end = top.state->def->mode == PlayMode::hold && top.progress >= 1;
    if (top.cursor.is_still() && (is_at_end || !has_exit_time(*top.state))) return 0;
    return top.cycles_per_second(parameters);
  }

  // An update is cut where a transition falls due, so the frame rate does not move it. Only the first transition of an
  // update may lack an exit time, or two that contradict each other would go round for ever.
  Leg next_leg(double seconds_left, int transitions_taken) const {
    const ActiveState& top = stack.top();
    const double rate = top_cycles_per_second();
    if (!top.interruptible && top.fade_left() > 0) {
      const double seconds = top.fade_left() < seconds_left ? top.fade_left() : seconds_left;
      return {seconds, cycles_in(seconds, rate)};
    }
    const Leg whole{seconds_left, cycles_in(seconds_left, rate)};
    if (transitions_taken == max_transitions_per_update) return whole;
    const NextTransition next = next_transition(top, parameters, transitions_taken > 0);
    if (next.transition == nullptr || next.cycles > whole.cycles) return whole;
    const double seconds = next.cycles > 0 ? next.cycles / rate : 0;
    return {seconds < seconds_left ? seconds : seconds_left, next.cycles, next.transition};
  }

  StateStack::Travel run(double seconds, const Pose& below, const EventListener& listener) {
    StateStack::Travel travel;
    double covered_seconds = 0;
    const auto settle = [&] {
      stack.settle(below);
      stack.follow(parameters);
      if (seconds > 0) stack.end_dropped_ranges(listener);
    };
    settle();
    int taken = 0;
    for (double left = seconds;;) {
      const Leg leg = next_leg(left, taken);
      const StateStack::Travel part = stack.advance(leg.seconds, leg.cycles, parameters, listener);
      if (leg.seconds > 0 && part.weight > 0) {
        travel.motion = covered_seconds == 0 ? part.motion : followed_by(travel.motion, part.motion);
        covered_seconds += leg.seconds * static_cast<double>(part.weight);
      }
      left -= leg.seconds;
      if (leg.transition != nullptr) {
        stack.push(take_transition(data, *leg.transition, stack.top(), parameters));
        ++taken;
      }
      settle();
      if (leg.transition == nullptr && left <= 0) break;
    }
    if (covered_seconds > 0) travel.weight = min(static_cast<float>(covered_seconds / seconds), 1);
    return travel;
  }

  std::shared_ptr<const StateGraph> graph;
  const StateGraphData& data;
  std::pmr::vector<float> parameters;
  StateStack stack;
  bool changed = true;
};

Result<std::shared_ptr<StateMachine>> StateMachine::create(const std::shared_ptr<const StateGraph>& graph,
                                                           Allocator* allocator) {
  if (!graph) return make_error(ErrorCode::invalid_argument, "the state graph is null");
  const StandardFloatMode mode;
  const StateGraphData& data = *graph->data_;
  std::pmr::polymorphic_allocator<> memory(allocator_or_default(allocator));
  auto* state = memory.new_object<State>(graph, data, memory.resource());
  return std::shared_ptr<StateMachine>(new StateMachine(state));
}

StateMachine::~StateMachine() { state_->parameters.get_allocator().delete_object(state_); }

const std::shared_ptr<const StateGraph>& StateMachine::graph() const { return state_->graph; }

Result<void> StateMachine::set(std::string_view parameter, float value) {
  SINEW_ASSIGN(const int index, graph()->find_parameter(parameter));
  return set(index, value);
}

Result<void> StateMachine::set(int parameter, float value) {
  if (parameter < 0 || parameter >= std::ssize(state_->parameters)) {
    return make_error(ErrorCode::not_found, "there is no parameter ", parameter, "; there are ",
                      state_->parameters.size());
  }
  if (!is_finite(value)) return check_finite(value, concatenate("\"", graph()->def().parameters[parameter].name, "\""));
  float& stored = state_->parameters[parameter];
  if (std::bit_cast<std::uint32_t>(stored) != std::bit_cast<std::uint32_t>(value)) state_->changed = true;
  stored = value;
  return {};
}

Result<float> StateMachine::get(std::string_view parameter) const {
  SINEW_ASSIGN(const int index, graph()->find_parameter(parameter));
  return state_->parameters[index];
}

Result<void> StateMachine::enter(std::string_view state, float fade) {
  const StandardFloatMode mode;
  SINEW_ASSIGN(const int index, graph()->find_state(state));
  SINEW_TRY(check_fade_length(fade));
  ActiveState entered = ActiveState::start(state_->data.states[index]);
  entered.fade = fade;
  state_->stack.push(entered);
  state_->changed = true;
  return {};
}

const StateDef& StateMachine::state() const { return *state_->stack.top().state->def; }

float StateMachine::phase() const { return state_->stack.top().cursor.playhead().time(); }

bool StateMachine::is_fading() const { return state_->stack.top().fade_left() > 0; }

void StateMachine::update(float dt, Pose& pose, const Blend& blend) {
  if (!is_finite(dt) || !check_pose_fits(pose, *state_->data.skeleton) || !check_blend(blend, pose)) return;
  const StandardFloatMode mode;
  state_->changed = false;
  const StateStack::Travel travel = state_->run(static_cast<double>(max(dt, 0)), pose, {output(), this, blend.weight});
  const int root = state_->data.root_motion.joint;
  if (output() != nullptr && root >= 0) {
    output()->blend_root_motion(travel.motion, travel.weight * blend.joint_weight(root));
  }
  state_->stack.write(pose, blend);
}

Result<void> StateMachine::check_fit(const Skeleton& skeleton) const {
  return check_bound_to(*state_->data.skeleton, skeleton);
}

bool StateMachine::is_idle() const {
  if (state_->changed || state_->stack.is_fading() || state_->stack.has_dropped_ranges()) return false;
  const StandardFloatMode mode;
  return state_->top_cycles_per_second() == 0 && state_->next_leg(0, 0).transition == nullptr;
}

bool StateMachine::is_finished() const {
  const ActiveState& top = state_->stack.top();
  return !state_->stack.is_fading() && top.state->exits.empty() && top.cursor.playhead().is_finished(1);
}

void StateMachine::leave() {
  const StandardFloatMode mode;
  state_->stack.fall_silent({output(), this, 0});
}

void StateMachine::save(ByteWriter& writer) const {
  writer.write(state_->data.content_hash);
  writer.write_bytes(std::as_bytes(std::span(state_->parameters)));
  state_->stack.save(writer);
}

Result<void> StateMachine::restore(ByteReader& reader) {
  const StandardFloatMode mode;
  if (reader.read<std::uint64_t>() != state_->data.content_hash && reader.ok()) {
    return make_error(ErrorCode::mismatch, "the saved state follows another state graph, or other clips");
  }
  ByteReader parameters = reader;
  for (std::size_t left = state_->parameters.size(); left > 0; --left) {
    if (!is_finite(reader.read<float>())) return make_error(ErrorCode::malformed, "a saved parameter is not finite");
  }
  SINEW_TRY(state_->stack.restore(reader));
  for (float& parameter : state_->parameters) parameter = parameters.read<float>();
  state_->changed = true;
  return {};
}

}  // namespace sinew
