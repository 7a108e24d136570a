#include "core/errors.hpp"
#include "readers.hpp"
#include "sinew/anim/ik.hpp"
#include "sinew/asset/state_graph.hpp"

namespace sinew::fuzz {
namespace {

Result<void> add_machinery(World& world) {
  SINEW_TRY(world.create_body({.type = BodyType::static_body}, {.shape = Plane{}}));
  SINEW_TRY(world.create_body({.type = BodyType::static_body}, {.shape = Box{{9, 1, 9}}, .is_sensor = true}));
  SINEW_ASSIGN(const BodyId box, world.create_body({.position = {3, 0.5F, 0}}, {.shape = Box{}}));
  SINEW_ASSIGN(const BodyId hull, world.create_body({.position = {3, 1, 0}}, {.shape = stored_arm()->colliders[0]}));
  SINEW_ASSIGN(const BodyId ball, world.create_body({.position = {4.5F, 0.5F, 0}}, {.shape = Sphere{}}));
  SINEW_TRY(world.joints().create({.body_a = box, .body_b = ball, .anchor = {4, 0.5F, 0}}));
  SINEW_TRY(world.joints().create({.body_b = hull, .anchor = {3, 2, 0}, .kind = HingeJoint{{-1, 1}}}));
  SINEW_ASSIGN(const ParticleId bead, world.particles().create({.position = {6, 0.05F, 0}}));
  SINEW_ASSIGN(const ParticleId other, world.particles().create({.position = {6, 0.15F, 0}}));
  SINEW_TRY(world.particles().create_link({.particle = bead, .other = other}));
  SINEW_TRY(world.forces().create(SpringDef{.a = ball, .b = bead, .rest_length = 1.5F}));
  return {};
}

Result<void> add_characters(Scene& scene) {
  SINEW_ASSIGN(const Instance arm, scene.create_instance({.prefab = stored_arm(), .is_solid = false}));
  SINEW_ASSIGN(Skin* const skin, scene.skin(arm.skin));
  SINEW_ASSIGN(StateGraphDef states, load_state_graph(stored_assets / "arm.states.json"));
  SINEW_ASSIGN(const auto graph, StateGraph::create(arm.prefab->clip_set, std::move(states)));
  SINEW_ASSIGN(const auto machine, StateMachine::create(graph));
  SINEW_TRY(skin->attach(machine, {.weight = 0.5F}));
  SINEW_ASSIGN(const auto reach, make_two_bone_ik({arm.prefab->skeleton, {"shoulder", "elbow", "wrist", z_axis}}));
  SINEW_TRY(skin->attach(reach, {.order = 1, .fade_in = 1}));
  SINEW_ASSIGN(RagdollDescription parts, load_ragdoll(stored_assets / "arm.ragdoll.json"));
  SINEW_TRY(scene.create_ragdoll(
      arm.id, {.description = std::make_shared<RagdollDescription>(std::move(parts)), .mode = RagdollMode::powered}));

  SINEW_ASSIGN(const Instance walker, scene.create_instance({.prefab = stored_arm(), .root = {.local = {{-3, 0, 0}}}}));
  SINEW_TRY(scene.create_mover(walker.id));
  SINEW_TRY(scene.create_spring_bones(walker.id, {.chains = {{.root = "elbow", .collides = false}}}));
  SINEW_TRY(walker.player->play("bend"));
  SINEW_TRY(scene.step(0.1F));
  SINEW_TRY(walker.player->play("hop", {}, {0.5F, FadeKind::inertial}));
  SINEW_TRY(scene.step(0.04F));
  return {};
}

template <class Saved>
Bytes bytes_of(const Saved& saved) {
  Snapshot snapshot;
  if (!saved.save(snapshot)) std::abort();
  return {snapshot.bytes().begin(), snapshot.bytes().end()};
}

}  // namespace

std::vector<Bytes> sample_snapshots() {
  Scene scene = *Scene::create();
  World world = *World::create();
  if (!add_characters(scene) || !add_machinery(world) || !world.step(0.02F)) std::abort();
  return {bytes_of(scene), bytes_of(world)};
}

Result<void> read_snapshot(const Bytes& file) {
  SINEW_ASSIGN(const Snapshot snapshot, Snapshot::from_bytes(file));
  SINEW_ASSIGN(Scene scene, Scene::create());
  const Result<void> as_world = scene.world().restore(snapshot);
  if (!as_world && as_world.error().code != ErrorCode::mismatch) return as_world.error();
  if (!as_world) SINEW_TRY(scene.restore(snapshot, {.prefabs = {&stored_arm(), 1}}));
  return try_out(scene);
}

}  // namespace sinew::fuzz
