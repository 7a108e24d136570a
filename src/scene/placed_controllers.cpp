// The controllers that a scene tells where their instances are: spring bones, and feet on the world's ground. Each
// belongs to its skin, so the scene keeps nothing of them from tick to tick.
#include <algorithm>

#include "anim/ik/rig_checks.hpp"
#include "anim/skin_state.hpp"
#include "character/mover_step.hpp"
#include "character/ragdoll_state.hpp"
#include "character/spring_controller.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "scene/scene_state.hpp"
#include "scene/world_feet.hpp"
#include "sinew/anim/humanoid.hpp"

namespace sinew {
namespace {

// While the root has no inverse, as when it is scaled to nothing, each keeps the last place that had one.
void place_springs(SpringBones& springs, const Mat3x4& root, const World& world) {
  static_cast<void>(springs.set_model_to_world(root));
  static_cast<void>(springs.set_gravity(world.gravity()));
}

// Feet are posed before the world is stepped, so they look ahead to where the mover is about to walk. In the air they
// have no ground.
void place_world_feet(WorldFeet& feet, Mat3x4 root, const Mover* mover, World& world, float dt) {
  if (mover == nullptr) {
    feet.set_filter(all_layers, 0);
  } else if (mover->ground()) {
    root = to_mat3x4(to_mat3(root), translation_of(root) + MoverStep::foresee_walk(*mover, world, dt));
    feet.set_filter(mover->def().mask, mover->def().group);
  } else {
    feet.set_filter(0, 0);
  }
  static_cast<void>(feet.set_model_to_world(root));
}

Result<void> fill_in_legs(FootPlacementDef& def) {
  if (!def.legs.empty() && !def.pelvis.empty()) return {};
  const Result<Humanoid> body = find_humanoid(*def.skeleton);
  if (!body) return with_context("foot placement was not given both its pelvis and its legs", body.error());
  const std::span<const std::string> names = def.skeleton->joint_names();
  if (def.pelvis.empty()) def.pelvis = names[body->hips];
  if (!def.legs.empty()) return {};
  for (const HumanSide& side : body->sides) {
    def.legs.push_back({.upper = names[side.leg.upper],
                        .middle = names[side.leg.lower],
                        .end = names[side.leg.end],
                        .end_is_loose = !ik::check_below(*def.skeleton, side.leg.end, side.leg.lower)});
  }
  return {};
}

}  // namespace

void Scene::State::place_controllers() {
  const StandardFloatMode float_mode;
  for (std::uint32_t index = 0; index < instances.slot_count(); ++index) {
    if (!instances.is_live(index)) continue;
    for (const Layer& layer : SkinState::of(*skins.find(instances[index].skin)).layers) {
      if (layer.batch_update == SpringController::update_all) {
        place_springs(static_cast<SpringBones&>(*layer.controller), tree.world_matrix(instances[index].nodes.back()),
                      world);
      } else if (layer.batch_update == WorldFeet::update_all) {
        const NodeId root = instances[index].nodes.back();
        const Mover* mover = mover_of(instances.id_at(index));
        if (mover != nullptr && tree.carrier_of(root) != mover->body()) mover = nullptr;
        place_world_feet(static_cast<WorldFeet&>(*layer.controller), tree.world_matrix(root), mover, world,
                         clock.tick_length());
      }
    }
  }
}

void Scene::State::place_springs_above_ragdolls() {
  const StandardFloatMode float_mode;
  for (std::size_t index = 0; index < ragdoll_skins.size(); ++index) {
    for (const Layer& layer : SkinState::of(*ragdoll_skins[index]).layers) {
      if (layer.batch_update != SpringController::update_all) continue;
      place_springs(static_cast<SpringBones&>(*layer.controller), tree.world_matrix(ragdoll_roots[index]), world);
    }
  }
}

Result<std::shared_ptr<SpringBones>> Scene::create_spring_bones(InstanceId instance, const SpringBonesDef& def) {
  const StandardFloatMode float_mode;
  State& state = *state_;
  SINEW_TRY(state.check(instance));
  const InstanceState& found = state.instances[instance.index];
  Skin& skin = *state.skins.find(found.skin);
  SpringBonesDef complete = def;
  complete.skeleton = skin.skeleton();
  complete.allocator = state.allocator;
  if (!def.body && std::ranges::any_of(def.chains, &SpringChainDef::collides)) {
    const RagdollState* ragdoll = RagdollState::of(skin);
    const auto body = ragdoll != nullptr ? ragdoll->rig()->description : found.blueprint->ragdoll();
    if (!body)
      return with_context("spring bones that collide were given no body, and none can be fitted", body.error());
    complete.body = *body;
  }
  SINEW_ASSIGN(std::shared_ptr<SpringBones> springs, SpringBones::create(complete));
  place_springs(*springs, state.tree.world_matrix(found.nodes.back()), state.world);
  SINEW_TRY(skin.attach(springs, {.order = spring_bones_order}));
  return springs;
}

Result<std::shared_ptr<FootPlacement>> Scene::create_foot_placement(InstanceId instance, const FootPlacementDef& def,
                                                                    LayerBits ground_layers) {
  const StandardFloatMode float_mode;
  State& state = *state_;
  SINEW_TRY(state.check(instance));
  if (def.ground) {
    return make_error(
        ErrorCode::invalid_argument,
        "create_foot_placement() uses the world's ground; for a query of your own, use FootPlacement::create()");
  }
  const InstanceState& found = state.instances[instance.index];
  Skin& skin = *state.skins.find(found.skin);
  FootPlacementDef complete = def;
  complete.skeleton = skin.skeleton();
  complete.allocator = state.allocator;
  SINEW_TRY(fill_in_legs(complete));
  SINEW_ASSIGN(std::shared_ptr<WorldFeet> feet, WorldFeet::create(state.world, std::move(complete), ground_layers));
  place_world_feet(*feet, state.tree.world_matrix(found.nodes.back()), nullptr, state.world, 0);
  SINEW_TRY(skin.attach(feet, {.order = foot_placement_order}));
  return feet;
}

}  // namespace sinew
