#include "sinew/anim/root_motion.hpp"

#include "anim/checks.hpp"
#include "anim/root_path.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "sinew/anim/kernels.hpp"

namespace sinew {
namespace {

Result<void> check_source(const BoundClip& clip, const RootMotionDef& def) {
  if (!clip.skeleton()) return make_error(ErrorCode::invalid_argument, "the clip has been moved from");
  return check_root_motion(def, *clip.skeleton());
}

}  // namespace

RootMotion followed_by(const RootMotion& first, const RootMotion& second) {
  const StandardFloatMode mode;
  return {first.translation + rotate(to_quat(AxisAngle{y_axis, first.yaw}), second.translation),
          wrap_angle(first.yaw + second.yaw)};
}

RootMotion lerp(const RootMotion& from, const RootMotion& to, float fraction) {
  if (fraction >= 1) return to;
  const StandardFloatMode mode;
  return {lerp(from.translation, to.translation, fraction),
          wrap_angle(from.yaw + wrap_angle(to.yaw - from.yaw) * fraction)};
}

Transform moved_by(const Transform& placement, const RootMotion& motion) {
  const StandardFloatMode mode;
  const float mirroring = placement.scale.x * placement.scale.z < 0 ? -1.0F : 1.0F;
  return {transform_point(placement, motion.translation),
          normalize(placement.rotation * to_quat(AxisAngle{y_axis, motion.yaw * mirroring})), placement.scale};
}

Result<RootMotion> root_motion(const BoundClip& clip, const ClipSweep& sweep, const RootMotionDef& def) {
  SINEW_TRY(check_source(clip, def));
  if (!(sweep.from >= 0 && sweep.to >= 0) || sweep.laps < 0) {
    return make_error(ErrorCode::invalid_argument, "the times and the laps of a sweep must be numbers from zero up");
  }
  if (def.joint < 0) return RootMotion{};
  const StandardFloatMode mode;
  return RootPath(clip, def).travel(sweep);
}

Result<void> sample_in_place(const BoundClip& clip, float time, const RootMotionDef& def, Pose& pose,
                             const Blend& blend) {
  SINEW_TRY(check_source(clip, def));
  if (def.joint < 0) return sample(clip, time, pose, blend);
  SINEW_TRY(check_finite(time, "the time"));
  SINEW_TRY(check_pose_fits(pose, *clip.skeleton()));
  SINEW_TRY(check_blend(blend, pose));
  const StandardFloatMode mode;
  RootPath(clip, def).sample_in_place(max(time, 0), pose, blend);
  return {};
}

}  // namespace sinew
