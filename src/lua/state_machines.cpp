#include <lua.hpp>

#include "lua/controllers.hpp"
#include "sinew/asset/state_graph.hpp"

namespace sinew::lua {

/// A file's path, or the graph itself.
struct GraphSource {
  std::optional<std::string_view> path;
  StateGraphDef def;
};

SINEW_LUA_TYPE(Ref<StateMachine>, controller_type("StateMachine"))
SINEW_LUA_CHOICE(Comparison, "~=", "==", "<", "<=", ">", ">=")
SINEW_LUA_RECORD(ParameterDef, it.name, it.value, it.is_trigger)
SINEW_LUA_RECORD(ConditionDef, it.parameter, it.comparison, it.value)
SINEW_LUA_RECORD(BlendSampleDef, it.clip, it.position, it.speed, it.phase)
SINEW_LUA_RECORD(StateDef, it.name, it.clip, it.samples, it.x_parameter, it.y_parameter, it.mode, it.speed,
                 it.speed_parameter, it.all_events)
SINEW_LUA_RECORD(TransitionDef, it.from, it.to, it.conditions, it.exit_time, it.fade, it.interruptible, it.keep_phase)

struct RootMotionAxes : RootMotionDef {};
SINEW_LUA_RECORD(RootMotionAxes, it.x, it.y, it.z, it.yaw)
const Type& type_of(Tag<RootMotionDef> /*tag*/) { return *type_for<RootMotionAxes>(); }
SINEW_LUA_RECORD(StateGraphDef, it.parameters, it.states, it.transitions, it.root_joint, it.root_motion)

namespace {

Result<void> read_graph_source(const Type& type, Call& call, int index, void* value) {
  auto& source = *static_cast<GraphSource*>(value);
  if (lua_istable(call.lua(), index)) return read_record(*type.element, call, index, &source.def);
  if (lua_type(call.lua(), index) != LUA_TSTRING) return unexpected_value(call, index, "a path or a table");
  source.path = call.string_at(index);
  return {};
}

Result<StateGraphDef> graph_def_of(Call& call, const GraphSource& source) {
  if (!source.path) return source.def;
  SINEW_ASSIGN(const std::filesystem::path file, to_path(*source.path));
  return load_state_graph(file, call.session().files.get());
}

Result<Ref<StateMachine>> create_state_machine(Call& call, InstanceId instance, const GraphSource& source,
                                               const ScriptLayerDef& layer) {
  SINEW_ASSIGN(StateGraphDef def, graph_def_of(call, source));
  const std::shared_ptr<const ClipSet> clips = scene_of(call).instance(instance)->player->clips();
  SINEW_ASSIGN(const std::shared_ptr<const StateGraph> graph, StateGraph::create(clips, std::move(def)));
  return attach(call, instance, StateMachine::create(graph), layer);
}

}  // namespace

SINEW_LUA_TYPE(GraphSource,
               {.name = "string|sinew.StateGraphDef", .read = read_graph_source, .element = type_for<StateGraphDef>()})

void add_state_machines(Api& api) {
  api.add<InstanceId>({{"create_state_machine(graph, layer?)",
                        "Attaches one, from a `.states.json` file or a table, with the default player's clips.",
                        create_state_machine}});
  api.add<Ref<StateMachine>>({
      {"set(parameter, value?)", "The value is 1 unless given, which suits a trigger.",
       [](Call& call, std::string_view parameter, std::optional<float> value) {
         return receiver<StateMachine>(call).set(parameter, value.value_or(1));
       }},
      {"get(parameter)", "Its value.", direct<&StateMachine::get>},
      {"enter(state, fade?)", "Starts a state, whatever the transitions say.", direct<&StateMachine::enter>},
      {"state()", "The name of the state entered last.",
       [](Call& call) { return receiver<StateMachine>(call).state().name; }},
      {"phase()", "How far that state is through its clips, from 0 to 1.", direct<&StateMachine::phase>},
      {"is_fading()", "Whether an earlier state still shows.", direct<&StateMachine::is_fading>},
  });
}

}  // namespace sinew::lua
