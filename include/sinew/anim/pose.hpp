#pragma once

#include <span>
#include <vector>

#include "sinew/core/allocator.hpp"
#include "sinew/math/transform.hpp"

namespace sinew {

/// The transforms of sixteen joints, one row for each component: joint j is column j % 16 of block j / 16.
struct alignas(64) PoseBlock {
  static constexpr int width = 16;

  float rotation[4][width];
  float translation[3][width];
  float scale[3][width];
};

/// Every joint's transform relative to its parent, and every morph weight.
class Pose {
 public:
  /// Identity transforms and zero weights.
  explicit Pose(int joint_count = 0, int morph_count = 0, Allocator* allocator = nullptr);
  /// A copy of `other`, usually a skeleton's rest pose, in the given memory.
  Pose(const Pose& other, Allocator* allocator);

  Pose(const Pose& other) = default;
  Pose& operator=(const Pose& other) = default;
  /// A pose that has been moved from is empty.
  Pose(Pose&& other) noexcept;
  Pose& operator=(Pose&& other) noexcept;

  int joint_count() const { return joint_count_; }

  /// `index` must be below joint_count().
  Transform joint(int index) const;
  void set_joint(int index, const Transform& transform);

  /// The joints as vector code wants them. Columns past the last joint hold the identity; leave them so.
  std::span<PoseBlock> blocks() { return blocks_; }
  std::span<const PoseBlock> blocks() const { return blocks_; }

  std::span<float> morph_weights() { return morph_weights_; }
  std::span<const float> morph_weights() const { return morph_weights_; }

 private:
  std::pmr::vector<PoseBlock> blocks_;
  std::pmr::vector<float> morph_weights_;
  int joint_count_ = 0;
};

/// How strongly something is written over a pose: 0 keeps what is there, 1 replaces it.
struct Blend {
  float weight = 1;
  /// A further factor in [0, 1] for each joint. Empty means 1 for all.
  std::span<const float> joint_mask;
  /// The same for each morph weight.
  std::span<const float> morph_mask;

  /// The weight and the mask together.
  float joint_weight(int joint) const;
  float morph_weight(int morph) const;
};

}  // namespace sinew
