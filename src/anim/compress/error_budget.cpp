#include "anim/compress/error_budget.hpp"

#include <limits>

#include "anim/pose_kernels.hpp"

namespace sinew {
namespace {

constexpr float standard_rig_size = 1.8F;
constexpr float standard_probe_distance = 0.03F;
constexpr float probed_share_of_reach = 1.0F / 3;
constexpr float huge = 1e18F;

float measure_rig(const CompressionDef& def, std::span<const Mat3x4> rest) {
  if (def.rig_size > 0) return def.rig_size;
  Vec3 low{huge, huge, huge}, high = -low;
  for (const Mat3x4& joint : rest) {
    low = min(low, translation_of(joint));
    high = max(high, translation_of(joint));
  }
  float size = max_component(high - low);
  for (const float reach : def.joint_reach) size = max(size, reach);
  return size > 0 && size < huge ? size : standard_rig_size;
}

}  // namespace

ErrorBudget::ErrorBudget(const ClipDef& def, std::span<const Curve> curves) {
  const Skeleton& skeleton = *def.skeleton;
  std::vector<Mat3x4> rest(skeleton.joint_count());
  kernel::local_to_model(skeleton, skeleton.rest_pose(), rest.data());
  rig_size_ = measure_rig(def.compression, rest);
  bound_ = def.compression.max_error * (rig_size_ / standard_rig_size);

  measure_extremes(skeleton, curves);
  place_probes(def.compression, rest);
  for (int index = skeleton.joint_count() - 1; index >= 0; --index) {
    const int parent = skeleton.parents()[index];
    const Leverage& joint = joints_[index];
    if (parent < 0) continue;
    joints_[parent].reach = clamp(joint.longest_offset + joint.scale * joint.reach, joints_[parent].reach, huge);
  }
}

void ErrorBudget::measure_extremes(const Skeleton& skeleton, std::span<const Curve> curves) {
  for (int index = 0; index < skeleton.joint_count(); ++index) {
    const Transform rest = skeleton.rest_pose().joint(index);
    joints_.push_back({.scale = max_component(abs(rest.scale)), .longest_offset = length(rest.translation)});
  }
  for (const Curve& curve : curves) {
    for (const Vec4 key : curve.landmarks()) {
      if (curve.property() == ChannelProperty::scale) {
        joints_[curve.target()].scale = max(joints_[curve.target()].scale, max_component(abs(xyz(key))));
      } else if (curve.property() == ChannelProperty::translation) {
        joints_[curve.target()].longest_offset = max(joints_[curve.target()].longest_offset, length(key));
      }
    }
  }
  for (int index = 0; index < skeleton.joint_count(); ++index) {
    const int parent = skeleton.parents()[index];
    if (parent >= 0) joints_[index].parent_scale = min(joints_[parent].parent_scale * joints_[parent].scale, huge);
  }
}

void ErrorBudget::place_probes(const CompressionDef& def, std::span<const Mat3x4> rest) {
  const float near = standard_probe_distance * (rig_size_ / standard_rig_size);
  for (std::size_t index = 0; index < rest.size(); ++index) {
    Leverage& joint = joints_[index];
    const float largest_scale = max(joint.parent_scale * joint.scale, 1 / huge);
    Vec3 per_model_unit;
    for (int axis = 0; axis < 3; ++axis) {
      // A joint that is scaled away at rest is measured at its largest instead.
      const float rest_scale = length(to_mat3(rest[index]).columns[axis]);
      per_model_unit[axis] = 1 / (rest_scale > largest_scale * 1e-3F ? rest_scale : largest_scale);
    }
    const float far = def.joint_reach.empty() ? near : max(near, def.joint_reach[index] * probed_share_of_reach);
    probes_.push_back(per_model_unit * near);
    wide_probes_.push_back(per_model_unit * far);
    joint.reach = min(max_component(wide_probes_.back()), huge);
  }
}

float ErrorBudget::standardize(float displacement) const { return displacement * (standard_rig_size / rig_size_); }

float ErrorBudget::lever(const Curve& curve) const {
  if (curve.property() == ChannelProperty::morph_weight) return 0;
  const Leverage& joint = joints_[curve.target()];
  if (curve.property() == ChannelProperty::translation) return joint.parent_scale;
  return min(joint.parent_scale * joint.reach * (curve.property() == ChannelProperty::scale ? 1 : joint.scale), huge);
}

float ErrorBudget::local_limit(const Curve& curve, Vec4 value) const {
  const float share_of_rig = bound_ / rig_size_;
  if (curve.property() == ChannelProperty::morph_weight) return share_of_rig / 2;
  if (curve.property() == ChannelProperty::scale) return 8 * share_of_rig * max(max_component(abs(xyz(value))), 1e-3F);
  return std::numeric_limits<float>::max();
}

}  // namespace sinew
