#pragma once

#include <cstdint>

#include "physics/bodies.hpp"
#include "physics/particle_store.hpp"
#include "sinew/physics/forces.hpp"

namespace sinew {

/// A body, a particle or an anchor as a generator sees it, in world space. One that cannot be moved in this step, be it
/// static, kinematic or asleep, has no inverse mass.
///
/// A force holds for a whole step, so it is found for the middle of the step: with the drift before and after, that is
/// the leapfrog rule, which keeps the energy. Found for the start, it would pump every spring.
struct Recipient {
  std::int32_t body = none;
  std::int32_t particle = none;
  RigidTransform pose;  ///< Of the principal axes, in the middle of the step.
  Vec3 linear_velocity;
  Vec3 angular_velocity;
  float inverse_mass = 0;
  Mat3 inverse_inertia = diagonal({});
  Vec3 gravity;  ///< The acceleration that it has with no load.
  Vec3 arm;      ///< From the centre of mass to the point where the generator acts.

  Vec3 point() const { return pose.position + arm; }
  Vec3 point_velocity() const { return linear_velocity + cross(angular_velocity, arm); }
  Wrench at_point(Vec3 force) const { return {force, cross(arm, force)}; }

  Vec3 point_acceleration(const Wrench& load) const {
    return gravity + load.force * inverse_mass + cross(inverse_inertia * load.torque, arm);
  }

  /// The acceleration of the point for a unit of force there along each axis.
  Mat3 mobility() const { return Mat3{} * inverse_mass - cross_matrix(arm) * inverse_inertia * cross_matrix(arm); }

  /// The same along one direction.
  float mobility(Vec3 direction) const {
    const Vec3 lever = cross(arm, direction);
    return inverse_mass + dot(lever, inverse_inertia * lever);
  }

  /// No direction has more than this.
  float greatest_mobility() const {
    if (arm == Vec3{}) return inverse_mass;
    return mobility(x_axis) + mobility(y_axis) + mobility(z_axis) - 2 * inverse_mass;
  }
};

/// Reads and loads the bodies and particles of a world, for one step. Threads may work on different ones at once.
class Recipients {
 public:
  Recipients(Bodies& bodies, ParticleStore& particles, Vec3 gravity, int substeps, float dt);

  Recipient of_body(std::int32_t body, bool is_off_center = false) const;
  Recipient of_particle(std::int32_t particle) const;
  /// `target` must be live, and not everything.
  Recipient of(const ForceTarget& target) const;

  /// What has been applied to it so far, by the game and by generators.
  Wrench load(const Recipient& recipient) const;
  /// Does nothing to what cannot be moved.
  void add(const Recipient& recipient, const Wrench& wrench) const;

 private:
  Bodies& bodies_;
  ParticleStore& particles_;
  Vec3 gravity_;
  float lead_;  ///< How far ahead the place lies for which a force is found, in seconds.
};

}  // namespace sinew
