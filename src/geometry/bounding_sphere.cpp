#include <array>

#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "geometry/point_cloud.hpp"
#include "geometry/precise_vector.hpp"
#include "sinew/geometry/bounding_volumes.hpp"

namespace sinew {
namespace {

/// A sphere with the one to four points that hold it open.
struct Ball {
  std::array<PreciseVec3, 4> supports{};
  int count = 0;
  PreciseVec3 center{};
  double radius = 0;
};

/// Finds the sphere through the supports, and says whether its centre lies between them. Only then is it their
/// smallest. The centre is the first support plus a weighted sum of the edges that leave it.
bool circumscribe(Ball& ball) {
  const int size = ball.count - 1;
  PreciseVec3 edges[3]{};
  for (int i = 0; i < size; ++i) edges[i] = ball.supports[i + 1] - ball.supports[0];
  PreciseVec3 gram[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  for (int i = 0; i < size; ++i) gram[i] = {dot(edges[i], edges[0]), dot(edges[i], edges[1]), dot(edges[i], edges[2])};
  const PreciseVec3 halves =
      PreciseVec3{dot(edges[0], edges[0]), dot(edges[1], edges[1]), dot(edges[2], edges[2])} * 0.5;
  const double determinant = dot(gram[0], cross(gram[1], gram[2]));
  if (determinant <= 0) return false;

  constexpr double slack = 1e-9;
  PreciseVec3 offset{};
  double sum = 0;
  for (int i = 0; i < size; ++i) {
    const double weight = dot(halves, cross(gram[(i + 1) % 3], gram[(i + 2) % 3])) / determinant;
    if (weight < -slack) return false;
    offset = offset + edges[i] * weight;
    sum += weight;
  }
  ball.center = ball.supports[0] + offset;
  ball.radius = length(offset);
  return sum <= 1 + slack;
}

/// The smallest ball around a few points is the largest of those that some of them hold open.
Ball grow_to(const Ball& ball, PreciseVec3 outsider) {
  Ball best = ball;
  for (int subset = 1; subset < 1 << ball.count && subset < 0b1111; ++subset) {
    Ball candidate{{outsider}, 1};
    for (int i = 0; i < ball.count; ++i) {
      if ((subset >> i & 1) != 0) candidate.supports[candidate.count++] = ball.supports[i];
    }
    if (circumscribe(candidate) && candidate.radius > best.radius) best = candidate;
  }
  return best;
}

}  // namespace

// Elzinga and Hearn's method: take in the farthest point until the ball no longer grows.
Result<BoundingSphere> fit_sphere(std::span<const Vec3> points) {
  const StandardFloatMode float_mode;
  SINEW_TRY(check_points(points, "a bounding sphere"));
  Ball ball{{to_precise(points[0])}, 1, to_precise(points[0])};
  while (true) {
    const Ball larger = grow_to(ball, to_precise(points[farthest_from(points, ball.center)]));
    if (larger.radius <= ball.radius) break;
    ball = larger;
  }
  BoundingSphere sphere{rounded(ball.center)};
  for (const Vec3 point : points) sphere.radius = max(sphere.radius, distance(point, sphere.center));
  return sphere;
}

BoundingSphere merge(const BoundingSphere& a, const BoundingSphere& b) {
  const float apart = distance(a.center, b.center);
  if (apart + b.radius <= a.radius) return a;
  if (apart + a.radius <= b.radius) return b;
  const Vec3 center = lerp(a.center, b.center, (apart + (b.radius - a.radius)) / (2 * apart));
  return {center, max(distance(a.center, center) + a.radius, distance(b.center, center) + b.radius)};
}

BoundingSphere transform_bounds(const RigidTransform& transform, const BoundingSphere& sphere) {
  return {transform_point(transform, sphere.center), sphere.radius};
}

bool overlaps(const BoundingSphere& a, const BoundingSphere& b) {
  return distance(a.center, b.center) <= a.radius + b.radius;
}

bool contains_point(const BoundingSphere& sphere, Vec3 point) {
  return distance(point, sphere.center) <= sphere.radius;
}

// In doubles and from the point of closest approach, so that a small sphere is not lost at the end of a long ray.
std::optional<float> entry_fraction(const BoundingSphere& sphere, const Ray& ray) {
  if (!is_finite(ray)) return std::nullopt;
  if (contains_point(sphere, ray.origin)) return 0.0F;
  const PreciseVec3 to_center = to_precise(sphere.center) - to_precise(ray.origin), way = to_precise(ray.displacement);
  if (dot(to_center, way) <= 0) return std::nullopt;
  const double closest = dot(to_center, way) / dot(way, way), radius = static_cast<double>(sphere.radius);
  const PreciseVec3 miss = to_center - way * closest;
  const double half_chord_squared = radius * radius - dot(miss, miss);
  if (half_chord_squared < 0) return std::nullopt;
  const auto fraction = static_cast<float>(closest - ::sqrt(half_chord_squared / dot(way, way)));
  return fraction <= 1 ? std::optional(max(fraction, 0.0F)) : std::nullopt;
}

Aabb to_aabb(const BoundingSphere& sphere) { return expand({sphere.center, sphere.center}, sphere.radius); }

}  // namespace sinew
