#include "physics/particle_store.hpp"

#include "physics/limits.hpp"

namespace sinew {

ParticleStore::ParticleStore(Allocator* allocator)
    : places_(allocator), columns_{std::pmr::vector<ParticleId>(allocator),     std::pmr::vector<Vec3>(allocator),
                                   std::pmr::vector<Vec3>(allocator),           std::pmr::vector<Vec3>(allocator),
                                   std::pmr::vector<ParticleTraits>(allocator), std::pmr::vector<MemoryRun>(allocator),
                                   std::pmr::vector<ParticleRest>(allocator)} {}

template <class Visit>
void ParticleStore::for_each_column(const Visit& visit) {
  visit(columns_.ids);
  visit(columns_.positions);
  visit(columns_.velocities);
  visit(columns_.forces);
  visit(columns_.traits);
  visit(columns_.memories);
  visit(columns_.rests);
}

void ParticleStore::resize(std::size_t size) {
  for_each_column([&](auto& column) { column.resize(size); });
}

ParticleId ParticleStore::add(const ParticleDef& def) {
  const ParticleId id = places_.insert(size());
  for_each_column([](auto& column) { column.emplace_back(); });
  columns_.ids.back() = id;
  redefine(static_cast<std::int32_t>(id.index), def);
  return id;
}

void ParticleStore::remove(std::int32_t particle) {
  const std::int32_t place = places_[particle];
  places_[columns_.ids.back().index] = place;
  places_.erase(columns_.ids[place]);
  for_each_column([&](auto& column) {
    column[place] = column.back();
    column.pop_back();
  });
}

void ParticleStore::redefine(std::int32_t particle, const ParticleDef& def) {
  set_position(particle, def.position);
  set_velocity(particle, def.velocity);
  columns_.traits[places_[particle]] = {.mass = def.mass,
                                        .inverse_mass = def.is_kinematic ? 0 : 1 / def.mass,
                                        .radius = def.radius,
                                        .friction = def.friction,
                                        .restitution = def.restitution,
                                        .damping = def.damping,
                                        .gravity_scale = def.gravity_scale,
                                        .group = def.group,
                                        .layers = def.layers,
                                        .mask = def.mask,
                                        .user_value = def.user_value};
}

ParticleDef ParticleStore::def_of(std::int32_t particle) const {
  const ParticleTraits& own = traits(particle);
  return {position(particle), velocity(particle),    own.mass,  own.radius, own.friction, own.restitution, own.damping,
          own.gravity_scale,  own.inverse_mass == 0, own.group, own.layers, own.mask,     own.user_value};
}

void ParticleStore::set_position(std::int32_t particle, Vec3 position) {
  const std::int32_t place = places_[particle];
  if (columns_.positions[place] != position) columns_.memories[place] = {};
  columns_.positions[place] = position;
}

void ParticleStore::set_velocity(std::int32_t particle, Vec3 velocity) {
  columns_.velocities[places_[particle]] = confined(velocity, max_speed);
}

}  // namespace sinew
