#pragma once

#include <array>
#include <span>

#include "collision/manifold.hpp"

namespace sinew {

/// Gathers the contacts of one shape with many triangles into one manifold for each normal.
class ManifoldSet {
 public:
  /// Past this many normals, those that are farthest from touching give way.
  static constexpr int capacity = 8;

  void clear() { count_ = 0; }
  /// `manifold` has points. Those within `tolerance` of each other count as one.
  void add(const Manifold& manifold, float tolerance);

  std::span<Manifold> manifolds() { return std::span(manifolds_).first(count_); }
  std::span<const Manifold> manifolds() const { return std::span(manifolds_).first(count_); }

 private:
  std::size_t count_ = 0;
  std::array<Manifold, capacity> manifolds_;
};

}  // namespace sinew
