#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sinew/anim/pose.hpp"
#include "sinew/core/result.hpp"

namespace sinew {

struct SkeletonJointDef {
  std::string name;  ///< Not empty, and unique in the skeleton: clips from other files find the joint by it.
  int parent = -1;   ///< An earlier joint, or -1 for a root.
  Transform rest;    ///< Relative to the parent: where the joint is when nothing animates it.
  /// Relative to the parent: where it was when the mesh was bound to it. The rest transform if not given.
  std::optional<Transform> bind;
};

/// The weight of one morph target, which clips animate as they do joints.
struct MorphDef {
  std::string name;  ///< Not empty, and unique among the skeleton's morphs.
  float rest_weight = 0;
};

struct SkeletonDef {
  std::string name;  ///< For messages; usually the source file's name.
  std::vector<SkeletonJointDef> joints;
  std::vector<MorphDef> morphs;
};

/// All that can be animated in a model: a forest of named joints, and named morph weights. Immutable and shared.
class Skeleton {
 public:
  static constexpr int max_joints = 16384;
  static constexpr int max_depth = 4096;
  static constexpr int max_morphs = 1 << 20;

  /// Rotations that are off unit length are normalised. An empty skeleton is valid.
  static Result<std::shared_ptr<const Skeleton>> create(SkeletonDef def);

  const std::string& name() const { return name_; }

  int joint_count() const { return static_cast<int>(parents_.size()); }
  /// Each joint's parent, which comes before it, or -1.
  std::span<const std::int16_t> parents() const { return parents_; }
  std::span<const std::string> joint_names() const { return joint_names_; }
  std::optional<int> find_joint(std::string_view name) const;

  int morph_count() const { return static_cast<int>(morph_names_.size()); }
  std::span<const std::string> morph_names() const { return morph_names_; }
  std::optional<int> find_morph(std::string_view name) const;

  const Pose& rest_pose() const { return rest_pose_; }
  /// Files are often saved in mid-motion, so fit ragdolls and retarget with this one.
  const Pose& bind_pose() const { return bind_pose_; }

  /// Of everything but name(). Skeletons with one hash are interchangeable.
  std::uint64_t content_hash() const { return content_hash_; }

 private:
  Skeleton() = default;

  std::vector<std::int16_t> parents_;
  Pose rest_pose_;
  Pose bind_pose_;
  std::uint64_t content_hash_ = 0;
  std::string name_;
  std::vector<std::string> joint_names_;
  std::vector<std::string> morph_names_;
  std::vector<int> joints_by_name_;
  std::vector<int> morphs_by_name_;
};

}  // namespace sinew
