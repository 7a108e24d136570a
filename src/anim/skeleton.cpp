#include "sinew/anim/skeleton.hpp"

#include <algorithm>
#include <numeric>

#include "anim/noise.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "sinew/core/bytes.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {
namespace {

// A rotation that is already of unit length is kept to the bit, so a skeleton that is stored and made again is the
// same.
Result<Transform> checked_transform(Transform transform, const std::string& joint) {
  const float length_squared = dot(transform.rotation, transform.rotation);
  if (!is_finite(transform) || !is_finite(length_squared) || length_squared < 1e-12F) {
    return make_error(ErrorCode::invalid_argument, "joint \"", joint,
                      "\" has a transform that is not finite, or a rotation of zero length");
  }
  if (abs(length_squared - 1) > 1e-6F) transform.rotation = normalize(transform.rotation);
  Quat& q = transform.rotation;
  q = {without_noise(q.x), without_noise(q.y), without_noise(q.z), without_noise(q.w)};
  return transform;
}

Result<void> check_hierarchy(std::span<const SkeletonJointDef> joints) {
  if (joints.size() > Skeleton::max_joints) {
    return make_error(ErrorCode::limit_exceeded, "the skeleton has ", joints.size(), " joints; the limit is ",
                      Skeleton::max_joints);
  }
  std::vector<int> depths;
  for (const SkeletonJointDef& joint : joints) {
    if (joint.parent < -1 || joint.parent >= static_cast<int>(depths.size())) {
      return make_error(ErrorCode::invalid_argument, "joint \"", joint.name, "\" has parent ", joint.parent,
                        ", which is not an earlier joint");
    }
    depths.push_back(joint.parent < 0 ? 1 : depths[joint.parent] + 1);
    if (depths.back() > Skeleton::max_depth) {
      return make_error(ErrorCode::limit_exceeded, "joint \"", joint.name, "\" lies deeper than the limit of ",
                        Skeleton::max_depth, " levels");
    }
  }
  return {};
}

Result<std::vector<int>> index_by_name(std::span<const std::string> names, std::string_view kind) {
  std::vector<int> order(names.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](int a, int b) { return names[a] < names[b]; });
  for (std::size_t i = 0; i < order.size(); ++i) {
    const std::string& name = names[order[i]];
    if (name.empty()) return make_error(ErrorCode::invalid_argument, kind, " ", order[i], " has no name");
    if (i > 0 && name == names[order[i - 1]]) {
      return make_error(ErrorCode::invalid_argument, "more than one ", kind, " is named \"", name, "\"");
    }
  }
  return order;
}

std::optional<int> find_name(std::span<const std::string> names, std::span<const int> order, std::string_view name) {
  const auto found = std::partition_point(order.begin(), order.end(), [&](int i) { return names[i] < name; });
  if (found == order.end() || names[*found] != name) return std::nullopt;
  return *found;
}

std::uint64_t hash_content(const Skeleton& skeleton) {
  std::vector<std::byte> bytes;
  ByteWriter writer(bytes);
  writer.write_array(skeleton.parents());
  writer.write_array(skeleton.rest_pose().blocks());
  writer.write_array(skeleton.bind_pose().blocks());
  writer.write_array(skeleton.rest_pose().morph_weights());
  for (const std::string& name : skeleton.joint_names()) writer.write_string(name);
  for (const std::string& name : skeleton.morph_names()) writer.write_string(name);
  return hash_bytes(bytes);
}

}  // namespace

Result<std::shared_ptr<const Skeleton>> Skeleton::create(SkeletonDef def) {
  const StandardFloatMode mode;
  SINEW_TRY(check_hierarchy(def.joints));
  if (def.morphs.size() > max_morphs) {
    return make_error(ErrorCode::limit_exceeded, "the skeleton has ", def.morphs.size(), " morphs; the limit is ",
                      max_morphs);
  }

  Skeleton skeleton;
  skeleton.name_ = std::move(def.name);
  skeleton.rest_pose_ = Pose(static_cast<int>(def.joints.size()), static_cast<int>(def.morphs.size()));
  for (MorphDef& morph : def.morphs) {
    if (!is_finite(morph.rest_weight)) {
      return make_error(ErrorCode::invalid_argument, "morph \"", morph.name, "\" has a weight that is not finite");
    }
    skeleton.rest_pose_.morph_weights()[skeleton.morph_count()] = morph.rest_weight;
    skeleton.morph_names_.push_back(std::move(morph.name));
  }
  skeleton.bind_pose_ = skeleton.rest_pose_;
  for (SkeletonJointDef& joint : def.joints) {
    SINEW_ASSIGN(const Transform rest, checked_transform(joint.rest, joint.name));
    SINEW_ASSIGN(const Transform bind, checked_transform(joint.bind.value_or(joint.rest), joint.name));
    skeleton.rest_pose_.set_joint(skeleton.joint_count(), rest);
    skeleton.bind_pose_.set_joint(skeleton.joint_count(), bind);
    skeleton.joint_names_.push_back(std::move(joint.name));
    skeleton.parents_.push_back(static_cast<std::int16_t>(joint.parent));
  }
  SINEW_ASSIGN(skeleton.joints_by_name_, index_by_name(skeleton.joint_names_, "joint"));
  SINEW_ASSIGN(skeleton.morphs_by_name_, index_by_name(skeleton.morph_names_, "morph"));
  skeleton.content_hash_ = hash_content(skeleton);
  return std::make_shared<const Skeleton>(std::move(skeleton));
}

std::optional<int> Skeleton::find_joint(std::string_view name) const {
  return find_name(joint_names_, joints_by_name_, name);
}

std::optional<int> Skeleton::find_morph(std::string_view name) const {
  return find_name(morph_names_, morphs_by_name_, name);
}

}  // namespace sinew
