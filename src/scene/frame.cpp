#include "core/errors.hpp"
#include "core/stopwatch.hpp"
#include "scene/scene_state.hpp"

namespace sinew {
namespace {

void add(StepTimes& sum, const StepTimes& times) {
  sum.broad_phase += times.broad_phase;
  sum.narrow_phase += times.narrow_phase;
  sum.forces += times.forces;
  sum.solve += times.solve;
  sum.continuous += times.continuous;
  sum.events += times.events;
  sum.islands += times.islands;
  sum.serial += times.serial;
}

}  // namespace

Result<int> Scene::step(float dt) {
  return step(dt, [] {});
}

Result<int> Scene::step(float dt, FunctionRef<void()> before_tick) {
  State& state = *state_;
  if (!is_finite(dt) || dt < 0) {
    return make_error(ErrorCode::invalid_argument, "a step of ", dt, " s must be finite and not negative");
  }
  if (state.stepping) return make_error(ErrorCode::invalid_argument, "a scene cannot be stepped from inside its step");

  state.stepping = true;
  state.times = {};
  state.display.begin_frame();
  if (!state.streaming.has_landed(state.tick_count)) {  // Or it goes on with a step in which it was saved.
    state.events.clear();
    state.animation_events.clear();
    state.streaming.begin_step();
  }
  state.pose_newcomers();  // Or what before_tick() sees would depend on whether a step with no tick came first.
  const int due = state.clock.advance(dt);
  for (int tick = 0; tick < due; ++tick) {
    state.streaming.land(state.tick_count);
    before_tick();
    state.pose_newcomers();
    state.tick();
  }
  state.prepare_display();
  state.stepping = false;
  return due;
}

void Scene::State::pose_newcomers() {
  Stopwatch stopwatch;
  skins.pose_newcomers();
  times.controllers += stopwatch.lap();
}

void Scene::State::tick() {
  Stopwatch stopwatch;
  list_ragdolls();
  times.ragdolls += stopwatch.lap();

  place_solids();
  times.movers += stopwatch.lap();

  place_controllers();
  skins.pose(clock.tick_length());
  times.controllers += stopwatch.lap();

  start_movers();
  times.movers += stopwatch.lap();

  tree.begin_tick();
  times.nodes += stopwatch.lap();

  aim_ragdolls();
  times.ragdolls += stopwatch.lap();

  static_cast<void>(world.step(clock.tick_length()));  // Scene::create() allows no length that it would refuse.
  add(times.physics, world.last_step_times());
  events.append(world.events());
  stopwatch.lap();

  finish_movers();
  times.movers += stopwatch.lap();

  tree.end_tick();
  times.nodes += stopwatch.lap();

  place_springs_above_ragdolls();
  pose_ragdolls();
  times.ragdolls += stopwatch.lap();

  gather_animation_events();
  times.controllers += stopwatch.lap();
  ++tick_count;
}

void Scene::State::gather_animation_events() {
  for (std::uint32_t index = 0; index < instances.slot_count(); ++index) {
    if (!instances.is_live(index)) continue;
    for (const FiredEvent& event : skins.find(instances[index].skin)->events()) {
      animation_events.push_back({instances.id_at(index), tick_count, event});
    }
  }
}

void Scene::State::prepare_display() {
  Stopwatch stopwatch;
  skins.display(clock.fraction());
  skins_await_display = false;
  times.skin_matrices += stopwatch.lap();

  display.note_movement();
  display.update(clock.fraction());
  times.nodes += stopwatch.lap();
}

std::span<const DrawItem> Scene::draw_items() {
  if (std::exchange(state_->skins_await_display, false)) state_->skins.display(state_->clock.fraction());
  return state_->display.update(state_->clock.fraction());
}

Result<void> Scene::forget_motion(InstanceId instance) {
  SINEW_TRY(state_->check(instance));
  state_->display.forget_motion(instance);
  return {};
}

Events Scene::events() const { return state_->events.view(); }

std::span<const AnimationEvent> Scene::animation_events() const { return state_->animation_events; }

std::uint64_t Scene::tick_count() const { return state_->tick_count; }

FrameTimes Scene::last_step_times() const { return state_->times; }

}  // namespace sinew
