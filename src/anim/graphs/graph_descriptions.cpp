// Blend space players and state machines are described by their definitions and clips.
#include "anim/graphs/graph_codec.hpp"
#include "anim/graphs/state_graph.hpp"
#include "anim/remaking.hpp"
#include "core/errors.hpp"

namespace sinew {
namespace {

void list_clips(const BlendSpace& space, ControllerDescription& description) {
  for (const BoundClip& bound : space.clips()) description.clips.push_back(bound.clip());
}

template <class Shared, class Def>
Result<std::shared_ptr<const Shared>> create_shared(const ControllerRecipe& recipe, Def (*read_def)(ByteReader&)) {
  ByteReader reader(recipe.bytes);
  Def def = read_def(reader);
  if (!reader.ok()) return damaged_recipe();
  SINEW_ASSIGN(const std::shared_ptr<const ClipSet> clips, ClipSet::create(recipe.skeleton, recipe.clips));
  return Shared::create(clips, std::move(def));
}

}  // namespace

std::string_view BlendSpacePlayer::kind() const { return blend_space_player_kind; }

void BlendSpacePlayer::describe(ControllerDescription& description) const {
  ByteWriter writer(description.bytes);
  write_blend_space(space()->def(), writer);
  list_clips(*space(), description);
}

std::uint64_t BlendSpacePlayer::description_hash() const { return space()->content_hash(); }

RemadeController remake_blend_space_player(const ControllerRecipe& recipe) {
  const auto* twin = static_cast<const BlendSpacePlayer*>(recipe.twin);
  SINEW_ASSIGN(const auto space, twin != nullptr ? twin->space() : create_shared<BlendSpace>(recipe, read_blend_space));
  SINEW_ASSIGN(auto player, BlendSpacePlayer::create(space, recipe.allocator));
  return player;
}

std::string_view StateMachine::kind() const { return state_machine_kind; }

void StateMachine::describe(ControllerDescription& description) const {
  ByteWriter writer(description.bytes);
  write_graph(graph()->def(), writer);
  for (const GraphState& state : graph()->data_->states) {
    if (state.space) list_clips(*state.space, description);
  }
}

std::uint64_t StateMachine::description_hash() const { return graph()->data_->content_hash; }

RemadeController remake_state_machine(const ControllerRecipe& recipe) {
  const auto* twin = static_cast<const StateMachine*>(recipe.twin);
  SINEW_ASSIGN(const auto graph, twin != nullptr ? twin->graph() : create_shared<StateGraph>(recipe, read_graph));
  SINEW_ASSIGN(auto machine, StateMachine::create(graph, recipe.allocator));
  return machine;
}

}  // namespace sinew
