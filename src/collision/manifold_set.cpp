#include "collision/manifold_set.hpp"

#include <algorithm>

#include "collision/manifold_geometry.hpp"

namespace sinew {
namespace {

/// Normals within a degree of each other share a manifold.
constexpr float min_shared_cosine = 0.99985F;

template <class Score>
const ManifoldPoint& best_of(std::span<const ManifoldPoint> points, const Score& score) {
  return *std::ranges::max_element(points, {}, score);
}

/// Keeps the deepest point and three that span the most area with it.
void keep_four(std::span<const ManifoldPoint> points, float tolerance, Manifold& manifold) {
  Vec3 center;
  for (const ManifoldPoint& point : points) center += point.offset / static_cast<float>(points.size());
  const float deepest = best_of(points, [](const ManifoldPoint& point) { return -point.separation; }).separation;

  const ManifoldPoint& first = best_of(points, [&](const ManifoldPoint& point) {
    return point.separation <= deepest + tolerance / 16 ? length_squared(point.offset - center) : -1;
  });
  const ManifoldPoint& second =
      best_of(points, [&](const ManifoldPoint& point) { return length_squared(point.offset - first.offset); });
  const auto area = [&](Vec3 from, Vec3 to, Vec3 apex) { return dot(cross(to - from, apex - from), manifold.normal); };
  const ManifoldPoint& third =
      best_of(points, [&](const ManifoldPoint& point) { return abs(area(first.offset, second.offset, point.offset)); });

  const float inwards = area(first.offset, second.offset, third.offset) < 0 ? -1 : 1;
  const ManifoldPoint& fourth = best_of(points, [&](const ManifoldPoint& point) {
    return -min_component(Vec3{area(first.offset, second.offset, point.offset),
                               area(second.offset, third.offset, point.offset),
                               area(third.offset, first.offset, point.offset)} *
                          inwards);
  });

  manifold.point_count = 0;
  for (const ManifoldPoint* point : {&first, &second, &third, &fourth}) {
    const auto is_same = [&](const ManifoldPoint& kept) { return kept.offset == point->offset; };
    if (std::none_of(manifold.points, manifold.points + manifold.point_count, is_same)) {
      manifold.points[manifold.point_count++] = *point;
    }
  }
}

void merge_into(Manifold& manifold, const Manifold& added, float tolerance) {
  if (least_separation(added) < least_separation(manifold)) manifold.normal = added.normal;

  ManifoldPoint points[2 * max_manifold_points];
  ManifoldPoint* end = std::copy_n(manifold.points, manifold.point_count, points);
  for (const ManifoldPoint& point : std::span(added.points, added.point_count)) {
    ManifoldPoint* twin = std::find_if(points, end, [&](const ManifoldPoint& other) {
      return length_squared(other.offset - point.offset) <= square(tolerance);
    });
    if (twin == end) {
      *end++ = point;
    } else if (point.separation < twin->separation) {
      *twin = point;
    }
  }

  if (end - points > max_manifold_points) return keep_four({points, end}, tolerance, manifold);
  manifold.point_count = static_cast<int>(std::copy(points, end, manifold.points) - manifold.points);
}

}  // namespace

void ManifoldSet::clear() {
  if (storage_ != nullptr) storage_->clear();
  count_ = 0;
  is_complete_ = true;
}

void ManifoldSet::add(const Manifold& manifold, float tolerance) {
  for (Manifold& known : manifolds()) {
    if (dot(known.normal, manifold.normal) >= min_shared_cosine) return merge_into(known, manifold, tolerance);
  }
  if (storage_ != nullptr) {
    storage_->push_back(manifold);
    ++count_;
  } else if (count_ < capacity) {
    own_[count_++] = manifold;
  } else {
    is_complete_ = false;
    Manifold& farthest = *std::ranges::max_element(own_, {}, least_separation);
    if (least_separation(manifold) < least_separation(farthest)) farthest = manifold;
  }
}

}  // namespace sinew
