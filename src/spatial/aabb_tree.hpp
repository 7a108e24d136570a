#pragma once

#include <cstdint>
#include <vector>

#include "sinew/core/allocator.hpp"
#include "sinew/core/function_ref.hpp"
#include "sinew/geometry/aabb.hpp"

namespace sinew {

/// A changing set of boxes, searchable by overlap. It holds exactly the boxes that it is given: a caller that wants
/// to move them less often expands them first. Boxes must be finite, and proxies live.
///
/// Any number of threads may call the const members at once, while none calls the others. Memory is taken only when
/// the tree holds more boxes than it ever has.
class AabbTree {
 public:
  /// Names a box until it is removed, after which the number is used again.
  using Proxy = std::uint32_t;

  explicit AabbTree(Allocator* allocator = nullptr);

  /// `value` is the caller's, and is what queries report.
  Proxy insert(const Aabb& bounds, std::uint32_t value);
  void move(Proxy proxy, const Aabb& bounds);
  void remove(Proxy proxy);

  Aabb bounds(Proxy proxy) const;
  std::uint32_t value(Proxy proxy) const;
  std::uint32_t size() const;

  /// Calls `visit` with the value of each box that overlaps `region`, in an order that depends on the tree's history.
  void query(const Aabb& region, FunctionRef<void(std::uint32_t)> visit) const;
};

}  // namespace sinew
