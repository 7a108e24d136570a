// Montanari, Petrinic and Barbieri, "Improving the GJK algorithm for faster and more reliable distance queries between
// convex objects", 2017: signed areas and volumes say which sides of a simplex can hold the closest point.
#include "collision/simplex.hpp"

#include <limits>

namespace sinew {
namespace {

struct Closest {
  PreciseVec3 point{};
  double weights[4] = {};
  double distance_squared = std::numeric_limits<double>::infinity();
};

void offer_segment(const Simplex& simplex, int i, int j, Closest& best) {
  const PreciseVec3 a = simplex.corners[i].point, b = simplex.corners[j].point, step = b - a;
  const double along = -dot(a, step), whole = dot(step, step);
  const double share = along <= 0 ? 0 : along >= whole ? 1 : along / whole;
  const PreciseVec3 point = share == 1 ? b : a + step * share;
  if (dot(point, point) >= best.distance_squared) return;
  best = {point, {}, dot(point, point)};
  best.weights[i] = 1 - share;
  best.weights[j] = share;
}

void offer_triangle(const Simplex& simplex, int i, int j, int k, Closest& best) {
  const PreciseVec3 a = simplex.corners[i].point;
  const PreciseVec3 to_b = simplex.corners[j].point - a, to_c = simplex.corners[k].point - a;
  const PreciseVec3 normal = cross(to_b, to_c), turned = cross(normal, a);
  const double whole = dot(normal, normal);
  const double area_b = -dot(turned, to_c), area_c = dot(turned, to_b), area_a = whole - area_b - area_c;
  if (area_a <= 0) offer_segment(simplex, j, k, best);
  if (area_b <= 0) offer_segment(simplex, i, k, best);
  if (area_c <= 0) offer_segment(simplex, i, j, best);
  if (area_a <= 0 || area_b <= 0 || area_c <= 0) return;

  const double per_whole = 1 / whole;
  const PreciseVec3 point = normal * (dot(normal, a) * per_whole);
  if (dot(point, point) >= best.distance_squared) return;
  best = {point, {}, dot(point, point)};
  best.weights[i] = area_a * per_whole;
  best.weights[j] = area_b * per_whole;
  best.weights[k] = area_c * per_whole;
}

void offer_tetrahedron(const Simplex& simplex, Closest& best) {
  const PreciseVec3 a = simplex.corners[0].point, b = simplex.corners[1].point;
  const PreciseVec3 c = simplex.corners[2].point, d = simplex.corners[3].point;
  const PreciseVec3 ab = cross(a, b), cd = cross(c, d);
  const double volumes[4] = {dot(b, cd), -dot(a, cd), dot(d, ab), -dot(c, ab)};
  const double whole = (volumes[0] + volumes[1]) + (volumes[2] + volumes[3]);
  bool is_inside = true;
  for (int corner = 0; corner < 4; ++corner) {
    if (volumes[corner] * whole > 0) continue;
    is_inside = false;
    offer_triangle(simplex, (corner + 1) % 4, (corner + 2) % 4, (corner + 3) % 4, best);
  }
  if (is_inside) best = {{}, {volumes[0] / whole, volumes[1] / whole, volumes[2] / whole, volumes[3] / whole}, 0};
}

}  // namespace

void reduce(Simplex& simplex) {
  Closest best;
  if (simplex.count == 1) best = {simplex.corners[0].point, {1}};
  if (simplex.count == 2) offer_segment(simplex, 0, 1, best);
  if (simplex.count == 3) offer_triangle(simplex, 0, 1, 2, best);
  if (simplex.count == 4) offer_tetrahedron(simplex, best);

  int kept = 0;
  for (int corner = 0; corner < simplex.count; ++corner) {
    simplex.corners[kept] = simplex.corners[corner];
    simplex.weights[kept] = best.weights[corner];
    kept += best.weights[corner] > 0 ? 1 : 0;
  }
  simplex.count = kept;
  simplex.closest = best.point;
}

Separation separation_at(const ConvexPair& pair, const Simplex& simplex, PreciseVec3 normal, double distance) {
  PreciseVec3 on_a{};
  for (int i = 0; i < simplex.count; ++i) on_a = on_a + simplex.corners[i].on_a * simplex.weights[i];
  const Vec3 way = rounded(normal);
  return {static_cast<float>(distance) - (pair.a.radius + pair.b.radius), way, rounded(on_a) + way * pair.a.radius,
          rounded(on_a + simplex.closest) - way * pair.b.radius};
}

}  // namespace sinew
