#include "scene/snapshot/controller_kinds.hpp"

#include <algorithm>

#include "character/ragdoll_state.hpp"
#include "character/spring_controller.hpp"
#include "core/errors.hpp"
#include "scene/world_feet.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {
namespace {

struct LibraryKind {
  std::string_view name;
  RemadeController (*remake)(const ControllerRecipe&, const RemakingContext&);
  bool needs_help = false;  ///< Part of it is the user's code.
};

template <RemadeController (*Remake)(const ControllerRecipe&)>
RemadeController from_recipe(const ControllerRecipe& recipe, const RemakingContext& /*context*/) {
  return Remake(recipe);
}

RemadeController foot_placement_from(const ControllerRecipe& recipe, const RemakingContext& context) {
  if (context.def.ground) return remake_foot_placement(recipe, context.def.ground);
  return make_error(ErrorCode::not_found, "it needs a ground query. Give one in SceneRestoreDef::ground.");
}

RemadeController ragdoll_from(const ControllerRecipe& recipe, const RemakingContext& context) {
  return remake_ragdoll(recipe, context.scene.world());
}

RemadeController world_feet_from(const ControllerRecipe& recipe, const RemakingContext& context) {
  return WorldFeet::remake(recipe, context.scene.world());
}

constexpr LibraryKind library_kinds[] = {
    {blend_space_player_kind, from_recipe<remake_blend_space_player>},
    {state_machine_kind, from_recipe<remake_state_machine>},
    {ik_kind, from_recipe<remake_ik>},
    {foot_placement_kind, foot_placement_from, true},
    {ragdoll_controller_kind, ragdoll_from},
    {spring_bones_kind, from_recipe<SpringController::remake>},
    {world_feet_kind, world_feet_from},
};

const LibraryKind* find_library_kind(std::string_view name) {
  const auto* found = std::ranges::find(library_kinds, name, &LibraryKind::name);
  return found != std::end(library_kinds) ? found : nullptr;
}

}  // namespace

bool is_remade_unaided(std::string_view kind) {
  const LibraryKind* known = find_library_kind(kind);
  return known != nullptr ? !known->needs_help : kind == clip_player_kind;
}

RemadeController remake_controller(const ControllerRecipe& recipe, const RemakingContext& context) {
  if (const LibraryKind* known = find_library_kind(recipe.kind)) return known->remake(recipe, context);
  if (!context.def.make_controller) {
    return make_error(ErrorCode::not_found, "the scene has none like it. Give SceneRestoreDef::make_controller.");
  }
  RemadeController made = context.def.make_controller(context.instance, recipe);
  if (made && !*made) return make_error(ErrorCode::not_found, "SceneRestoreDef::make_controller gave null for it");
  return made;
}

std::uint64_t hash_of_description(const Controller& controller, ControllerDescription& scratch) {
  if (const std::uint64_t at_hand = controller.description_hash(); at_hand != 0) return at_hand;
  controller.describe(scratch);
  std::uint64_t hash = hash_bytes(scratch.bytes);
  for (const std::shared_ptr<const Clip>& clip : scratch.clips) {
    const std::uint64_t of_clip = clip ? clip->content_hash() : 0;
    hash = hash_bytes(std::as_bytes(std::span(&of_clip, 1)), hash);
  }
  scratch.bytes.clear();
  scratch.clips.clear();
  return hash;
}

}  // namespace sinew
