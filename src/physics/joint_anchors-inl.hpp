// What every joint kernel does with its anchors. Include this after <hwy/foreach_target.h>.
#if defined(SINEW_PHYSICS_JOINT_ANCHORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_PHYSICS_JOINT_ANCHORS_INL
#undef SINEW_PHYSICS_JOINT_ANCHORS_INL
#else
#define SINEW_PHYSICS_JOINT_ANCHORS_INL
#endif

#include "physics/body_rows-inl.hpp"
#include "physics/joint_blocks.hpp"
#include "physics/substep.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

/// The anchors as the bodies stand in a substep.
struct WideAnchors {
  WideVec3 arm_a, arm_b;
  WideVec3 gap;  ///< From A's anchor to B's.
};

/// Notes where the step starts, and returns the anchors there.
HWY_INLINE WideAnchors begin_anchors(JointAnchors& anchors, const BlockHead& head, int lane, const PoseRow* poses) {
  const std::int32_t *bodies_a = head.body_a + lane, *bodies_b = head.body_b + lane;
  const WideVec3 arm_a = rotate(gather(poses, bodies_a, &PoseRow::rotation), load(anchors.local_arm_a, lane));
  const WideVec3 arm_b = rotate(gather(poses, bodies_b, &PoseRow::rotation), load(anchors.local_arm_b, lane));
  const WideVec3 offset =
      xyz(gather(poses, bodies_b, &PoseRow::center)) - xyz(gather(poses, bodies_a, &PoseRow::center));
  const WideVec3 gap = offset + (arm_b - arm_a);
  store(gap, anchors.start_gap, lane);
  store(arm_a, anchors.start_arm_a, lane);
  store(arm_b, anchors.start_arm_b, lane);
  store(splat(Vec3{}), anchors.total_impulse, lane);
  store(splat(0), anchors.total_time + lane);
  return {arm_a, arm_b, gap};
}

/// `shift` is how much further B has moved than A since the step began.
HWY_INLINE WideAnchors follow_anchors(JointAnchors& anchors, int lane, const WideQuat& turn_a, const WideQuat& turn_b,
                                      const WideVec3& shift) {
  const WideVec3 start_a = load(anchors.start_arm_a, lane), start_b = load(anchors.start_arm_b, lane);
  const WideVec3 arm_a = rotate(turn_a, start_a), arm_b = rotate(turn_b, start_b);
  const WideVec3 gap = (load(anchors.start_gap, lane) + ((arm_b - start_b) - (arm_a - start_a))) + shift;
  store(gap, anchors.gap, lane);
  return {arm_a, arm_b, gap};
}

/// A joint that JointTrees solves in every pass keeps all of its impulse, since the tree makes it as stiff as it can
/// be.
HWY_INLINE WideFloat leak_of(const JointAnchors& anchors, int lane, Softness softness) {
  return hn::IfThenZeroElse(load(anchors.is_in_tree + lane) > splat(0), splat(softness.leak));
}

/// Adds a pass's impulse to the step's total. Relaxing amends the last substep, and is none of its own.
HWY_INLINE void add_to_total(FloatLanes (&total)[3], int lane, Pass pass, const WideVec3& before,
                             const WideVec3& after) {
  store(load(total, lane) + (pass == Pass::solve ? after : after - before), total, lane);
}

HWY_INLINE void keep_impulse(JointAnchors& anchors, int lane, Pass pass, const WideVec3& impulse, float duration) {
  add_to_total(anchors.total_impulse, lane, pass, load(anchors.impulse, lane), impulse);
  if (pass == Pass::solve) store(load(anchors.total_time + lane) + splat(duration), anchors.total_time + lane);
  store(impulse, anchors.impulse, lane);
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
