// Each bone's tail is a particle, and each is solved once, after its parent, which it does not pull back on. So lengths
// are exact and no setting is unstable. Damping is against the animation's velocity rather than the parent's, which
// would make each bone amplify the swing of the one above.
#include "character/spring_swing.hpp"

namespace sinew {
namespace {

constexpr float spring_substeps_a_second = 120;
constexpr float max_spring_substeps = 8;
constexpr float shortest_spring_bone = 1e-6F;
constexpr int max_spring_rounds = 4;

/// The nearest unit vector whose part along the unit vector `axis` is `cosine`.
Vec3 tilted_to(Vec3 direction, Vec3 axis, float cosine) {
  const Vec3 side = normalize(cross(cross(axis, direction), axis), perpendicular(axis));
  return normalize(axis * cosine + side * sqrt(max(1 - square(cosine), 0)));
}

Vec3 animated_velocity(const SpringInterval& interval, std::size_t bone) {
  return (interval.to.bones[bone].tail - interval.from.bones[bone].tail + interval.travel) / interval.dt;
}

/// A bone in the space of a solid.
struct BoneBySolid {
  const Convex& solid;
  Vec3 head, direction;
  float length;
  float tolerance;  ///< The depth that is let stand.

  /// Turns it until all from the share `start` of its length onwards is `gap` away. Returns whether it had to.
  bool clear(float start, float gap) {
    const std::optional<Separation> apart =
        separation_of_line(solid, head + direction * (start * length), head + direction * length, max(gap, 0));
    if (!apart || !(apart->distance < gap - tolerance)) return false;
    const float lever = clamp(dot(apart->on_b - head, direction), start * length, length);
    const float cosine = dot(direction, apart->normal) + (gap - apart->distance) / lever;
    direction = tilted_to(direction, apart->normal, min(cosine, 1));
    return true;
  }
};

}  // namespace

SpringSwing::SpringSwing(const SpringRig& rig, Allocator* allocator)
    : rig_(&rig),
      bones_(rig.bones.size(), allocator),
      hanging_(rig.bones.size(), allocator),
      solids_(rig.solids.size(), allocator) {}

float SpringSwing::attach(std::size_t bone, const BoneEnds& animated) {
  hanging_[bone] = {animated, animated.head};
  if (const int parent = rig_->bones[bone].parent; parent >= 0) {
    const Hanging& above = hanging_[parent];
    hanging_[bone].head = above.head + rotate(above.turn, animated.head - above.animated.head);
    hanging_[bone].turn = above.turn;
  }
  const float length = distance(animated.head, animated.tail);
  return length >= shortest_spring_bone ? length : 0;
}

void SpringSwing::turn(std::size_t bone, Vec3 direction, float length) {
  Hanging& hanging = hanging_[bone];
  bones_[bone].direction = length > 0 ? direction : Vec3{};
  bones_[bone].tail = hanging.head + direction * length;
  if (length == 0 || rig_->bones[bone].child_count == 0) return;
  const Vec3 carried = rotate(hanging.turn, hanging.animated.tail - hanging.animated.head);
  hanging.turn = rotation_between(carried, direction) * hanging.turn;
}

void SpringSwing::hang(const SpringFrame& frame) {
  for (std::size_t bone = 0; bone < bones_.size(); ++bone) {
    const BoneEnds& animated = frame.bones[bone];
    const float length = attach(bone, animated);
    turn(bone, normalize(bones_[bone].direction, normalize(animated.tail - animated.head)), length);
  }
}

void SpringSwing::launch(const SpringInterval& interval) {
  for (std::size_t bone = 0; bone < bones_.size(); ++bone) bones_[bone].velocity = animated_velocity(interval, bone);
}

void SpringSwing::advance(const SpringInterval& interval) {
  const float count = min(floor(interval.dt * spring_substeps_a_second + 0.99F), max_spring_substeps);
  const int substeps = count > 1 ? static_cast<int>(count) : 1;
  for (int done = 1; done <= substeps; ++done) {
    substep(interval, static_cast<float>(done) / static_cast<float>(substeps),
            interval.dt / static_cast<float>(substeps));
  }
}

void SpringSwing::substep(const SpringInterval& interval, float fraction, float dt) {
  for (std::size_t solid = 0; solid < solids_.size(); ++solid) {
    solids_[solid] = nlerp(interval.from.solids[solid], interval.to.solids[solid], fraction);
  }
  const Vec3 travel = interval.travel * (dt / interval.dt);
  for (std::size_t bone = 0; bone < bones_.size(); ++bone) {
    const SpringChainDef& chain = rig_->def.chains[rig_->bones[bone].chain];
    const BoneEnds &from = interval.from.bones[bone], &to = interval.to.bones[bone];
    const BoneEnds animated{lerp(from.head, to.head, fraction), lerp(from.tail, to.tail, fraction)};
    const float bone_length = attach(bone, animated);
    const Vec3 start = bones_[bone].tail - travel;

    Vec3 direction;
    if (bone_length > 0) {
      const Vec3 aim = (animated.tail - animated.head) / bone_length;
      const Vec3 pull = aim * chain.stiffness + interval.gravity * chain.gravity_scale;
      const float damping = 2 * chain.damping_ratio * sqrt(length(pull) / bone_length);
      const Vec3 push = pull + animated_velocity(interval, bone) * damping + interval.wind * chain.drag;
      const Vec3 velocity = (bones_[bone].velocity + push * dt) / (1 + (damping + chain.drag) * dt);
      direction = normalize(start + velocity * dt - hanging_[bone].head, aim);
      if (chain.max_angle < pi) {
        const float widest = cos(chain.max_angle);
        if (dot(direction, aim) < widest) direction = tilted_to(direction, aim, widest);
      }
      if (chain.collides) direction = keep_out(bone, direction, bone_length, interval.to.scale);
    }
    turn(bone, direction, bone_length);
    bones_[bone].velocity = (bones_[bone].tail - start) / dt;
  }
}

// A bone that starts inside a solid, as a tail does in the hips, is kept out by its far end alone.
Vec3 SpringSwing::keep_out(std::size_t bone, Vec3 direction, float length, float scale) const {
  const std::span<const SpringRig::Clearance> clearances = rig_->clearances_of(bone);
  const float radius = rig_->def.chains[rig_->bones[bone].chain].radius / abs(scale), span = length / abs(scale);
  const float sign = scale < 0 ? -1 : 1;
  bool has_turned = true;
  for (int round = 0; round < max_spring_rounds && has_turned; ++round) {
    has_turned = false;
    for (std::size_t index = 0; index < solids_.size(); ++index) {
      const SpringRig::Solid& solid = rig_->solids[index];
      const Vec3 head = (hanging_[bone].head - solids_[index].position) / scale;
      if (length_squared(head + direction * (sign * span / 2)) > square(solid.reach + radius + span / 2)) continue;

      const Quat inward = inverse(solids_[index].rotation);
      BoneBySolid local{solid.convex, rotate(inward, head), rotate(inward, direction * sign), span,
                        round == 0 ? 0 : 1e-4F * span};
      const bool by_whole =
          clearances[index].whole > 0 && local.clear(spring_neck, min(radius, clearances[index].whole));
      const bool by_tail = local.clear(1, min(radius, clearances[index].tail));
      if (!by_whole && !by_tail) continue;
      direction = normalize(rotate(solids_[index].rotation, local.direction * sign));
      has_turned = true;
    }
  }
  return direction;
}

}  // namespace sinew
