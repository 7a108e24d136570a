#include "anim/graphs/state_graph.hpp"

#include "anim/graphs/graph_checks.hpp"
#include "anim/graphs/graph_codec.hpp"
#include "anim/root_path.hpp"
#include "sinew/anim/masks.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {
namespace {

// For a name that check_graph() has passed.
template <class Named>
int index_or_none(const std::vector<Named>& items, const std::string& name) {
  return name.empty() ? -1 : *find_named(items, name, "");
}

Result<void> bind_root_joint(StateGraphData& graph) {
  graph.root_motion = graph.def.root_motion;
  if (graph.def.root_joint.empty()) return check_root_motion(graph.root_motion, *graph.skeleton);
  const Result<int> joint = joint_named(*graph.skeleton, graph.def.root_joint);
  if (!joint) return with_context("the joint for root motion", joint.error());
  graph.root_motion.joint = *joint;
  return {};
}

Result<void> bind_states(StateGraphData& graph, const std::shared_ptr<const ClipSet>& clips) {
  for (const StateDef& def : graph.def.states) {
    GraphState& state = graph.states.emplace_back();
    state.def = &def;
    state.x_parameter = index_or_none(graph.def.parameters, def.x_parameter);
    state.y_parameter = index_or_none(graph.def.parameters, def.y_parameter);
    state.speed_parameter = index_or_none(graph.def.parameters, def.speed_parameter);

    BlendSpaceDef space_def{def.samples, graph.root_motion, def.all_events};
    if (!def.clip.empty()) space_def.samples = {{.clip = def.clip}};
    if (space_def.samples.empty()) continue;
    auto space = BlendSpace::create(clips, std::move(space_def));
    if (!space) return with_context(concatenate("state \"", def.name, "\""), space.error());
    state.space = *std::move(space);
  }
  return {};
}

void bind_transitions(StateGraphData& graph) {
  graph.transitions.reserve(graph.def.transitions.size());
  for (const TransitionDef& def : graph.def.transitions) {
    GraphTransition& transition = graph.transitions.emplace_back();
    transition.def = &def;
    transition.to = index_or_none(graph.def.states, def.to);
    for (const ConditionDef& condition : def.conditions) {
      transition.parameters.push_back(index_or_none(graph.def.parameters, condition.parameter));
    }
    const int from = index_or_none(graph.def.states, def.from);
    for (int state = 0; state < std::ssize(graph.states); ++state) {
      if (from < 0 ? state != transition.to : state == from) graph.states[state].exits.push_back(&transition);
    }
  }
}

std::uint64_t hash_of(const StateGraphData& graph) {
  std::vector<std::byte> content;
  ByteWriter writer(content);
  write_graph(graph.def, writer);
  writer.write(graph.skeleton->content_hash());
  for (const GraphState& state : graph.states) writer.write(state.space ? state.space->content_hash() : 0);
  return hash_bytes(content);
}

}  // namespace

StateGraph::StateGraph(std::unique_ptr<const StateGraphData> data) : data_(std::move(data)) {}
StateGraph::~StateGraph() = default;

Result<std::shared_ptr<const StateGraph>> StateGraph::create(const std::shared_ptr<const ClipSet>& clips,
                                                             StateGraphDef def) {
  if (!clips) return make_error(ErrorCode::invalid_argument, "the clip set is null");
  SINEW_TRY(check_graph(def));
  auto graph = std::make_unique<StateGraphData>();
  graph->def = std::move(def);
  graph->skeleton = clips->skeleton();
  SINEW_TRY(bind_root_joint(*graph));
  SINEW_TRY(bind_states(*graph, clips));
  bind_transitions(*graph);
  graph->content_hash = hash_of(*graph);
  return std::shared_ptr<const StateGraph>(new StateGraph(std::move(graph)));
}

const StateGraphDef& StateGraph::def() const { return data_->def; }

Result<int> StateGraph::find_parameter(std::string_view name) const {
  return find_named(def().parameters, name, "parameter");
}

Result<int> StateGraph::find_state(std::string_view name) const { return find_named(def().states, name, "state"); }

}  // namespace sinew
