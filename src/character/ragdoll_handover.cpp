#include "character/ragdoll_handover.hpp"

namespace sinew {
namespace {

/// In seconds: how long a part takes to coast to a stop, at most.
constexpr float coasting_time = 0.2F;

RigidTransform gap_between(const RigidTransform& part, const RigidTransform& animation) {
  return {part.position - animation.position, normalize(part.rotation * inverse(animation.rotation))};
}

/// Most turns within a tick are small, and for those four terms of the arctangent's series are exact to a float.
Vec3 rotation_vector_of(Quat turn) {
  const float tangent_squared = length_squared(xyz(turn)) / square(turn.w);
  if (!(tangent_squared < 0.025F)) return to_rotation_vector(turn);
  const float series = 1 - tangent_squared * (1.F / 3 - tangent_squared * (1.F / 5 - tangent_squared * (1.F / 7)));
  return xyz(turn) * (2 * series / turn.w);
}

}  // namespace

Screw difference(const RigidTransform& to, const RigidTransform& from) {
  return {to.position - from.position,
          to.rotation == from.rotation ? Vec3{} : rotation_vector_of(to.rotation * inverse(from.rotation))};
}

RigidTransform shifted(const RigidTransform& place, const Screw& velocity, float seconds) {
  return {place.position + velocity.linear * seconds, integrate(place.rotation, velocity.angular, seconds)};
}

Screw rotate(Quat rotation, const Screw& screw) {
  return {rotate(rotation, screw.linear), rotate(rotation, screw.angular)};
}

Screw Stride::velocity(float dt) const {
  const Screw step = difference(now, before);
  return {step.linear / dt, step.angular / dt};
}

Stride Stride::seen_from(const Stride& space) const {
  return {inverse(space.before) * before, inverse(space.now) * now};
}

Handover Handover::closing_gap(const Stride& part, const Stride& animation, float dt, float seconds) {
  const Stride gap{gap_between(part.before, animation.before), gap_between(part.now, animation.now)};
  return {{seconds}, 0, gap.now, gap.velocity(dt)};
}

Handover Handover::fading_in(const Stride& part, float dt, float seconds) {
  const RigidTransform start{part.now.position, normalize(part.now.rotation)};
  return {{seconds}, 1, start, part.velocity(dt), start.rotation};
}

RigidTransform Handover::advance(const RigidTransform& animation, float dt) {
  clock = clock.after(dt);
  if (clock.is_over()) return animation;
  const float share = clock.eased();
  if (is_fade == 0) {
    const RigidTransform gap = shifted(start, velocity, clock.elapsed * square(1 - clock.fraction()));
    return {animation.position + gap.position * (1 - share), slerp(gap.rotation, {}, share) * animation.rotation};
  }
  const float span = min(coasting_time, clock.seconds), left = max(1 - clock.elapsed / span, 0);
  const RigidTransform coasted = shifted(start, velocity, span * (1 - left * left * left) / 3);
  heading = normalize(dot(heading, animation.rotation) < 0 ? -animation.rotation : animation.rotation);
  return {lerp(coasted.position, animation.position, share),
          to_quat(lerp(to_vec4(coasted.rotation), to_vec4(heading), share))};
}

void Handover::carry(const RigidTransform& jump) {
  const Quat turn = jump.rotation;
  start =
      is_fade != 0 ? jump * start : RigidTransform{rotate(turn, start.position), turn * start.rotation * inverse(turn)};
  velocity = rotate(turn, velocity);
  heading = turn * heading;
}

}  // namespace sinew
