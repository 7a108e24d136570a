#include "physics/simulation.hpp"

#include <span>

#include "core/stopwatch.hpp"
#include "physics/filter.hpp"
#include "physics/solver.hpp"

namespace sinew {
namespace {

/// Shorter steps are taken as none: nothing would move, and speeds made by dividing by them would overflow.
constexpr float min_step = 1e-6F;

constexpr int events_per_piece = 512;

}  // namespace

Simulation::Simulation(const WorldDef& def)
    : def_(def),
      coming_events_(def.allocator),
      events_(def.allocator),
      bodies_(Team::size_on(def.jobs), def.allocator),
      graph_(def.allocator),
      lane_order_(def.allocator),
      landings_(graph_.contact_pool()),
      broad_phase_(def.broad_phase, def.allocator),
      narrow_phase_(bodies_, broad_phase_, graph_, coming_events_, def_.contact_hook, def.allocator),
      joints_(bodies_, graph_, broad_phase_, narrow_phase_, def.allocator),
      sensors_(bodies_, broad_phase_, def_.pair_filter, def.allocator),
      touches_(bodies_, graph_, narrow_phase_, events_, def.allocator),
      sleep_(bodies_, graph_, coming_events_, def.sleep_speed, def.allocator),
      continuous_(bodies_, broad_phase_, graph_, joints_, narrow_phase_, sleep_, def.allocator),
      generators_(bodies_, particles_.store(), sleep_, def.allocator) {}

void Simulation::step(float dt) {
  times_ = {};
  events_.clear();
  sleep_.wake_disturbed();
  if (dt < min_step) {
    Team::run(nullptr, [&](Team& team) { sensors_.update(team); });
  } else {
    // With nothing awake, calling the other threads would be most of the step.
    Team::run(bodies_.moving().empty() && particles_.store().size() == 0 ? nullptr : def_.jobs,
              [&](Team& team) { advance(dt, team); });
  }
  publish_events();
}

void Simulation::advance(float dt, Team& team) {
  Stopwatch stopwatch;
  const std::uint32_t earlier_arrivals = graph_.arrival_count();
  add_pairs(broad_phase_.find_new_pairs(bodies_, narrow_phase_.pairs(), dt, team));
  times_.broad_phase = stopwatch.lap();

  narrow_phase_.update(dt, scratch_, team);
  times_.narrow_phase = stopwatch.lap();

  for (const std::int32_t body : narrow_phase_.driven_bodies()) wake(body);
  sleep_.wake_disturbed();
  lane_order_.improve(graph_, bodies_.rows(), graph_.arrival_count() - earlier_arrivals);
  times_.islands = stopwatch.lap();

  // Only now is it known who is awake. A crate that a contact has just woken must not miss a step of its buoyancy.
  generators_.apply(def_.gravity, def_.substeps, dt, team);
  lose_runaways(dt, team);
  times_.forces = stopwatch.lap();

  touches_.foresee_hits(def_.min_hit_speed, dt, team);
  times_.events = stopwatch.lap();

  solve(dt, team);
  joints_.keep_motors_awake(sleep_);
  joints_.break_overloaded(coming_events_);
  times_.solve = stopwatch.lap();

  sweep_fast_bodies(dt, team);
  times_.continuous = stopwatch.lap();

  broad_phase_.catch_up(bodies_, dt, team);
  times_.broad_phase += stopwatch.lap();

  sensors_.find_passes(continuous_.paths());
  sensors_.update(team);
  touches_.report(team);
  list_moved_bodies(team);
  lose_runaways(0, team);
  times_.events += stopwatch.lap();

  sleep_.update(dt);
  times_.islands += stopwatch.lap();
  times_.serial = team.seconds_alone();
}

void Simulation::list_moved_bodies(Team& team) {
  reserve_at_least(events_.moved_bodies, bodies_.moving().size());
  events_.moved_bodies.resize(bodies_.moving_count());
  team.parallel_for(bodies_.moving_count(), events_per_piece, [&](int begin, int end, int) {
    for (int place = begin; place < end; ++place) {
      const std::int32_t body = bodies_.moving()[place];
      events_.moved_bodies[place] = {bodies_.ids().id_at(body), bodies_[body].user_value};
    }
  });
}

// Hits and moved bodies come only from a step, and are many, so they have been written there directly.
void Simulation::publish_events() {
  events_.append(coming_events_.view());
  events_.append({.sensors = sensors_.events()});
  coming_events_.clear();
}

void Simulation::add_pairs(std::span<const ColliderPair> pairs) {
  const bool takes_all = !def_.pair_filter && joints_.ids().size() == 0 && !bodies_.may_have_carried();
  if (takes_all) return narrow_phase_.add_pairs(pairs);
  for (const ColliderPair& pair : pairs) {
    if (!joints_.let_collide(bodies_.colliders()[pair.a].body, bodies_.colliders()[pair.b].body)) continue;
    if (def_.pair_filter && !def_.pair_filter(ref_of(bodies_, pair.a), ref_of(bodies_, pair.b))) continue;
    narrow_phase_.add_pairs({&pair, 1});
  }
}

void Simulation::solve(float dt, Team& team) {
  const HookDemands hooked = narrow_phase_.hook_demands();
  Substep substep = make_substep(dt, def_.substeps, def_.gravity, last_substep_duration_);
  substep.has_moving_surfaces = hooked.has_moving_surfaces;
  last_substep_duration_ = substep.duration;
  particles_.begin_step(substep, def_.substeps, def_.sleep_speed, team);
  joints_.trees().find(graph_.colors(), bodies_.rows(), scratch_, team);
  solve_step({bodies_.moving(), graph_.colors(), joints_.trees(), landings_, &particles_, substep, def_.substeps,
              bodies_.can_bounce() || hooked.has_restitution,
              bodies_.has_rolling_friction() || hooked.has_rolling_friction, def_.overlap_removal},
             bodies_.rows(), team);
  particles_.end_step(team);
}

void Simulation::sweep_fast_bodies(float dt, Team& team) {
  const auto holds = [&](const Stop& stop) { return would_hold(stop); };
  continuous_.sweep(dt, def_.gravity, holds, scratch_, team);
}

BodyId Simulation::add_body(const BodyDef& def) {
  const BodyId id = bodies_.add(def);
  graph_.add_body(static_cast<std::int32_t>(id.index), def.type == BodyType::dynamic);
  graph_.set_role(static_cast<std::int32_t>(id.index), def.type == BodyType::dynamic, def.is_enabled);
  sleep_.add_body(static_cast<std::int32_t>(id.index), def.can_sleep);
  return id;
}

void Simulation::remove_body(std::int32_t body) {
  narrow_phase_.prefetch_pairs_of(body);
  graph_.for_each_link(body, [&](std::int32_t link) {
    graph_[link].joint != none ? joints_.remove(graph_[link].joint) : narrow_phase_.remove_pair(link);
  });
  bodies_.for_each_collider(body, [&](std::int32_t collider) { unplace(collider); });
  bodies_.remove(body);
  sleep_.wake_disturbed();
}

ShapeId Simulation::add_collider(std::int32_t body, const ShapeDef& def) {
  const RigidTransform old_frame = bodies_[body].mass_frame;
  wake(body);
  const ShapeId id = bodies_.add_collider(body, def);
  place(static_cast<std::int32_t>(id.index));
  follow_mass_frame(body, old_frame);
  return id;
}

void Simulation::remove_collider(std::int32_t collider) {
  const std::int32_t body = bodies_.colliders()[collider].body;
  const RigidTransform old_frame = bodies_[body].mass_frame;
  narrow_phase_.remove_pairs_of(collider);
  sleep_.wake_disturbed();
  wake(body);
  unplace(collider);
  bodies_.remove_collider(collider);
  follow_mass_frame(body, old_frame);
}

void Simulation::set_material(std::int32_t collider, const SurfaceMaterial& material) {
  const std::int32_t body = bodies_.colliders()[collider].body;
  sleep_.wake_around(body);
  particles_.wake_near_body(body);
  bodies_.set_material(collider, material);
  narrow_phase_.distrust_pairs_of(body);
}

void Simulation::refilter(std::int32_t collider) {
  narrow_phase_.remove_pairs_of(collider);
  sleep_.wake_disturbed();
  place(collider);
}

void Simulation::unplace(std::int32_t collider) {
  if (!bodies_[bodies_.colliders()[collider].body].is_enabled) return;
  particles_.wake_near_collider(collider);
  sensors_.remove(collider);
  broad_phase_.remove(collider);
}

void Simulation::place(std::int32_t collider) {
  if (!bodies_[bodies_.colliders()[collider].body].is_enabled) return;
  broad_phase_.place(collider, bodies_);
  sensors_.place(collider);
  particles_.wake_near_collider(collider);
}

void Simulation::follow_mass_frame(std::int32_t body, const RigidTransform& old_frame) {
  if (bodies_[body].mass_frame == old_frame) return;
  narrow_phase_.distrust_pairs_of(body);
  joints_.follow_mass_frame(body);
}

void Simulation::set_transform(std::int32_t body, const RigidTransform& transform) {
  sleep_.wake_around(body);
  particles_.wake_near_body(body);
  bodies_.set_transform(body, transform);
  bodies_.for_each_collider(body, [&](std::int32_t collider) { place(collider); });
  narrow_phase_.distrust_pairs_of(body);
}

}  // namespace sinew
