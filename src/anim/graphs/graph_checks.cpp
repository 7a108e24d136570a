#include "anim/graphs/graph_checks.hpp"

#include "anim/checks.hpp"
#include "anim/graphs/blend_layout.hpp"
#include "core/float_mode.hpp"

namespace sinew {
namespace {

template <class... Parts>
Error invalid(const Parts&... parts) {
  return make_error(ErrorCode::invalid_argument, parts...);
}

Result<void> check_range(float value, float low, float high) {
  if (value >= low && value <= high) return {};
  return invalid("it is ", value, ", but must lie from ", low, " to ", high);
}

// Runs `check` on each item, with `place` pointing at it. A check names the field that it has come to with `at`.
template <class Items, class Check>
Result<void> check_each(const Items& items, std::string_view field, int most, DefPlace& place, Check check) {
  const std::size_t depth = place.size();
  place.push_back({field});
  if (std::ssize(items) > most) {
    return make_error(ErrorCode::limit_exceeded, "there are ", items.size(), "; the limit is ", most);
  }
  const auto at = [&](std::string_view member = {}) {
    place.resize(depth + 1);
    if (!member.empty()) place.push_back({member});
  };
  for (const auto& item : items) {
    at();
    ++place[depth].index;
    SINEW_TRY(check(item, at));
  }
  place.resize(depth);
  return {};
}

template <class Named>
Result<void> check_name(const std::vector<Named>& items, const Named& item, std::string_view kind) {
  if (item.name.empty()) return invalid("a ", kind, " needs a name");
  if (&items[*find_named(items, item.name, kind)] == &item) return {};
  return invalid("an earlier ", kind, " is named \"", item.name, "\" too");
}

Result<void> check_input(const StateGraphDef& def, const std::string& parameter) {
  if (parameter.empty()) return {};
  SINEW_ASSIGN(const int index, find_named(def.parameters, parameter, "parameter"));
  if (def.parameters[index].is_trigger) return invalid("\"", parameter, "\" is a trigger, and a number is needed");
  return {};
}

Result<void> check_parameters(const StateGraphDef& def, DefPlace& place) {
  const auto check = [&](const ParameterDef& parameter, auto at) -> Result<void> {
    at("name");
    SINEW_TRY(check_name(def.parameters, parameter, "parameter"));
    at("value");
    return check_finite(parameter.value, "the value");
  };
  return check_each(def.parameters, "parameters", StateGraph::max_count, place, check);
}

Result<void> check_motion(const StateDef& state, DefPlace& place) {
  const bool has_position = !state.x_parameter.empty() || !state.y_parameter.empty();
  if (state.samples.empty()) {
    return has_position ? invalid("it has a parameter for a position, but no samples") : Result<void>();
  }
  if (!state.clip.empty()) return invalid("it has both a clip and samples. Keep one.");
  SINEW_TRY(check_samples(state.samples, place));
  const Vec2 first = state.samples.front().position;
  for (const BlendSampleDef& sample : state.samples) {
    if (sample.position.x != first.x && state.x_parameter.empty()) {
      return invalid("its samples differ in x, so it needs an x_parameter");
    }
    if (sample.position.y != first.y && state.y_parameter.empty()) {
      return invalid("its samples differ in y, so it needs a y_parameter");
    }
    if (sample.phase != 0 && state.mode != PlayMode::loop) return invalid("only a loop's samples can have a phase");
  }
  return {};
}

Result<void> check_states(const StateGraphDef& def, DefPlace& place) {
  const auto check = [&](const StateDef& state, auto at) -> Result<void> {
    at("name");
    SINEW_TRY(check_name(def.states, state, "state"));
    at("x_parameter");
    SINEW_TRY(check_input(def, state.x_parameter));
    at("y_parameter");
    SINEW_TRY(check_input(def, state.y_parameter));
    at("speed_parameter");
    SINEW_TRY(check_input(def, state.speed_parameter));
    at("speed");
    SINEW_TRY(check_finite(state.speed, "the speed"));
    at("mode");
    SINEW_TRY(Playhead::create({.mode = state.mode}, 1));
    at();
    return check_motion(state, place);
  };
  return check_each(def.states, "states", StateGraph::max_count, place, check);
}

Result<void> check_conditions(const StateGraphDef& def, const TransitionDef& transition, DefPlace& place) {
  if (transition.conditions.empty() && !transition.exit_time) {
    return invalid("it would always be taken at once. Give it conditions or an exit_time.");
  }
  const auto check = [&](const ConditionDef& condition, auto at) -> Result<void> {
    at("parameter");
    SINEW_TRY(find_named(def.parameters, condition.parameter, "parameter"));
    at("comparison");
    if (condition.comparison > Comparison::greater_or_equal) {
      return invalid("there is no comparison ", static_cast<int>(condition.comparison));
    }
    at("value");
    return check_finite(condition.value, "the value");
  };
  return check_each(transition.conditions, "conditions", StateGraph::max_count, place, check);
}

Result<void> check_transitions(const StateGraphDef& def, DefPlace& place) {
  const auto check = [&](const TransitionDef& transition, auto at) -> Result<void> {
    at("from");
    if (!transition.from.empty()) SINEW_TRY(find_named(def.states, transition.from, "state"));
    at("to");
    SINEW_TRY(find_named(def.states, transition.to, "state"));
    at("fade");
    SINEW_TRY(check_fade_length(transition.fade));
    at("exit_time");
    SINEW_TRY(check_range(transition.exit_time.value_or(1), 1e-6F, 1e6F));
    at();
    return check_conditions(def, transition, place);
  };
  return check_each(def.transitions, "transitions", StateGraph::max_count, place, check);
}

}  // namespace

Error at_place(const DefPlace& place, const Error& error) {
  std::string path;
  for (const DefStep& step : place) {
    path += concatenate(path.empty() ? "" : ".", step.field);
    if (step.index >= 0) path += concatenate("[", step.index, "]");
  }
  return path.empty() ? error : with_context(path, error);
}

Result<void> check_samples(std::span<const BlendSampleDef> samples, DefPlace& place) {
  if (samples.empty()) return invalid("a blend space needs at least one sample");
  std::vector<Vec2> positions;
  const auto check = [&](const BlendSampleDef& sample, auto at) -> Result<void> {
    at("position");
    positions.push_back(sample.position);
    for (const float part : {sample.position.x, sample.position.y}) SINEW_TRY(check_range(part, -1e15F, 1e15F));
    at("speed");
    SINEW_TRY(check_range(sample.speed, 0.001F, 1000));
    at("phase");
    if (sample.phase >= 0 && sample.phase < 1) return {};
    return invalid("it is ", sample.phase, ", but must be at least 0 and below 1");
  };
  SINEW_TRY(check_each(samples, "samples", BlendSpace::max_samples, place, check));
  place.push_back({"samples"});
  SINEW_TRY(BlendLayout::create(positions));
  place.pop_back();
  return {};
}

Result<void> check_graph(const StateGraphDef& def, DefPlace& place) {
  const StandardFloatMode mode;
  if (def.states.empty()) return invalid("a state machine needs at least one state");
  SINEW_TRY(check_parameters(def, place));
  SINEW_TRY(check_states(def, place));
  return check_transitions(def, place);
}

Result<void> check_graph(const StateGraphDef& def) {
  DefPlace place;
  const Result<void> checked = check_graph(def, place);
  return checked ? checked : at_place(place, checked.error());
}

Result<void> check_fade_length(float seconds) {
  if (seconds >= 0 && seconds <= Clip::max_duration) return {};
  return invalid("the fade lasts ", seconds, " seconds, but must last from 0 to ", Clip::max_duration);
}

}  // namespace sinew
