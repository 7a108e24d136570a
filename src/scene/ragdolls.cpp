// Ragdolls in a scene. Each belongs to its skin, so the scene keeps nothing of them from tick to tick.
#include "anim/skin_stages.hpp"
#include "anim/skin_state.hpp"
#include "character/ragdoll_frame.hpp"
#include "character/ragdoll_state.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "scene/scene_state.hpp"

namespace sinew {
namespace {

/// Keeps the bodies shown where they were, though the root has jumped from one place to another.
void leave_behind(RagdollState& ragdoll, Skin& skin, const Mat3x4& from, const Mat3x4& to) {
  SkinState& state = SkinState::of(skin);
  const Mat3x4 change = inverse(to) * from;
  ragdoll.move_placed_joints(state.pose, change);
  if (state.in_motion) ragdoll.move_placed_joints(state.previous_and_displayed.front(), change);
  state.matrices_show_pose = false;
}

/// Where the root will be after `dt`, if the body that carries it keeps its velocity.
Mat3x4 foresee(const NodeTree& tree, const World& world, NodeId root, float dt) {
  const Mat3x4 now = tree.world_matrix(root);
  const BodyId carrier = tree.carrier_of(root);
  if (!carrier) return now;
  const Vec3 origin = translation_of(now);
  const Vec3 spin = tree[root].inherits == Inheritance::position ? Vec3{} : *world.angular_velocity(carrier);
  const Result<Vec3> velocity = world.point_velocity(carrier, origin);
  if (!velocity || (*velocity == Vec3{} && spin == Vec3{})) return now;
  return to_mat3x4(to_mat3(from_rotation_vector(spin * dt)) * to_mat3(now), origin + *velocity * dt);
}

/// While the root has no inverse, as when it is scaled to nothing, the ragdoll keeps the last place that had one.
void place(Skin& skin, const Mat3x4& root) {
  if (RagdollState* ragdoll = RagdollState::of(skin)) static_cast<void>(ragdoll->set_model_to_world(root));
}

}  // namespace

void Scene::State::list_ragdolls() {
  ragdoll_skins.clear();
  ragdoll_roots.clear();
  if (RagdollRoster::find(world) == nullptr) return;
  const StandardFloatMode float_mode;
  for (std::uint32_t index = 0; index < instances.slot_count(); ++index) {
    if (!instances.is_live(index)) continue;
    Skin& skin = *skins.find(instances[index].skin);
    if (find_divider(skin) == nullptr) continue;
    ragdoll_skins.push_back(&skin);
    ragdoll_roots.push_back(instances[index].nodes.back());

    RagdollState* ragdoll = RagdollState::of(skin);
    if (ragdoll == nullptr || !ragdoll->stays_behind()) continue;
    const Mat3x4 from = ragdoll->model_to_world(), to = tree.world_matrix(ragdoll_roots.back());
    if (from != to && ragdoll->set_model_to_world(to)) leave_behind(*ragdoll, skin, from, to);
  }
}

void Scene::State::aim_ragdolls() {
  const StandardFloatMode float_mode;
  for (std::size_t index = 0; index < ragdoll_skins.size(); ++index) {
    place(*ragdoll_skins[index], foresee(tree, world, ragdoll_roots[index], clock.tick_length()));
  }
  sinew::aim_ragdolls(world, ragdoll_skins, clock.tick_length());
}

void Scene::State::pose_ragdolls() {
  if (ragdoll_skins.empty()) return;
  const StandardFloatMode float_mode;
  for (std::size_t index = 0; index < ragdoll_skins.size(); ++index) {
    if (tree.carrier_of(ragdoll_roots[index])) place(*ragdoll_skins[index], tree.world_matrix(ragdoll_roots[index]));
  }
  sinew::pose_ragdolls(world, ragdoll_skins, clock.tick_length());
}

Result<std::shared_ptr<Ragdoll>> Scene::create_ragdoll(InstanceId instance, const RagdollDef& def) {
  const StandardFloatMode float_mode;
  State& state = *state_;
  SINEW_TRY(state.check(instance));
  const InstanceState& found = state.instances[instance.index];
  RagdollDef complete = def;
  if (!def.description) {
    SINEW_ASSIGN(complete.description, found.blueprint->ragdoll());
  }
  complete.model_to_world = state.tree.world_matrix(found.nodes.back());
  if (const BodyId carrier = state.tree.carrier_of(found.nodes.back())) {
    SINEW_ASSIGN(const Vec3 velocity, state.world.point_velocity(carrier, translation_of(complete.model_to_world)));
    complete.velocity += velocity;
  }
  return RagdollState::create(state.world, *state.skins.find(found.skin), complete, state.clock.tick_length());
}

Result<std::shared_ptr<Ragdoll>> Scene::ragdoll(InstanceId instance) const {
  SINEW_TRY(state_->check(instance));
  RagdollState* ragdoll = RagdollState::of(*state_->skins.find(state_->instances[instance.index].skin));
  if (ragdoll != nullptr) return ragdoll->shared_from_this();
  return make_error(ErrorCode::not_found, "the instance has no ragdoll; give it one with create_ragdoll()");
}

std::optional<InstancePart> Scene::find_ragdoll_part(BodyId body) const {
  const std::optional<RagdollPartRef> part = sinew::find_ragdoll_part(state_->world, body);
  const Instances& instances = state_->instances;
  for (std::uint32_t index = 0; part && index < instances.slot_count(); ++index) {
    if (instances.is_live(index) && RagdollState::of(*state_->skins.find(instances[index].skin)) == part->ragdoll) {
      return InstancePart{*part, instances.id_at(index)};
    }
  }
  return std::nullopt;
}

Result<void> Scene::get_up(InstanceId instance, const GetUpDef& def) {
  const StandardFloatMode float_mode;
  State& state = *state_;
  SINEW_TRY(ragdoll(instance));
  const InstanceState& found = state.instances[instance.index];
  Skin& skin = *state.skins.find(found.skin);
  RagdollState& ragdoll = *RagdollState::of(skin);
  const NodeId root = found.nodes.back();
  const BodyId carrier = state.tree.carrier_of(root);
  if (const auto part = sinew::find_ragdoll_part(state.world, carrier); part && part->ragdoll == &ragdoll) {
    return make_error(ErrorCode::invalid_argument, "the instance cannot get up while it hangs from its own ragdoll");
  }
  const Mat3x4 posed_in = ragdoll.model_to_world(), before = state.tree.world_matrix(root);
  SINEW_ASSIGN(const Mat3x4 after, ragdoll.get_up(found.player.get(), def));

  const RigidTransform move = to_rigid_transform(after) * inverse(to_rigid_transform(before));
  if (carrier) {
    SINEW_TRY(state.world.set_transform(carrier, move * *state.world.transform(carrier)));
    SINEW_TRY(state.world.set_linear_velocity(carrier, {}));
    state.tree.note_jump(carrier);
  } else {
    Transform& local = state.tree[root].local;
    const Mat3x4 above = before * inverse(to_mat3x4(local));
    const Quat turn = to_rigid_transform(above).rotation;
    local.translation = transform_point(inverse(above), translation_of(after));
    local.rotation = normalize(inverse(turn) * move.rotation * turn * local.rotation);
  }
  place(skin, state.tree.world_matrix(root));
  leave_behind(ragdoll, skin, posed_in, ragdoll.model_to_world());
  Skin* const shown = &skin;
  display_skins({&shown, 1}, state.clock.fraction(), nullptr);
  return forget_motion(instance);
}

}  // namespace sinew
