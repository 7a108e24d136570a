#include "core/errors.hpp"
#include "scene/scene_state.hpp"

namespace sinew {

Scene::State::State(World new_world, const SceneDef& def)
    : allocator(allocator_or_default(def.world.allocator)),
      world(std::move(new_world)),
      skins(def.world.jobs, allocator),
      tree(world, allocator),
      instances(allocator),
      blueprints(allocator),
      display(instances, tree, skins, def, allocator),
      events(allocator),
      animation_events(allocator),
      streaming(def.library, instances, skins, allocator),
      clock(def.tick_length, def.max_ticks_per_step) {
  prepare_for_snapshots();
}

Result<Scene> Scene::create(const SceneDef& def) {
  if (!(def.tick_length >= 1e-4F && def.tick_length <= 1)) {
    return make_error(ErrorCode::invalid_argument, "tick_length is ", def.tick_length,
                      ", but must be from 0.0001 to 1 s");
  }
  if (def.max_ticks_per_step < 1) {
    return make_error(ErrorCode::invalid_argument, "max_ticks_per_step is ", def.max_ticks_per_step,
                      ", but must be at least 1");
  }
  SINEW_ASSIGN(World world, World::create(def.world));
  std::pmr::polymorphic_allocator<> allocator(allocator_or_default(def.world.allocator));
  return Scene(allocator.new_object<State>(std::move(world), def));
}

void Scene::StateDeleter::operator()(State* state) const {
  std::pmr::polymorphic_allocator<>(state->allocator).delete_object(state);
}

Scene::Scene(State* state) : state_(state) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

World& Scene::world() { return state_->world; }
const World& Scene::world() const { return state_->world; }

}  // namespace sinew
