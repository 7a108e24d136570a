#include "physics/joint_holds.hpp"

#include <algorithm>

#include "physics/limits.hpp"

namespace sinew {
namespace {

constexpr float visible_gap = 0.001F, visible_angle = 0.02F;

/// In rad/s. A tree that is solved only for a blow is not relaxed, so its limbs keep the speed that steering gave them.
constexpr float max_settling_spin = 0.2F;

/// From A's anchor to B's.
Vec3 anchor_gap(const Pivot& pivot, const BodyRows& rows) {
  const Vec3 moved_a = pivot.arm_a() - get_lane(pivot.anchors->start_arm_a, pivot.lane);
  const Vec3 moved_b = pivot.arm_b() - get_lane(pivot.anchors->start_arm_b, pivot.lane);
  const Vec3 shift = xyz(rows.solver[pivot.body_b()].shift - rows.solver[pivot.body_a()].shift);
  return (get_lane(pivot.anchors->start_gap, pivot.lane) + (moved_b - moved_a)) + shift;
}

/// An angle that is locked or limited.
struct HeldAngle {
  Vec3 direction;
  float room_below, room_above;
  float impulse;
  float* stop;
};

template <class Visit>
void for_each_held_angle(const Pivot& pivot, const Visit& visit) {
  if (pivot.general == nullptr) return;
  GeneralJointBlock& block = *pivot.general;
  const int lane = pivot.lane;
  const auto has = [&](std::int32_t feature) { return (block.features[lane] & feature) != 0; };
  const auto gradient = [&](int angle) { return get_lane(block.angle_gradients[angle % 3], lane); };

  for (int angle = 0; angle < 3; ++angle) {
    JointAxisLanes& axis = block.axes[twist_axis + angle];
    const float room = block.angles[angle][lane] - axis.low[lane];
    if (has(locked_axis << (twist_axis + angle))) {
      // The gradients are not at right angles, so an angle's part of the impulse lies along the dual basis.
      const Vec3 dual = cross(gradient(angle + 1), gradient(angle + 2));
      const float volume = dot(dual, gradient(angle));
      const float impulse = abs(volume) > 1e-6F ? dot(dual, get_lane(block.angular_impulse, lane)) / volume : 0;
      visit(HeldAngle{gradient(angle), room, -room, impulse, nullptr});
    } else if (has(limited_axis << (twist_axis + angle))) {
      float& stop = axis.limit_impulse[lane];
      visit(HeldAngle{gradient(angle), room, axis.high[lane] - block.angles[angle][lane], stop, &stop});
    }
  }
  if (has(round_swing)) {
    const Vec3 inward = gradient(1) * block.cone_inward[0][lane] + gradient(2) * block.cone_inward[1][lane];
    float& stop = block.cone_impulse[lane];
    visit(HeldAngle{inward, block.cone_room[lane], far_stop, stop, &stop});
  }
}

}  // namespace

void read_holds(const Pivot& pivot, const BodyRows& rows, Pass pass, const Substep& substep, JointHolds& joint) {
  const float rate = pass == Pass::relax ? 0 : substep.joint.bias_rate;
  const Vec3 closing = anchor_gap(pivot, rows) * -rate, impulse = get_lane(pivot.anchors->impulse, pivot.lane);
  const Vec3 pull = closing * (max_pull_speed / max(length(closing), max_pull_speed));
  joint.holds[0] = {x_axis, pull.x, pull.x, impulse.x};
  joint.holds[1] = {y_axis, pull.y, pull.y, impulse.y};
  joint.holds[2] = {z_axis, pull.z, pull.z, impulse.z};
  joint.count = JointHolds::anchor_count;

  const float max_spin = pass == Pass::settle ? max_settling_spin : max_return_spin;
  const auto fastest_into = [&](float room) {
    return room > 0 ? room / substep.duration : max(room * rate, -max_spin);
  };
  for_each_held_angle(pivot, [&](const HeldAngle& angle) {
    const float turn = std::clamp(angle.room_above * rate, -max_spin, max_spin);
    const bool is_lock = angle.stop == nullptr;
    joint.holds[joint.count++] = {angle.direction, is_lock ? turn : -fastest_into(angle.room_below),
                                  is_lock ? turn : fastest_into(angle.room_above), angle.impulse, angle.stop};
  });
}

void add_impulse(const Pivot& pivot, JointHolds& joint, int index, float change) {
  Hold& hold = joint.holds[index];
  hold.impulse += change;
  if (index < JointHolds::anchor_count) {
    pivot.anchors->impulse[index][pivot.lane] += change;
    pivot.anchors->total_impulse[index][pivot.lane] += change;
    return;
  }
  if (hold.stop != nullptr) *hold.stop = hold.impulse;
  for (auto* kept : {&pivot.general->angular_impulse, &pivot.general->total_angular_impulse}) {
    set_lane(*kept, pivot.lane, get_lane(*kept, pivot.lane) + hold.direction * change);
  }
}

bool is_giving_way(const Pivot& pivot, const BodyRows& rows, float duration) {
  const VelocityRow &a = rows.velocities[pivot.body_a()], &b = rows.velocities[pivot.body_b()];
  const Vec3 parting =
      xyz(b.linear - a.linear) + (cross(xyz(b.angular), pivot.arm_b()) - cross(xyz(a.angular), pivot.arm_a()));
  bool gives_way = length_squared(anchor_gap(pivot, rows) + parting * duration) > square(visible_gap);
  for_each_held_angle(pivot, [&](const HeldAngle& angle) {
    const float turn = dot(angle.direction, xyz(b.angular - a.angular)) * duration;
    gives_way = gives_way || min(angle.room_below + turn, angle.room_above - turn) < -visible_angle;
  });
  return gives_way;
}

}  // namespace sinew
