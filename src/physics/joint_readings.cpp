// What joints tell of themselves.
#include "physics/joints.hpp"
#include "sinew/physics/debug_draw.hpp"

namespace sinew {
namespace {

/// In metres.
constexpr float drawn_size = 0.15F;
constexpr int drawn_segments = 24;

/// Draws `point_at` from 0 to 1.
template <class Curve>
void draw_limit(DebugDraw& drawer, const RigidTransform& frame, const Curve& point_at) {
  for (int i = 0; i < drawn_segments; ++i) {
    drawer.line(transform_point(frame, point_at(static_cast<float>(i) / drawn_segments)),
                transform_point(frame, point_at(static_cast<float>(i + 1) / drawn_segments)), DebugItem::joint_limit);
  }
}

/// A line for each limited slide, and an arc for each limited angle or else the rim of the cone.
void draw_limits(const JointPlan& plan, const RigidTransform& frame, DebugDraw& drawer) {
  const bool is_round = (plan.features & round_swing) != 0;
  for (int axis = 0; axis < (is_round ? swing_y_axis : joint_axis_count); ++axis) {
    const JointLimit limit = plan.axes[axis].limit;
    if (limit.low <= -no_limit || limit.high >= no_limit || limit.low == limit.high) continue;
    const Vec3 along = Mat3{}.columns[axis % 3], pointer = (axis == twist_axis ? y_axis : x_axis) * drawn_size;
    draw_limit(drawer, frame, [&](float fraction) {
      const Vec3 moved = along * lerp(limit.low, limit.high, fraction);
      return axis < twist_axis ? moved : rotate(from_rotation_vector(moved), pointer);
    });
  }
  if (!is_round) return;
  draw_limit(drawer, frame, [&](float fraction) {
    const auto reach = [](JointLimit limit, float share) { return share * (share < 0 ? -limit.low : limit.high); };
    const SinCos around = sin_cos(2 * pi * fraction);
    const Vec3 swing{0, reach(plan.axes[swing_y_axis].limit, around.cos),
                     reach(plan.axes[swing_z_axis].limit, around.sin)};
    return rotate(from_rotation_vector(swing), x_axis * drawn_size);
  });
}

Vec3 mean(const FloatLanes (&total)[3], const JointAnchors& anchors, int lane) {
  return anchors.total_time[lane] > 0 ? get_lane(total, lane) / anchors.total_time[lane] : Vec3{};
}

/// A joint's frame, from its body's centre of mass but along the world's axes.
RigidTransform from_center(const Bodies& bodies, std::int32_t body, const RigidTransform& frame) {
  return RigidTransform{{}, bodies.pose(body).rotation} * (inverse(bodies[body].mass_frame) * frame);
}

}  // namespace

RigidTransform Joints::relative_transform(const Joint& joint) const {
  RigidTransform b = from_center(bodies_, joint.body_b, joint.frames.on_b);
  b.position += bodies_.pose(joint.body_b).position - bodies_.pose(joint.body_a).position;
  const RigidTransform a = from_center(bodies_, joint.body_a, joint.frames.on_a);
  return {rotate(inverse(a.rotation), b.position - a.position), inverse(a.rotation) * b.rotation};
}

float Joints::twist_reference_of(const Joint& joint) const {
  if (is_in_ball_layout(joint)) return 0;
  const auto [block, lane] = graph_.joint_lane<GeneralJointBlock>(joint.link);
  return block.twist_reference[lane];
}

std::vector<JointId> Joints::of(std::int32_t body) const {
  std::vector<JointId> found;
  graph_.for_each_link(body, [&](std::int32_t link) {
    if (graph_[link].joint != none) found.push_back(joints_.id_at(graph_[link].joint));
  });
  return found;
}

JointState Joints::state(std::int32_t joint) const {
  const Joint& entry = joints_[joint];
  const RigidTransform transform = relative_transform(entry), a = from_center(bodies_, entry.body_a, entry.frames.on_a);
  const Vec3 arm_a = transform_point(a, transform.position);
  const Vec3 arm_b = from_center(bodies_, entry.body_b, entry.frames.on_b).position;
  const VelocityRow &of_a = bodies_.rows().velocities[entry.body_a], &of_b = bodies_.rows().velocities[entry.body_b];
  const Vec3 slide = xyz(of_b.linear - of_a.linear) + cross(xyz(of_b.angular), arm_b) - cross(xyz(of_a.angular), arm_a);
  return {transform, joint_angles(transform.rotation, twist_reference_of(entry)), rotate(inverse(a.rotation), slide),
          rotate(inverse(a.rotation), xyz(of_b.angular - of_a.angular))};
}

JointReaction Joints::reaction(std::int32_t joint) const {
  const Joint& entry = joints_[joint];
  if (is_in_ball_layout(entry)) {
    const auto [block, lane] = graph_.joint_lane<BallJointBlock>(entry.link);
    return {mean(block.anchors.total_impulse, block.anchors, lane), {}};
  }
  const auto [block, lane] = graph_.joint_lane<GeneralJointBlock>(entry.link);
  return {mean(block.anchors.total_impulse, block.anchors, lane),
          mean(block.total_angular_impulse, block.anchors, lane)};
}

void Joints::draw(DebugDraw& drawer) const {
  const Aabb region = drawer.region();
  for (std::uint32_t index = 0; index < joints_.slot_count(); ++index) {
    if (!joints_.is_live(index)) continue;
    const Joint& joint = joints_[index];
    const RigidTransform a = bodies_.transform(joint.body_a) * joint.frames.on_a;
    const RigidTransform b = bodies_.transform(joint.body_b) * joint.frames.on_b;
    if (!overlaps(Aabb{min(a.position, b.position), max(a.position, b.position)}, region)) continue;
    const bool is_distance = joint.kind.get_if<DistanceJoint>() != nullptr;
    if (drawer.wants(DebugItem::joint)) {
      drawer.point(b.position, DebugItem::joint);
      drawer.line(a.position, b.position, DebugItem::joint);
      for (const Vec3 axis : {x_axis, y_axis}) {
        if (!is_distance) drawer.line(b.position, transform_point(b, axis * drawn_size), DebugItem::joint);
      }
    }
    if (drawer.wants(DebugItem::joint_limit) && !is_distance) draw_limits(plan_of(joint.kind.unpacked(), 0), a, drawer);
  }
}

}  // namespace sinew
