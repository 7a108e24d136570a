#include "spatial/division.hpp"

namespace sinew {
namespace {

enum Side { behind, in_front, across };

/// The normals that a BSP tree tries: a cube's faces, edges and corners.
constexpr Vec3 normals[] = {{1, 0, 0}, {0, 1, 0},  {0, 0, 1}, {1, 1, 0},  {1, -1, 0}, {1, 0, 1}, {1, 0, -1},
                            {0, 1, 1}, {0, 1, -1}, {1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {-1, 1, 1}};
/// Planes are judged on about this many boxes.
constexpr std::size_t max_samples = 32;

Vec3 divided_axes(SpatialIndexKind kind) { return {1, kind == SpatialIndexKind::octree ? 1.0F : 0.0F, 1}; }

// A loose tree (Ulrich, "Loose octrees", 2000) whose cells are fitted to what they hold, so it needs no world bounds.
Division choose_cells(SpatialIndexKind kind, std::span<const IndexEntry> entries) {
  const Aabb centers = bounds_of_centers(entries);
  const Vec3 axes = divided_axes(kind);
  const float side = max_component(size_of(centers) * axes) / 2;
  const auto fits = [&](const IndexEntry& entry) { return max_component(size_of(entry.bounds) * axes) <= side; };
  // Where few fit, setting the rest aside would only make the tree deep.
  const bool most_fit = 2 * static_cast<std::size_t>(std::ranges::count_if(entries, fits)) >= entries.size();
  return {centers.lower + Vec3{side, side, side}, most_fit ? side : max_float};
}

int cell_of(SpatialIndexKind kind, const Division& division, const Aabb& box) {
  if (max_component(size_of(box) * divided_axes(kind)) > division.scalar) return part_count(kind) - 1;
  const Vec3 center = center_of(box);
  const bool is_above = kind == SpatialIndexKind::octree && center.y > division.vector.y;
  return (center.x > division.vector.x ? 1 : 0) + (center.z > division.vector.z ? 2 : 0) + (is_above ? 4 : 0);
}

float sum_of(Vec3 v) { return v.x + v.y + v.z; }

Side side_of(const Division& plane, const Aabb& box) {
  const Vec3 a = plane.vector * box.lower, b = plane.vector * box.upper;
  return sum_of(max(a, b)) <= plane.scalar ? behind : sum_of(min(a, b)) > plane.scalar ? in_front : across;
}

/// By the surface area heuristic, with the boxes across the plane counted twice. The greatest float if the plane parts
/// nothing.
float cost_of(const Division& plane, std::span<const Aabb> boxes) {
  Aabb bounds[] = {no_bounds, no_bounds, no_bounds};
  std::size_t counts[3] = {};
  for (const Aabb& box : boxes) {
    const Side side = side_of(plane, box);
    bounds[side] = merge(bounds[side], box);
    ++counts[side];
  }
  float cost = 0;
  for (const Side side : {behind, in_front, across}) {
    if (counts[side] == boxes.size()) return max_float;
    if (counts[side] > 0)
      cost += surface_area(bounds[side]) * static_cast<float>(counts[side] * (side == across ? 2 : 1));
  }
  return cost;
}

// Fuchs, Kedem and Naylor, "On visible surface generation by a priori tree structures", 1980. Boxes cannot be cut in
// two as their polygons were, so those across the plane get a subtree of their own.
Division choose_plane(std::span<const IndexEntry> entries) {
  const std::size_t count = std::min(entries.size(), max_samples);
  Aabb samples[max_samples];
  for (std::size_t i = 0; i < count; ++i) samples[i] = entries[i * entries.size() / count].bounds;

  Division best;
  float least = max_float;
  for (const Vec3 normal : normals) {
    float heights[max_samples];
    for (std::size_t i = 0; i < count; ++i) heights[i] = dot(normal, center_of(samples[i]));
    std::nth_element(heights, heights + (count - 1) / 2, heights + count);
    const Division plane{normal, heights[(count - 1) / 2]};
    if (const float cost = cost_of(plane, {samples, count}); cost < least) {
      least = cost;
      best = plane;
    }
  }
  return best;
}

}  // namespace

Division choose_division(SpatialIndexKind kind, std::span<const IndexEntry> entries) {
  return kind == SpatialIndexKind::bsp_tree ? choose_plane(entries) : choose_cells(kind, entries);
}

int part_of(SpatialIndexKind kind, const Division& division, const Aabb& box) {
  return kind == SpatialIndexKind::bsp_tree ? side_of(division, box) : cell_of(kind, division, box);
}

}  // namespace sinew
