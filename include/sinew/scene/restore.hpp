#pragma once

#include <functional>
#include <memory>
#include <span>

#include "sinew/anim/controller_description.hpp"
#include "sinew/anim/foot_placement.hpp"
#include "sinew/physics/restore.hpp"
#include "sinew/scene/instance.hpp"

namespace sinew {

/// Makes one of your own controllers for that instance, which may not exist yet. It must not throw or use the scene.
using ControllerMaker = std::function<Result<std::shared_ptr<Controller>>(InstanceId, const ControllerRecipe&)>;

/// What a scene's snapshot names but its bytes do not hold. A rollback needs none of it, and a save game only what is
/// neither in the scene nor from its library. The spans are only read during the call.
struct SceneRestoreDef {
  WorldRestoreDef world;
  std::span<const std::shared_ptr<const Prefab>> prefabs;  ///< Found by their content, and so are their clips.
  std::span<const std::shared_ptr<const Clip>> clips;
  ControllerMaker make_controller;  ///< For those of your own kinds.
  GroundQuery ground;               ///< For each FootPlacement that has to be made again.
};

}  // namespace sinew
