#include "anim/root_path.hpp"

#include "anim/joint_sampling.hpp"
#include "anim/playhead_access.hpp"
#include "anim/pose_kernels.hpp"
#include "core/errors.hpp"

namespace sinew {
namespace {

Vec3 yawed(Vec3 vector, float yaw) { return yaw == 0 ? vector : rotate(to_quat(AxisAngle{y_axis, yaw}), vector); }

// By squaring, so that any number of laps is quick.
RootMotion repeated(RootMotion motion, int count) {
  RootMotion total;
  for (; count > 0; count /= 2) {
    if (count % 2 != 0) total = followed_by(total, motion);
    motion = followed_by(motion, motion);
  }
  return total;
}

}  // namespace

Result<void> check_root_motion(const RootMotionDef& def, const Skeleton& skeleton) {
  if (def.joint >= -1 && def.joint < skeleton.joint_count()) return {};
  return make_error(ErrorCode::invalid_argument, "root motion is to come from joint ", def.joint,
                    ", but the skeleton has ", skeleton.joint_count(), " joints");
}

RootPath::RootPath(const BoundClip& clip, const RootMotionDef& def) : clip_(clip), def_(def) {
  const Mat3x4 start = model_matrix(def.joint, 0);
  start_ = def.yaw ? to_rigid_transform(start) : RigidTransform{translation_of(start)};
}

Mat3x4 RootPath::model_matrix(int joint, float time) const {
  Mat3x4 matrix;
  for (; joint >= 0; joint = clip_.skeleton()->parents()[joint]) {
    matrix = to_mat3x4(sample_joint(clip_, joint, time)) * matrix;
  }
  return matrix;
}

RootMotion RootPath::place_of(const Mat3x4& joint) const {
  float yaw = 0;
  if (def_.yaw) {
    const Quat turn = to_rigid_transform(joint).rotation * inverse(start_.rotation);
    yaw = turn.w < 0 ? 2 * atan2(-turn.y, -turn.w) : 2 * atan2(turn.y, turn.w);  // Its twist about +Y.
  }
  const Vec3 shift = translation_of(joint) - yawed(start_.position, yaw);
  return {{def_.x ? shift.x : 0, def_.y ? shift.y : 0, def_.z ? shift.z : 0}, yaw};
}

RootMotion RootPath::travel_in_lap(const ClipSweep& sweep, int lap) const {
  const SweepLeg leg = leg_of(sweep, lap, clip_.clip()->duration());
  if (leg.from == leg.to) return {};
  const RootMotion from = place_of(model_matrix(def_.joint, static_cast<float>(leg.from)));
  const RootMotion to = place_of(model_matrix(def_.joint, static_cast<float>(leg.to)));
  return {yawed(to.translation - from.translation, -from.yaw), wrap_angle(to.yaw - from.yaw)};
}

RootMotion RootPath::travel(const ClipSweep& sweep) const {
  RootMotion total = travel_in_lap(sweep, 0);
  if (sweep.laps == 0) return total;
  // There and back again is no travel.
  const int whole_laps = sweep.mode == PlayMode::ping_pong ? (sweep.laps - 1) % 2 : sweep.laps - 1;
  if (whole_laps > 0) total = followed_by(total, repeated(travel_in_lap(sweep, 1), whole_laps));
  return followed_by(total, travel_in_lap(sweep, sweep.laps));
}

void RootPath::sample_in_place(float time, Pose& pose, const Blend& blend) const {
  const Transform below = pose.joint(def_.joint);
  kernel::sample({&BoundClipAccess::data(clip_), BoundClipAccess::map(clip_), time, &pose, blend});
  const float weight = blend.joint_weight(def_.joint);
  if (weight <= 0) return;

  Transform local = sample_joint(clip_, def_.joint, time);
  const Mat3x4 parent = model_matrix(clip_.skeleton()->parents()[def_.joint], time);
  const Mat3x4 model = parent * to_mat3x4(local);
  const RootMotion place = place_of(model);
  if (place.yaw == 0 && place.translation == Vec3{}) return;

  const Mat3 to_parent = inverse(to_mat3(parent));
  const Vec3 position = translation_of(model);
  Transform result = pose.joint(def_.joint);
  local.translation = local.translation + to_parent * (yawed(position - place.translation, -place.yaw) - position);
  result.translation = weight >= 1 ? local.translation : lerp(below.translation, local.translation, weight);
  if (place.yaw != 0) {
    const float mirroring = determinant(to_mat3(parent)) < 0 ? -1.0F : 1.0F;
    local.rotation = to_quat(AxisAngle{normalize(to_parent * y_axis, y_axis), -place.yaw * mirroring}) * local.rotation;
    result.rotation = nlerp(below.rotation, local.rotation, weight);
  }
  pose.set_joint(def_.joint, result);
}

}  // namespace sinew
