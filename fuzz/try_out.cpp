// What a game does with something that a reader has accepted.
#include "core/errors.hpp"
#include "readers.hpp"
#include "sinew/anim/kernels.hpp"

namespace sinew::fuzz {
namespace {

Result<void> try_on_arm(FunctionRef<Result<void>(Scene&, const Instance&)> equip) {
  SINEW_ASSIGN(Scene scene, Scene::create());
  SINEW_ASSIGN(const Instance arm, scene.create_instance({.prefab = stored_arm(), .is_solid = false}));
  SINEW_TRY(scene.world().create_body({.type = BodyType::static_body}, {.shape = Plane{}}));
  SINEW_TRY(equip(scene, arm));
  return try_out(scene);
}

}  // namespace

Result<void> try_out(Scene& scene) {
  SINEW_TRY(scene.step(0.04F));
  for (const DrawItem& item : scene.draw_items()) {
    std::vector<Vec3> positions(item.mesh->vertex_count());
    SINEW_TRY(skin_mesh(*item.mesh, item.skin_matrices, item.morph_weights, {positions}));
  }
  Snapshot snapshot;
  SINEW_TRY(scene.save(snapshot));
  return scene.restore(snapshot);
}

Result<void> try_out(const std::shared_ptr<const Prefab>& prefab) {
  SINEW_ASSIGN(Scene scene, Scene::create({.animated_bounds = true}));
  SINEW_ASSIGN(const Instance made, scene.create_instance({.prefab = prefab}));
  SINEW_TRY(scene.world().create_body({}, {.shape = Sphere{}}));
  for (int clip = 0; clip < std::ssize(prefab->clips); ++clip) {
    SINEW_TRY(made.player->play(clip, {.time = prefab->clips[clip]->duration() * 0.7F}, {.seconds = 0.1F}));
    SINEW_TRY(scene.step(0.02F));
  }
  return try_out(scene);
}

Result<void> try_out(const StateGraphDef& graph) {
  return try_on_arm([&](Scene& scene, const Instance& arm) -> Result<void> {
    SINEW_ASSIGN(const auto bound, StateGraph::create(arm.prefab->clip_set, graph));
    SINEW_ASSIGN(const auto machine, StateMachine::create(bound));
    SINEW_ASSIGN(Skin* const skin, scene.skin(arm.skin));
    return skin->attach(machine);
  });
}

Result<void> try_out(const RagdollDescription& description) {
  return try_on_arm([&](Scene& scene, const Instance& arm) -> Result<void> {
    const auto shared = std::make_shared<const RagdollDescription>(description);
    SINEW_TRY(scene.create_ragdoll(arm.id, {.description = shared, .mode = RagdollMode::limp}));
    return {};
  });
}

}  // namespace sinew::fuzz
