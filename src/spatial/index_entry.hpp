#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/prefetch.hpp"
#include "geometry/no_bounds.hpp"

namespace sinew {

inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

struct IndexEntry {
  Aabb bounds;
  std::uint32_t item = no_index;
};

inline Vec3 size_of(const Aabb& box) { return box.upper - box.lower; }

inline int longest_axis(const Aabb& box) {
  const Vec3 size = size_of(box);
  return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

inline Aabb bounds_of_centers(std::span<const IndexEntry> entries) {
  Aabb centers = no_bounds;
  for (const IndexEntry& entry : entries) centers = merge(centers, {center_of(entry.bounds), center_of(entry.bounds)});
  return centers;
}

/// Makes room for `count` elements, growing by a quarter at least.
template <class Vector>
void reserve_at_least(Vector& vector, std::size_t count) {
  if (count > vector.capacity()) vector.reserve(std::max(count, vector.capacity() / 4 * 5));
}

}  // namespace sinew
