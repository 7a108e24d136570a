#include "sinew/anim/pose.hpp"

#include <algorithm>
#include <utility>

#include "math/block_width.hpp"

namespace sinew {
namespace {

static_assert(PoseBlock::width == block_width);

PoseBlock identity_block() {
  PoseBlock block{};
  std::fill_n(block.rotation[3], block_width, 1.0F);
  for (float* row : block.scale) std::fill_n(row, block_width, 1.0F);
  return block;
}

float masked(float weight, std::span<const float> mask, int index) {
  return index >= 0 && index < std::ssize(mask) ? weight * mask[index] : weight;
}

}  // namespace

Pose::Pose(int joint_count, int morph_count, Allocator* allocator)
    : blocks_(blocks_for(std::max(joint_count, 0)), identity_block(), allocator_or_default(allocator)),
      morph_weights_(std::max(morph_count, 0), 0.0F, allocator_or_default(allocator)),
      joint_count_(std::max(joint_count, 0)) {}

Pose::Pose(const Pose& other, Allocator* allocator)
    : blocks_(other.blocks_, allocator_or_default(allocator)),
      morph_weights_(other.morph_weights_, allocator_or_default(allocator)),
      joint_count_(other.joint_count_) {}

Pose::Pose(Pose&& other) noexcept
    : blocks_(std::move(other.blocks_)),
      morph_weights_(std::move(other.morph_weights_)),
      joint_count_(std::exchange(other.joint_count_, 0)) {}

Pose& Pose::operator=(Pose&& other) noexcept {
  Pose taken(std::move(other));
  blocks_ = std::move(taken.blocks_);
  morph_weights_ = std::move(taken.morph_weights_);
  joint_count_ = taken.joint_count_;
  return *this;
}

Transform Pose::joint(int index) const {
  const PoseBlock& block = blocks_[index / block_width];
  const int lane = index % block_width;
  return {{block.translation[0][lane], block.translation[1][lane], block.translation[2][lane]},
          {block.rotation[0][lane], block.rotation[1][lane], block.rotation[2][lane], block.rotation[3][lane]},
          {block.scale[0][lane], block.scale[1][lane], block.scale[2][lane]}};
}

void Pose::set_joint(int index, const Transform& transform) {
  PoseBlock& block = blocks_[index / block_width];
  const int lane = index % block_width;
  for (int axis = 0; axis < 3; ++axis) {
    block.rotation[axis][lane] = xyz(transform.rotation)[axis];
    block.translation[axis][lane] = transform.translation[axis];
    block.scale[axis][lane] = transform.scale[axis];
  }
  block.rotation[3][lane] = transform.rotation.w;
}

float Blend::joint_weight(int joint) const { return masked(weight, joint_mask, joint); }

float Blend::morph_weight(int morph) const { return masked(weight, morph_mask, morph); }

}  // namespace sinew
