// The public calls on particles, and their checks.
#include "collision/query_checks.hpp"
#include "core/float_mode.hpp"
#include "physics/limits.hpp"
#include "physics/lookup.hpp"
#include "physics/particle_sleep.hpp"
#include "physics/validation.hpp"

namespace sinew {
namespace {

constexpr float max_load = 1e21F;

Result<std::int32_t> find_particle(const Simulation& simulation, ParticleId id) {
  return find(simulation.particles().store().ids(), id, "particle");
}

Result<std::int32_t> find_link(const Simulation& simulation, ParticleLinkId id) {
  if (simulation.particles().links().contains(id)) return static_cast<std::int32_t>(id.index);
  return make_error(ErrorCode::stale_id, "particle link ", id.index, " of generation ", id.generation,
                    " has been destroyed, alone or with one of its ends, or was never in this world");
}

Result<void> check_link(const Simulation& simulation, const ParticleLinkDef& def) {
  if (def.kind > ParticleLinkKind::minimum_distance) {
    return make_error(ErrorCode::invalid_argument, "there is no particle link of kind ", static_cast<int>(def.kind));
  }
  SINEW_TRY(find_particle(simulation, def.particle));
  if (def.other) SINEW_TRY(find_particle(simulation, def.other));
  if (def.body) SINEW_TRY(find(simulation, def.body));
  if (def.other == def.particle)
    return make_error(ErrorCode::invalid_argument, "a particle cannot be linked to itself");
  if (def.other && def.body) {
    return make_error(ErrorCode::invalid_argument, "a link goes to another particle or to a body, but not to both");
  }
  SINEW_TRY(check_position("anchor", def.anchor));
  return check_range("restitution", def.restitution, 0, 1);
}

/// Wakes the particle if that is a change.
void change_velocity(Particles& particles, std::int32_t particle, Vec3 velocity) {
  if (velocity != particles.store().velocity(particle)) particles.sleep().wake(particle);
  particles.store().set_velocity(particle, velocity);
}

}  // namespace

Result<void> check_particle(const ParticleDef& def) {
  SINEW_TRY(check_position("position", def.position));
  SINEW_TRY(check_components("velocity", def.velocity, max_speed));
  SINEW_TRY(check_range("mass", def.mass, 1e-9F, 1e15F));
  SINEW_TRY(check_range("radius", def.radius, 1e-3F, 1e3F));
  SINEW_TRY(check_range("friction", def.friction, 0, 1e3F));
  SINEW_TRY(check_range("restitution", def.restitution, 0, 1));
  SINEW_TRY(check_range("damping", def.damping, 0, 1e6F));
  return check_range("gravity scale", def.gravity_scale, -1e3F, 1e3F);
}

ConstWorldParticles World::particles() const { return ConstWorldParticles(*state_); }
WorldParticles World::particles() { return WorldParticles(*state_); }

bool ConstWorldParticles::contains(ParticleId particle) const {
  return simulation_->particles().store().ids().contains(particle);
}
bool ConstWorldParticles::contains(ParticleLinkId link) const {
  return simulation_->particles().links().contains(link);
}

Result<ParticleDef> ConstWorldParticles::def(ParticleId particle) const {
  SINEW_ASSIGN(const std::int32_t index, find_particle(*simulation_, particle));
  return simulation_->particles().store().def_of(index);
}

Result<Vec3> ConstWorldParticles::position(ParticleId particle) const {
  SINEW_ASSIGN(const std::int32_t index, find_particle(*simulation_, particle));
  return simulation_->particles().store().position(index);
}

Result<Vec3> ConstWorldParticles::velocity(ParticleId particle) const {
  SINEW_ASSIGN(const std::int32_t index, find_particle(*simulation_, particle));
  return simulation_->particles().store().velocity(index);
}

Result<bool> ConstWorldParticles::is_asleep(ParticleId particle) const {
  SINEW_ASSIGN(const std::int32_t index, find_particle(*simulation_, particle));
  return simulation_->particles().store().rest(index).is_asleep();
}

std::span<const ParticleId> ConstWorldParticles::ids() const { return simulation_->particles().store().columns().ids; }
std::span<const Vec3> ConstWorldParticles::positions() const {
  return simulation_->particles().store().columns().positions;
}
std::span<const Vec3> ConstWorldParticles::velocities() const {
  return simulation_->particles().store().columns().velocities;
}

Result<ParticleLinkDef> ConstWorldParticles::def(ParticleLinkId link) const {
  const StandardFloatMode mode;
  SINEW_ASSIGN(const std::int32_t index, find_link(*simulation_, link));
  const ParticleLinks& links = simulation_->particles().links();
  ParticleLinkDef def = links[index].def;
  if (def.body) def.anchor = links.far_end(links[index]);
  return def;
}

Result<float> ConstWorldParticles::tension(ParticleLinkId link) const {
  SINEW_ASSIGN(const std::int32_t index, find_link(*simulation_, link));
  return simulation_->particles().links().tension(index);
}

Result<ParticleId> WorldParticles::create(const ParticleDef& def) const {
  const StandardFloatMode mode;
  SINEW_TRY(check_particle(def));
  ParticleStore& store = writable_->particles().store();
  if (store.size() >= max_particles_per_world) {
    return make_error(ErrorCode::limit_exceeded, "the world already holds its limit of ", max_particles_per_world,
                      " particles");
  }
  return store.add(def);
}

Result<void> WorldParticles::destroy(ParticleId particle) const {
  SINEW_ASSIGN(const std::int32_t index, find_particle(*writable_, particle));
  writable_->particles().wake_around(index);
  writable_->particles().links().note_gone(index);
  writable_->particles().store().remove(index);
  return {};
}

Result<void> WorldParticles::set_def(ParticleId particle, const ParticleDef& def) const {
  const StandardFloatMode mode;
  SINEW_ASSIGN(const std::int32_t index, find_particle(*writable_, particle));
  SINEW_TRY(check_particle(def));
  writable_->particles().wake_around(index);
  writable_->particles().store().redefine(index, def);
  return {};
}

Result<void> WorldParticles::set_position(ParticleId particle, Vec3 position) const {
  const StandardFloatMode mode;
  SINEW_ASSIGN(const std::int32_t index, find_particle(*writable_, particle));
  SINEW_TRY(check_position("position", position));
  writable_->particles().wake_around(index);
  writable_->particles().store().set_position(index, position);
  return {};
}

Result<void> WorldParticles::set_velocity(ParticleId particle, Vec3 velocity) const {
  const StandardFloatMode mode;
  SINEW_ASSIGN(const std::int32_t index, find_particle(*writable_, particle));
  SINEW_TRY(check_components("velocity", velocity, max_speed));
  change_velocity(writable_->particles(), index, velocity);
  return {};
}

Result<void> WorldParticles::apply_force(ParticleId particle, Vec3 force) const {
  const StandardFloatMode mode;
  SINEW_ASSIGN(const std::int32_t index, find_particle(*writable_, particle));
  SINEW_TRY(check_components("force", force, max_load));
  if (force != Vec3{}) writable_->particles().sleep().wake(index);
  writable_->particles().store().add_force(index, force);
  return {};
}

Result<void> WorldParticles::apply_impulse(ParticleId particle, Vec3 impulse) const {
  const StandardFloatMode mode;
  SINEW_ASSIGN(const std::int32_t index, find_particle(*writable_, particle));
  SINEW_TRY(check_components("impulse", impulse, max_load));
  const ParticleStore& store = writable_->particles().store();
  change_velocity(writable_->particles(), index, store.velocity(index) + impulse * store.inverse_mass(index));
  return {};
}

Result<ParticleLinkId> WorldParticles::create_link(const ParticleLinkDef& def) const {
  const StandardFloatMode mode;
  SINEW_TRY(check_link(*writable_, def));
  const float length =
      def.length.value_or(distance(*position(def.particle), def.other ? *position(def.other) : def.anchor));
  SINEW_TRY(check_range(def.length ? "length" : "distance between the link's ends", length, min_link_length,
                        max_link_length));
  ParticleLinkDef complete = def;
  complete.length = length;
  writable_->particles().wake_ends(def);
  return writable_->particles().links().add(complete);
}

Result<void> WorldParticles::destroy(ParticleLinkId link) const {
  SINEW_ASSIGN(const std::int32_t index, find_link(*writable_, link));
  writable_->particles().wake_ends(writable_->particles().links()[index].def);
  writable_->particles().links().remove(index);
  return {};
}

Result<void> WorldParticles::set_length(ParticleLinkId link, float length) const {
  const StandardFloatMode mode;
  SINEW_ASSIGN(const std::int32_t index, find_link(*writable_, link));
  SINEW_TRY(check_range("length", length, min_link_length, max_link_length));
  ParticleLinks& links = writable_->particles().links();
  if (links[index].def.length != length) writable_->particles().wake_ends(links[index].def);
  links.set_length(index, length);
  return {};
}

}  // namespace sinew
