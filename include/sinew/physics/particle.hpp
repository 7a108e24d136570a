#pragma once

#include <cstdint>
#include <optional>

#include "sinew/physics/body.hpp"

namespace sinew {

using ParticleId = Id<struct ParticleTag>;
using ParticleLinkId = Id<struct ParticleLinkTag>;

inline constexpr int max_particles_per_world = 4'000'000;

/// A point mass with a radius, which slides and never turns. Positions and velocities are limited as a body's are.
struct ParticleDef {
  Vec3 position;                 ///< In world space and metres.
  Vec3 velocity;                 ///< In m/s.
  float mass = 1;                ///< In kg, from 1e-9 to 1e15.
  float radius = 0.05F;          ///< In metres, from 0.001 to 1000.
  float friction = 0.6F;         ///< Coulomb's coefficient. A pair uses the geometric mean.
  float restitution = 0;         ///< In [0, 1]. A pair uses the larger. Impacts slower than 0.25 m/s do not bounce.
  float damping = 0;             ///< In 1/s: its velocity decays as exp(-damping * time).
  float gravity_scale = 1;       ///< Multiplies the world's gravity.
  bool is_kinematic = false;     ///< It keeps the velocity that it is given, as if its mass were infinite.
  std::uint32_t group = 0;       ///< Particles and shapes that share a group other than zero never collide.
  LayerBits layers = 1;          ///< The layers that it is on.
  LayerBits mask = all_layers;   ///< As in ShapeDef. With none, it collides with nothing and is cheapest.
  std::uint64_t user_value = 0;  ///< The game's own.
};

enum class ParticleLinkKind : std::uint8_t {
  rod,               ///< Keeps its ends at its length.
  cable,             ///< Keeps them no farther apart than that.
  minimum_distance,  ///< Keeps them no nearer than that.
};

/// Ties `particle` to `other` if there is one; or else to `anchor`, on `body` or with no body fixed in the world.
struct ParticleLinkDef {
  ParticleLinkKind kind = ParticleLinkKind::rod;
  ParticleId particle;
  ParticleId other;
  BodyId body;
  Vec3 anchor;                  ///< In world space, as the body stands now.
  std::optional<float> length;  ///< In metres, from 0.001 to 1e6. If there is none, how far apart the ends are now.
  float restitution = 0;        ///< In [0, 1]: how it rebounds on reaching its length. A rod does not.
};

}  // namespace sinew
