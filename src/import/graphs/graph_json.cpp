#include "anim/graphs/graph_checks.hpp"
#include "asset/files.hpp"
#include "core/float_mode.hpp"
#include "import/json/reader.hpp"
#include "sinew/import/state_graph.hpp"

namespace sinew {
namespace {

constexpr int newest_version = 1;

// In the order of their enumerations.
constexpr std::string_view mode_names[] = {"loop", "hold", "ping_pong"};
constexpr std::string_view comparison_names[] = {"!=", "==", "<", "<=", ">", ">="};

template <class Read>
auto read_each(const JsonValue& array, Read read) {
  std::vector<decltype(read(array))> records;
  for (const JsonValue& item : array.items()) records.push_back(read(item));
  return records;
}

float read_parameter_value(const JsonValue& value) {
  if (value.kind() == JsonKind::boolean) return value.boolean() ? 1 : 0;
  return value.number();
}

ParameterDef read_parameter(const JsonValue& json) {
  json.allow_keys({"name", "value", "trigger"});
  return {json["name"].text(), json["value"].exists() ? read_parameter_value(json["value"]) : 0,
          json["trigger"].boolean(false)};
}

Vec2 read_position(const JsonValue& json) {
  if (json.kind() != JsonKind::array) return {json.number(), 0};
  const std::vector<float> parts = json.numbers(2);
  return {parts[0], parts[1]};
}

BlendSampleDef read_sample(const JsonValue& json) {
  json.allow_keys({"clip", "position", "speed", "phase"});
  return {json["clip"].text(), read_position(json["position"]), json["speed"].number(1), json["phase"].number(0)};
}

StateDef read_state(const JsonValue& json) {
  json.allow_keys(
      {"name", "clip", "samples", "x_parameter", "y_parameter", "mode", "speed", "speed_parameter", "all_events"});
  return {.name = json["name"].text(),
          .clip = json["clip"].text(""),
          .samples = read_each(json["samples"], read_sample),
          .x_parameter = json["x_parameter"].text(""),
          .y_parameter = json["y_parameter"].text(""),
          .mode = static_cast<PlayMode>(json["mode"].choice(mode_names, 0)),
          .speed = json["speed"].number(1),
          .speed_parameter = json["speed_parameter"].text(""),
          .all_events = json["all_events"].boolean(false)};
}

// Neither half of a comparison has a default: whichever were assumed, half of the authors would mean the other.
ConditionDef read_condition(const JsonValue& json) {
  if (json.kind() == JsonKind::string) return {json.text()};
  json.allow_keys({"parameter", "comparison", "value"});
  if (!json["comparison"].exists() && !json["value"].exists()) return {json["parameter"].text()};
  return {json["parameter"].text(), static_cast<Comparison>(json["comparison"].choice(comparison_names)),
          read_parameter_value(json["value"])};
}

TransitionDef read_transition(const JsonValue& json) {
  json.allow_keys({"from", "to", "conditions", "exit_time", "fade", "interruptible", "keep_phase"});
  TransitionDef def{json["from"].text(""), json["to"].text(), read_each(json["conditions"], read_condition)};
  if (json["exit_time"].exists()) def.exit_time = json["exit_time"].number();
  def.fade = json["fade"].number(def.fade);
  def.interruptible = json["interruptible"].boolean(def.interruptible);
  def.keep_phase = json["keep_phase"].boolean(def.keep_phase);
  return def;
}

void read_root_motion(const JsonValue& json, StateGraphDef& def) {
  if (!json.exists()) return;
  json.allow_keys({"joint", "x", "y", "z", "yaw"});
  def.root_joint = json["joint"].text();
  if (def.root_joint.empty()) json["joint"].fail("it must name a joint");
  RootMotionDef& axes = def.root_motion;
  axes.x = json["x"].boolean(axes.x);
  axes.y = json["y"].boolean(axes.y);
  axes.z = json["z"].boolean(axes.z);
  axes.yaw = json["yaw"].boolean(axes.yaw);
}

JsonValue value_at(JsonValue value, const DefPlace& place) {
  for (const DefStep& step : place) {
    if (value.kind() != JsonKind::object) break;  // A condition may be a bare name.
    value = step.index < 0 ? value[step.field] : value[step.field].items()[step.index];
  }
  return value;
}

Result<StateGraphDef> read_description(const Result<JsonDocument>& document) {
  if (!document) return document.error();
  const JsonValue root = document->root();
  document->check_version(newest_version);
  root.allow_keys({"version", "parameters", "states", "transitions", "root_motion"});
  StateGraphDef def{read_each(root["parameters"], read_parameter), read_each(root["states"].required(), read_state),
                    read_each(root["transitions"], read_transition)};
  read_root_motion(root["root_motion"], def);
  SINEW_TRY(document->status());

  DefPlace place;
  if (const Result<void> checked = check_graph(def, place); !checked) {
    const Error& error = checked.error();
    const ErrorCode code = error.code == ErrorCode::limit_exceeded ? error.code : ErrorCode::malformed;
    value_at(root, place).fail_with({code, error.message});
  }
  SINEW_TRY(document->status());
  return def;
}

}  // namespace

bool is_state_graph_source(const std::filesystem::path& path) {
  return to_lower_case(to_utf8(path.filename())).ends_with(".states.json");
}

Result<StateGraphDef> parse_state_graph(std::string_view json) {
  const StandardFloatMode mode;
  return read_description(JsonDocument::parse(json));
}

Result<StateGraphDef> import_state_graph(const std::filesystem::path& source) {
  const StandardFloatMode mode;
  Result<StateGraphDef> def = read_description(JsonDocument::read(source));
  if (!def) return blame_file(source, def.error());
  return def;
}

}  // namespace sinew
