#pragma once

#include <span>
#include <vector>

#include "sinew/anim/skin.hpp"

namespace sinew {

/// A copy of how a skin was last drawn, for motion vectors.
class SkinHistory {
 public:
  explicit SkinHistory(Allocator* allocator = nullptr);

  /// Call it before each frame's update. It allocates only on first meeting a skin of that size.
  void record(const Skin& skin);

  /// As Skin::matrices() was. None before the first record().
  std::span<const Mat3x4> matrices(int binding = 0) const;
  std::span<const float> morph_weights() const { return morph_weights_; }

 private:
  std::pmr::vector<Mat3x4> matrices_;
  std::pmr::vector<int> first_matrices_;
  std::pmr::vector<float> morph_weights_;
};

}  // namespace sinew
