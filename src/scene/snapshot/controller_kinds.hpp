#pragma once

#include "anim/remaking.hpp"
#include "sinew/scene/restore.hpp"
#include "sinew/scene/scene.hpp"

namespace sinew {

/// What a controller may need beside its recipe. The scene is still as it was before the restore.
struct RemakingContext {
  Scene& scene;
  InstanceId instance;
  const SceneRestoreDef& def;
};

/// Whether its description is all that it takes to make it again, so that a snapshot need not keep it alive.
bool is_remade_unaided(std::string_view kind);

/// For any kind but the clip player's. Never gives null.
RemadeController remake_controller(const ControllerRecipe& recipe, const RemakingContext& context);

/// Controller::description_hash(), or if there is none at hand, the hash of what it puts in `scratch`.
std::uint64_t hash_of_description(const Controller& controller, ControllerDescription& scratch);

}  // namespace sinew
