// Movers in a scene: they take their skins' root motion, and carry their ragdolls until those fall.
#include "anim/skin_state.hpp"
#include "character/mover_checks.hpp"
#include "character/ragdoll_state.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "scene/scene_state.hpp"

namespace sinew {
namespace {

bool is_none(const RootMotion& motion) { return motion.translation == Vec3{} && motion.yaw == 0; }

bool has_free_pelvis(const Ragdoll& ragdoll) {
  const RagdollMode mode = *ragdoll.mode();
  return mode == RagdollMode::limp || (mode == RagdollMode::powered && ragdoll.pelvis_strength() == 0);
}

void carry_ragdoll(World& world, InstanceMover& entry, const Ragdoll* ragdoll) {
  const bool has_body = world.contains(entry.mover.body());
  const bool has_fallen = ragdoll != nullptr && has_free_pelvis(*ragdoll);
  if (has_body && has_fallen != (entry.has_fallen != 0)) {
    static_cast<void>(world.set_enabled(entry.mover.body(), !has_fallen));
    entry.has_fallen = has_fallen ? 1 : 0;
  }
  if (ragdoll == nullptr) return;
  const bool carries = has_body && simulation_of(world).bodies()[entry.mover.body().index].is_enabled;
  for (const BodyId& body : ragdoll->bodies()) {
    if (world.contains(body)) static_cast<void>(set_carried(world, {&body, 1}, carries));
  }
}

/// This tick's share of the skin's travel, in the model's space.
RootMotion take_travel(InstanceMover& entry, const Skin& skin) {
  if (const RootMotion fresh = skin.root_motion(); !is_none(fresh)) {
    entry.owed = followed_by(entry.owed, fresh);
    entry.ticks_to_pay = SkinState::of(skin).pace.interval;
  }
  if (entry.ticks_to_pay == 0) return {};
  const auto ticks = static_cast<float>(entry.ticks_to_pay--);
  const RootMotion share{entry.owed.translation / ticks, entry.owed.yaw / ticks};
  entry.owed = followed_by({{}, -share.yaw}, {entry.owed.translation - share.translation, entry.owed.yaw});
  if (entry.ticks_to_pay == 0) entry.owed = {};
  return share;
}

RootMotion in_space_above(const RootMotion& motion, const Transform& model) {
  const float handedness = model.scale.x * model.scale.z < 0 ? -1 : 1;
  return {transform_direction(model, motion.translation), motion.yaw * handedness * rotate(model.rotation, y_axis).y};
}

}  // namespace

void InstanceMover::save(ByteWriter& writer) const {
  mover.save(writer);
  writer.write(owed);
  writer.write(ticks_to_pay);
  writer.write(has_fallen);
}

void InstanceMover::save_for_hash(InstanceId id, ByteWriter& writer) const {
  writer.write(id);
  InstanceMover{without_user_values(mover), owed, ticks_to_pay, has_fallen}.save(writer);
}

std::optional<InstanceMover> InstanceMover::load(ByteReader& reader) {
  const Result<Mover> mover = Mover::restore(reader);
  if (!mover) return std::nullopt;
  const InstanceMover entry{*mover, reader.read<RootMotion>(), reader.read<std::uint32_t>(),
                            reader.read<std::uint32_t>()};
  const bool is_sound = is_finite(entry.owed.translation) && abs(entry.owed.yaw) <= 2 * pi &&
                        entry.ticks_to_pay <= UpdatePace::max_interval && entry.has_fallen <= 1;
  return is_sound ? std::optional(entry) : std::nullopt;
}

void Scene::State::start_movers() {
  const StandardFloatMode float_mode;
  for (auto& [id, entry] : movers) {
    const Skin& skin = *skins.find(instances[id.index].skin);
    carry_ragdoll(world, entry, RagdollState::of(skin));
    if (!world.contains(entry.mover.body())) continue;
    const NodeId root = instances[id.index].nodes.back();
    const RootMotion travel = take_travel(entry, skin);
    if (!is_none(travel) && !tree[root].parent && tree.carrier_of(root) == entry.mover.body()) {
      static_cast<void>(entry.mover.add_root_motion(in_space_above(travel, tree[root].local)));
    }
    static_cast<void>(entry.mover.before_step(world, clock.tick_length()));
  }
}

void Scene::State::finish_movers() {
  for (auto& [id, entry] : movers) {
    if (world.contains(entry.mover.body())) static_cast<void>(entry.mover.after_step(world));
  }
}

const Mover* Scene::State::mover_of(InstanceId instance) {
  const InstanceMover* entry = movers.find(instance);
  return entry != nullptr && world.contains(entry->mover.body()) ? &entry->mover : nullptr;
}

Result<Mover*> Scene::create_mover(InstanceId instance, const MoverDef& def) {
  const StandardFloatMode float_mode;
  State& state = *state_;
  SINEW_TRY(state.check(instance));
  if (state.mover_of(instance) != nullptr) {
    return make_error(ErrorCode::invalid_argument, "the instance has a mover already; destroy that one's body first");
  }
  const NodeId root = state.instances[instance.index].nodes.back();
  const bool is_free = !state.tree[root].parent && state.tree[root].follower < 0;
  const Transform place = is_free ? state.tree[root].local : to_transform(state.tree.world_matrix(root));
  MoverDef placed = def;
  placed.position = place.translation;
  placed.heading = wrap_angle(2 * atan2(place.rotation.y, place.rotation.w));
  SINEW_ASSIGN(const Mover mover, Mover::create(state.world, placed));

  state.tree[root].local = {
      {}, normalize(inverse(state.world.transform(mover.body())->rotation) * place.rotation), place.scale};
  state.tree.hang(root, {}, mover.body());
  state.display.note_new_structure();
  return &state.movers.put(instance, {mover}).mover;
}

Result<Mover*> Scene::mover(InstanceId instance) {
  SINEW_TRY(std::as_const(*this).mover(instance));
  return &state_->movers.find(instance)->mover;
}

Result<const Mover*> Scene::mover(InstanceId instance) const {
  SINEW_TRY(state_->check(instance));
  if (const Mover* mover = state_->mover_of(instance)) return mover;
  return make_error(ErrorCode::not_found, "the instance has no mover; give it one with create_mover()");
}

}  // namespace sinew
