#include "lua/api.hpp"

namespace sinew::lua {
namespace {

WorldParticles particles_of(Call& call) { return world_of(call).particles(); }

template <class Id>
bool particles_contain(Session& session, const Held& object) {
  return session.scene->world().particles().contains(object.id_as<Id>());
}

}  // namespace

SINEW_LUA_TYPE(ParticleId, id_type("Particle", particles_contain<ParticleId>))
SINEW_LUA_TYPE(ParticleLinkId, id_type("ParticleLink", particles_contain<ParticleLinkId>))
SINEW_LUA_CHOICE(ParticleLinkKind, "rod", "cable", "minimum_distance")
SINEW_LUA_RECORD(ParticleDef, it.position, it.velocity, it.mass, it.radius, it.friction, it.restitution, it.damping,
                 it.gravity_scale, it.is_kinematic, it.group, it.layers, it.mask, it.user_value)
SINEW_LUA_RECORD(ParticleLinkDef, it.kind, it.particle, it.other, it.body, it.anchor, it.length, it.restitution)

WorldParticles receiver(Call& call, Tag<WorldParticles> /*tag*/) { return particles_of(call); }
WorldParticles receiver(Call& call, Tag<ConstWorldParticles> /*tag*/) { return particles_of(call); }

void add_particles(Api& api) {
  api.add<WorldRef>({
      {"create_particle(def?)", "A point mass with a radius.", direct<&WorldParticles::create>},
      {"create_link(def)", "Ties `particle` to `other`, or to `anchor` on `body` or in the world.",
       direct<&WorldParticles::create_link>},
      {"particles()", "All of them.", [](Call& call) { return copy_of(particles_of(call).ids()); }},
  });
  api.add<ParticleId>({
      {"destroy()", "Its links go too.", [](Call& call, ParticleId id) { return particles_of(call).destroy(id); }},
      {"def()", "What it is now.", [](Call& call, ParticleId id) { return particles_of(call).def(id); }},
      {"set_def(def)", "Changes anything about it.", direct<&WorldParticles::set_def>},
      {"position()", "In metres.", direct<&WorldParticles::position>},
      {"set_position(position)", "Puts it there at once.", direct<&WorldParticles::set_position>},
      {"velocity()", "In m/s.", direct<&WorldParticles::velocity>},
      {"set_velocity(velocity)", "In m/s.", direct<&WorldParticles::set_velocity>},
      {"apply_force(force)", "Throughout the next tick.", direct<&WorldParticles::apply_force>},
      {"apply_impulse(impulse)", "At once.", direct<&WorldParticles::apply_impulse>},
      {"is_asleep()", "Those that touch or are linked sleep together.", direct<&WorldParticles::is_asleep>},
  });
  api.add<ParticleLinkId>({
      {"destroy()", "Frees its ends.", [](Call& call, ParticleLinkId id) { return particles_of(call).destroy(id); }},
      {"def()", "What it is now.", [](Call& call, ParticleLinkId id) { return particles_of(call).def(id); }},
      {"tension()", "In newtons. Negative if it pushed.", direct<&WorldParticles::tension>},
      {"set_length(length)", "Change it a little in each tick to make a winch.", direct<&WorldParticles::set_length>},
  });
}

}  // namespace sinew::lua
