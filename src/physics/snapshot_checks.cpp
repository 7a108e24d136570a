// The checks on the objects of a snapshot. Most are those that the calls which make them apply.
#include "physics/snapshot_checks.hpp"

#include <algorithm>

#include "collision/query_checks.hpp"
#include "physics/joint_checks.hpp"
#include "physics/limits.hpp"
#include "physics/particle_links.hpp"
#include "physics/snapshot_state.hpp"
#include "physics/validation.hpp"

namespace sinew {
namespace {

/// Wider than what a call accepts, since a body's centre is not its origin, and its shapes add up.
constexpr float max_stored_coordinate = 4 * max_coordinate;
constexpr float max_stored_speed = 1e15F;
constexpr float max_stored_mass = 1e30F;

Result<void> check_frame(std::string_view name, const RigidTransform& frame) {
  SINEW_TRY(check_components(name, frame.position, max_stored_coordinate));
  if (abs(dot(frame.rotation, frame.rotation) - 1) < 0.01F) return {};
  return make_error(ErrorCode::malformed, "the rotation of the ", name, " is not of unit length");
}

Result<void> check_bounds(const Aabb& box) {
  for (const Vec3 corner : {box.lower, box.upper}) SINEW_TRY(check_components("bounds", corner, 2 * endless_extent));
  return check_range("size of the bounds", min_component(box.upper - box.lower), 0, 4 * endless_extent);
}

bool are_below(std::span<const std::int32_t> indices, std::size_t count) {
  return std::ranges::all_of(indices, [&](std::int32_t index) { return static_cast<std::uint32_t>(index) < count; });
}

bool are_distinct(std::span<const std::int32_t> indices) {
  std::vector<std::int32_t> sorted(indices.begin(), indices.end());
  std::ranges::sort(sorted);
  return std::ranges::adjacent_find(sorted) == sorted.end();
}

bool has_known_kinds(const Events& events) {
  return std::ranges::all_of(events.contacts,
                             [](const auto& event) { return event.kind <= ContactEventKind::begin; }) &&
         std::ranges::all_of(events.sensors, [](const auto& event) { return event.kind <= SensorEventKind::enter; });
}

}  // namespace

Result<void> check_state(const Simulation& simulation) { return SnapshotChecks(simulation).run(); }

Result<void> SnapshotChecks::run() const {
  SINEW_TRY(check(all_.def_));
  SINEW_TRY(check_range("last substep", all_.last_substep_duration_, 0, 1));
  SINEW_TRY(check_each("body", bodies_.ids(), [&](std::int32_t body) { return check_body(body); }));
  SINEW_TRY(check_each("shape", bodies_.colliders(), [&](std::int32_t shape) { return check_collider(shape); }));
  SINEW_TRY(check_body_lists());
  SINEW_TRY(check_links());
  SINEW_TRY(check_each("joint", all_.joints_.ids(), [&](std::int32_t joint) { return check_joint(joint); }));
  SINEW_TRY(check_particles());
  SINEW_TRY(check_each("particle link", all_.particles_.links().links_,
                       [&](std::int32_t link) { return check_particle_link(link); }));
  SINEW_TRY(check_particle_islands());
  SINEW_TRY(check_each("force", all_.generators_.generators_, [&](std::int32_t force) { return check_force(force); }));
  return check_pending_work();
}

Result<void> SnapshotChecks::check_body(std::int32_t index) const {
  const Body& body = bodies_[index];
  const BodyTraits& traits = bodies_.traits(index);
  SINEW_TRY(check(body.type));
  SINEW_TRY(check(traits.response));
  SINEW_TRY(check(bodies_.mass_override(index)));
  SINEW_TRY(check_range("mass", body.mass, is_dynamic(index) ? 1e-10F : 0, max_stored_mass));
  SINEW_TRY(check_range("reach", body.reach, 0, max_stored_coordinate));
  SINEW_TRY(require(is_finite(traits.moments) && min_component(traits.moments) >= 0, "no solid has its inertia"));
  SINEW_TRY(check_frame("mass frame", body.mass_frame));
  SINEW_TRY(check_frame("pose", bodies_.pose(index)));
  const VelocityRow& velocity = bodies_.rows().velocities[index];
  const float top_speed = body.type == BodyType::static_body ? 0 : max_stored_speed;
  SINEW_TRY(check_components("linear velocity", xyz(velocity.linear), top_speed));
  return check_components("angular velocity", xyz(velocity.angular), top_speed);
}

Result<void> SnapshotChecks::check_collider(std::int32_t index) const {
  const Collider& collider = bodies_.colliders()[index];
  SINEW_TRY(require(is_live(bodies_.ids(), collider.body), "it has no body"));
  SINEW_TRY(check_frame("offset", bodies_.offset(index)));
  SINEW_TRY(check(bodies_.def_of_collider(index), bodies_[collider.body].type));
  if (!is_placed(index)) return {};
  SINEW_TRY(check_bounds(all_.broad_phase_.roomy_bounds(index)));
  return check_bounds(all_.broad_phase_.bounds(index));
}

Result<void> SnapshotChecks::check_body_lists() const {
  const auto& colliders = bodies_.colliders();
  std::vector<bool> is_listed(colliders.slot_count());
  const auto check_list = [&](std::int32_t body) -> Result<void> {
    for (std::int32_t at = bodies_[body].first_collider; at != none; at = colliders[at].next) {
      SINEW_TRY(
          require(is_live(colliders, at) && colliders[at].body == body && !is_listed[at], "it lists a wrong shape"));
      is_listed[at] = true;
    }
    return {};
  };
  SINEW_TRY(check_each("body", bodies_.ids(), check_list));
  SINEW_TRY(check_each("shape", colliders, [&](std::int32_t collider) {
    return require(is_listed[collider], "its body does not list it");
  }));

  const std::span<const std::int32_t> moving = bodies_.moving().first(bodies_.moving_count_);
  const auto can_move = [&](std::int32_t body) {
    return is_live(bodies_.ids(), body) && bodies_[body].is_enabled && bodies_[body].type != BodyType::static_body;
  };
  return require(std::ranges::all_of(moving, can_move) && are_distinct(moving), "the awake bodies are listed wrongly");
}

Result<void> SnapshotChecks::check_joint(std::int32_t index) const {
  const Joint& joint = all_.joints_[index];
  const JointKind kind = joint.kind.unpacked();
  SINEW_TRY(check(kind));
  SINEW_TRY(check(joint.strength));
  for (const RigidTransform& frame : {joint.frames.on_a, joint.frames.on_b}) SINEW_TRY(check_frame("frame", frame));
  SINEW_TRY(require(is_link(joint.link) && graph_[joint.link].joint == index, "it has no link"));
  const Link& link = graph_[joint.link];
  return require(link.ends[0].body == joint.body_a && link.ends[1].body == joint.body_b &&
                     link.layout == (is_plain_ball(kind) ? ball_layout : general_layout),
                 "its link is not like it");
}

Result<void> SnapshotChecks::check_particles() const {
  const ParticleStore& store = all_.particles_.store();
  const ParticleStore::Columns& columns = store.columns();
  int count = 0;
  const auto check_place = [&](std::int32_t particle) -> Result<void> {
    const std::int32_t place = store.ids()[particle];
    SINEW_TRY(require(place >= 0 && place < store.size() && columns.ids[place] == store.ids().id_at(particle),
                      "it is not in its place"));
    ++count;
    SINEW_TRY(check_particle(store.def_of(particle)));
    const ParticleTraits& traits = columns.traits[place];
    return require(traits.inverse_mass == 0 || traits.inverse_mass == 1 / traits.mass, "it has two masses");
  };
  SINEW_TRY(check_each("particle", store.ids(), check_place));
  SINEW_TRY(require(count == store.size(), "a particle has no id"));
  return check_range("last substep of the particles", all_.particles_.last_duration_, 0, 1);
}

Result<void> SnapshotChecks::check_particle_islands() const {
  const ParticleStore& store = all_.particles_.store();
  std::vector<std::int32_t> islands(store.ids().slot_count(), none);
  for (const ParticleId id : store.columns().ids) {
    const auto first = static_cast<std::int32_t>(id.index);
    if (islands[first] != none || !store.rest(first).is_asleep()) continue;
    for (std::int32_t particle = first; particle != first || islands[first] == none;
         particle = store.rest(particle).next) {
      SINEW_TRY(require(particle >= 0 && std::cmp_less(particle, islands.size()) && store.ids().is_live(particle) &&
                            islands[particle] == none,
                        "its sleeping particles do not form rings"));
      islands[particle] = first;
    }
  }
  const ParticleLinks& links = all_.particles_.links();
  return check_each("particle link", links.links_, [&](std::int32_t link) {
    const ParticleLinkDef& def = links[link].def;
    return require(
        !def.other || !links.has_ends(links[link]) || islands[def.particle.index] == islands[def.other.index],
        "its ends sleep apart");
  });
}

Result<void> SnapshotChecks::check_particle_link(std::int32_t index) const {
  const ParticleLinkDef& def = all_.particles_.links()[index].def;
  const auto& particles = all_.particles_.store().ids();
  const bool has_far_end = def.other ? particles.has_given_out(def.other) && def.other != def.particle && !def.body
                                     : !def.body || bodies_.ids().has_given_out(def.body);
  SINEW_TRY(require(particles.has_given_out(def.particle) && has_far_end, "it has the wrong ends"));
  SINEW_TRY(require(def.kind <= ParticleLinkKind::minimum_distance, "it is of no kind"));
  SINEW_TRY(check_components("anchor", def.anchor, max_stored_coordinate));
  SINEW_TRY(check_range("length", def.length.value_or(0), min_link_length, max_link_length));
  return check_range("restitution", def.restitution, 0, 1);
}

// One whose target has gone is only ever cleared away.
Result<void> SnapshotChecks::check_force(std::int32_t index) const {
  const ForceDef& def = all_.generators_.generators_[index].def;
  if (all_.generators_.is_live(def)) return check_generator(def, all_);
  const auto has_been = [&](const ForceTarget* target) {
    if (target == nullptr || target->kind > ForceTarget::Kind::particle) return true;
    return target->kind == ForceTarget::Kind::body ? bodies_.ids().has_given_out(target->body)
                                                   : all_.particles_.store().ids().has_given_out(target->particle);
  };
  const auto [first, second] = targets_of(def);
  return require(has_been(first) && has_been(second), "its target never was");
}

Result<void> SnapshotChecks::check_pending_work() const {
  const Sensors& sensors = all_.sensors_;
  const auto& colliders = bodies_.colliders();
  for (const auto& [a, b] : sensors.overlaps_) {
    SINEW_TRY(require(is_placed(a) && is_placed(b) && colliders[a].is_sensor != colliders[b].is_sensor,
                      "an overlap is not of a sensor and a shape"));
  }
  for (const auto* list : {&all_.broad_phase_.queue_, &sensors.edited_}) {
    SINEW_TRY(require(are_below(*list, colliders.slot_count()) && are_distinct(*list),
                      "the edited shapes are listed wrongly"));
  }
  SINEW_TRY(require(are_below(graph_.disturbed_bodies(), bodies_.ids().slot_count()), "a disturbed body never was"));
  SINEW_TRY(require(are_below(narrow_phase_.doubted_, graph_.link_capacity()), "a doubted link never was"));
  return require(has_known_kinds(all_.events_.view()) && has_known_kinds(all_.coming_events_.view()) &&
                     has_known_kinds({.sensors = sensors.coming_}),
                 "an event is of no kind");
}

}  // namespace sinew
