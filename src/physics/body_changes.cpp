// The edits that change what a body is, and the loss of bodies that leave the range that can be simulated.
#include <atomic>

#include "physics/limits.hpp"
#include "physics/simulation.hpp"

namespace sinew {
namespace {

constexpr int changes_per_piece = 512;

/// False for NaN.
bool is_under(Vec3 v, float limit) { return abs(v.x) < limit && abs(v.y) < limit && abs(v.z) < limit; }

/// The integrator holds a body at the limits, so one that has reached them has tried to pass.
bool stays_in_range(std::int32_t body, const Bodies& bodies, float dt) {
  const BodyRows& rows = bodies.rows();
  VelocityRow velocity = rows.velocities[body];
  if (dt > 0 && rows.masses[body].damping.z > 0) {
    velocity = bodies.velocity_after(body, xyz(rows.loads[body].force) * dt, xyz(rows.loads[body].torque) * dt);
  }
  return is_under(xyz(velocity.linear), max_speed) && is_under(xyz(velocity.angular), max_speed) &&
         is_under(xyz(rows.poses[body].center), max_coordinate);
}

}  // namespace

void Simulation::change_body(std::int32_t body, BodyType type, bool is_enabled) {
  if (type == bodies_[body].type && is_enabled == bodies_[body].is_enabled) return;
  sleep_.wake_around(body);
  particles_.wake_near_body(body);
  bodies_.for_each_collider(body, [&](std::int32_t collider) {
    narrow_phase_.remove_pairs_of(collider);
    if (!bodies_[body].is_enabled) return;
    if (!is_enabled) sensors_.remove(collider);
    broad_phase_.remove(collider);
  });

  // Only joints are left. Their colours depend on which bodies are dynamic, so they wait on the shelf.
  graph_.for_each_link(body, [&](std::int32_t link) {
    if (!graph_[link].is_shelved) graph_.shelve(link);
    joints_.forget_impulses(graph_[link].joint);
  });
  const RigidTransform old_frame = bodies_[body].mass_frame;
  bodies_.change(body, type, is_enabled);
  graph_.set_role(body, type == BodyType::dynamic, is_enabled);
  follow_mass_frame(body, old_frame);
  bodies_.for_each_collider(body, [&](std::int32_t collider) { place(collider); });
  sleep_.wake_around(body);
}

void Simulation::set_mass(std::int32_t body, const MassOverride& mass) {
  wake(body);
  const RigidTransform old_frame = bodies_[body].mass_frame;
  bodies_.set_mass(body, mass);
  follow_mass_frame(body, old_frame);
}

void Simulation::set_gravity(Vec3 gravity) {
  if (gravity == def_.gravity) return;
  sleep_.wake_all();
  particles_.wake_all();
  def_.gravity = gravity;
}

void Simulation::lose_runaways(float dt, Team& team) {
  std::atomic<bool> is_any_lost = false;
  const std::span<const std::int32_t> moving = bodies_.moving();
  team.parallel_for(static_cast<int>(moving.size()), changes_per_piece, [&](int begin, int end, int) {
    for (int place = begin; place < end && moving[place] != nobody; ++place) {
      if (!stays_in_range(moving[place], bodies_, dt)) is_any_lost.store(true, std::memory_order_relaxed);
    }
  });
  if (!is_any_lost) return;

  for (std::int32_t body = 0; body < static_cast<int>(bodies_.ids().slot_count()); ++body) {
    if (!bodies_.ids().is_live(body) || !bodies_.is_awake(body) || stays_in_range(body, bodies_, dt)) continue;
    change_body(body, bodies_[body].type, false);
    bodies_.set_velocity(body, {}, {});
    coming_events_.lost_bodies.push_back({bodies_.ids().id_at(body), bodies_[body].user_value});
  }
}

}  // namespace sinew
