// Short ways to build and measure particles.
#pragma once

#include "physics/worlds.hpp"

namespace sinew::test {

/// For tests of stillness, which sleep would pass too easily.
inline const WorldDef sleepless{.sleep_speed = 0};

inline ParticleId add_particle(World& world, const ParticleDef& def) { return must(world.particles().create(def)); }
inline ParticleLinkId add_link(World& world, const ParticleLinkDef& def) {
  return must(world.particles().create_link(def));
}
inline Vec3 position(const World& world, ParticleId particle) { return must(world.particles().position(particle)); }
inline Vec3 velocity(const World& world, ParticleId particle) { return must(world.particles().velocity(particle)); }

inline float top_particle_speed(const World& world) {
  float speed = 0;
  for (const Vec3 velocity : world.particles().velocities()) speed = max(speed, length(velocity));
  return speed;
}

/// Kinetic, and potential under the Earth's gravity.
inline double particle_energy(const World& world) {
  double energy = 0;
  for (const ParticleId id : world.particles().ids()) {
    const ParticleDef def = must(world.particles().def(id));
    energy += def.mass * (length_squared(def.velocity) / 2 + earth_gravity * def.position.y);
  }
  return energy;
}

/// Four walls, `half_width` from the y axis.
inline void add_bin(World& world, float half_width, float restitution = 0) {
  for (const Vec3 normal : {x_axis, -x_axis, z_axis, -z_axis}) {
    add(world, static_body, {.shape = Plane{normal, -half_width}, .restitution = restitution});
  }
}

/// A loose column, `side` particles wide, that stands just above y = 0. Their radius must be at most 5 cm.
inline void add_column(World& world, Dice& dice, int side, int count, ParticleDef def = {}) {
  for (int i = 0; i < count; ++i) {
    const int row = i / side % side, layer = i / (side * side);
    const float middle = (side - 1) / 2.0F;
    def.position = Vec3{i % side - middle, layer + 1.0F, row - middle} * 0.13F + dice.vector(0.014F);
    add_particle(world, def);
  }
}

}  // namespace sinew::test
