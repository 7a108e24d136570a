#pragma once

#include <array>
#include <memory_resource>
#include <span>
#include <vector>

#include "collision/manifold.hpp"

namespace sinew {

/// Gathers the contacts of one shape with many triangles into one manifold for each normal.
class ManifoldSet {
 public:
  static constexpr int capacity = 8;

  /// Allocates nothing. Past `capacity` normals, those that are farthest from touching give way.
  ManifoldSet() = default;
  /// Keeps every normal, in `storage`, which must outlive it.
  explicit ManifoldSet(std::pmr::vector<Manifold>& storage) : storage_(&storage) { clear(); }

  void clear();
  /// `manifold` has points. Those within `tolerance` of each other count as one.
  void add(const Manifold& manifold, float tolerance);

  /// False if a normal has had to give way.
  bool is_complete() const { return is_complete_; }
  std::span<Manifold> manifolds() { return {storage_ != nullptr ? storage_->data() : own_.data(), count_}; }
  std::span<const Manifold> manifolds() const { return {storage_ != nullptr ? storage_->data() : own_.data(), count_}; }

 private:
  std::pmr::vector<Manifold>* storage_ = nullptr;
  std::size_t count_ = 0;
  bool is_complete_ = true;
  std::array<Manifold, capacity> own_;
};

}  // namespace sinew
