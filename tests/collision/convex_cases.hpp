// Seeded pairs of convex shapes, and answers about them that share no code with the library's narrow phase.
#pragma once

#include <ccd/ccd.h>

#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "geometry/random_shapes.hpp"
#include "sinew/geometry/convex_hull.hpp"
#include "support/math.hpp"
#include "support/results.hpp"

namespace sinew::test::convex {

inline constexpr float infinity = std::numeric_limits<float>::infinity();

struct Placed {
  Shape shape;
  RigidTransform transform;
};

struct Pair {
  Placed a, b;
};

inline Quat turn(Vec3 axis, float angle) { return to_quat(AxisAngle{axis, angle}); }

/// Along y. With a `twist` of half a side, it is an antiprism.
inline Shape prism(int sides, Vec3 half, float twist = 0) {
  std::vector<Vec3> points;
  for (int i = 0; i < 2 * sides; ++i) {
    const float angle = (static_cast<float>(i) + (i < sides ? 0 : twist)) * 2 * pi / static_cast<float>(sides);
    const float around = i < sides ? angle : angle - 2 * pi;
    points.push_back(half * Vec3{std::cos(around), i < sides ? -1.0F : 1.0F, std::sin(around)});
  }
  return must(ConvexHull::create(points));
}

/// Zero on the surface and negative inside. Outside a hull it may be less than the distance.
inline float height_above(const Placed& placed, Vec3 world_point) {
  const Vec3 point = transform_point(inverse(placed.transform), world_point);
  if (const Cylinder* cylinder = placed.shape.cylinder()) {
    return max(length(Vec2{point.x, point.z}) - cylinder->radius, abs(point.y) - cylinder->half_height);
  }
  const ConvexHull* hull = placed.shape.hull();
  if (hull == nullptr) return signed_distance(placed.shape, point);
  float height = -infinity;
  for (int i = 0; i < hull->face_count(); ++i) height = max(height, signed_distance(hull->face(i).plane, point));
  return height;
}

inline Vec3 farthest(const Placed& placed, Vec3 direction) {
  const Vec3 way = rotate(inverse(placed.transform.rotation), direction);
  if (const Cylinder* cylinder = placed.shape.cylinder()) {
    const Vec3 rim = normalize(Vec3{way.x, 0, way.z}) * cylinder->radius;
    return transform_point(placed.transform, rim + y_axis * std::copysign(cylinder->half_height, way.y));
  }
  if (placed.shape.hull() == nullptr) return support_point(placed.shape, placed.transform, direction);
  Vec3 best = placed.shape.hull()->vertices()[0];
  for (const Vec3 vertex : placed.shape.hull()->vertices()) best = dot(vertex - best, way) > 0 ? vertex : best;
  return transform_point(placed.transform, best);
}

/// The gap between two solids' shadows on `axis`. Its largest value over all axes is their signed distance.
inline float gap_along(const Pair& pair, Vec3 axis) {
  return dot(axis, farthest(pair.b, -axis) - farthest(pair.a, axis));
}

/// Never more than the signed distance, and close to it.
inline float searched_distance(const Pair& pair, RandomShapes& random) {
  for (const auto& [plane, solid] : {Pair{pair.a, pair.b}, Pair{pair.b, pair.a}}) {
    if (plane.shape.plane() == nullptr) continue;
    return height_above(plane, farthest(solid, transform_direction(plane.transform, -plane.shape.plane()->normal)));
  }
  Vec3 best = x_axis;
  float best_gap = gap_along(pair, best);
  float stride = 10;
  for (int trial = 0; trial < 300; ++trial, stride *= 0.96F) {
    const Vec3 axis = normalize(best + random.direction() * stride, best);
    if (const float gap = gap_along(pair, axis); gap > best_gap) best = axis, best_gap = gap;
  }
  return best_gap;
}

inline ccd_t libccd_settings() {
  ccd_t ccd;
  CCD_INIT(&ccd);
  ccd.max_iterations = 200;
  ccd.epa_tolerance = 1e-9;
  ccd.support1 = ccd.support2 = [](const void* object, const ccd_vec3_t* direction, ccd_vec3_t* out) {
    const double scale = 1 / std::sqrt(ccdVec3Len2(direction));
    const auto part = [&](int axis) { return static_cast<float>(direction->v[axis] * scale); };
    const Vec3 point = farthest(*static_cast<const Placed*>(object), {part(0), part(1), part(2)});
    ccdVec3Set(out, point.x, point.y, point.z);
  };
  return ccd;
}

/// By libccd's GJK.
inline bool solids_overlap(const Pair& pair) {
  const ccd_t ccd = libccd_settings();
  return ccdGJKIntersect(&pair.a, &pair.b, &ccd) != 0;
}

inline Pair with_b_moved(Pair pair, Vec3 motion) {
  pair.b.transform.position += motion;
  return pair;
}

class Cases : public RandomShapes {
 public:
  Cases() {
    for (int i = 0; i < 24; ++i) hulls_.push_back(new_hull(i));
  }

  Shape solid(ShapeKind kind) {
    if (kind == ShapeKind::cylinder) return Cylinder{between(0.1F, 1), between(0.1F, 1)};
    return kind == ShapeKind::hull ? hulls_[below(static_cast<int>(hulls_.size()))] : shape(kind);
  }

  Pair any_pair(ShapeKind a, ShapeKind b) { return {{solid(a), placement(0.8F)}, {solid(b), placement(0.8F)}}; }

  /// Turned by right angles to each other, exactly or nearly, and often centred on some axes or of the very same shape:
  /// the degenerate cases.
  Pair aligned_pair(ShapeKind a, ShapeKind b) {
    Pair pair = any_pair(a, b);
    if (a == b && below(3) == 0) pair.b.shape = pair.a.shape;
    RigidTransform relative{vector(-1.2F, 1.2F)};
    const bool is_turned = below(3) > 0;
    for (int axis = 0; axis < 3; ++axis) {
      if (is_turned)
        relative.rotation = turn(Mat3{}.columns[axis], static_cast<float>(below(4)) * pi / 2) * relative.rotation;
      if (below(3) == 0) relative.position[axis] = 0;
    }
    relative.rotation = normalize(turn(direction(), std::pow(10.0F, between(-9, -0.5F))) * relative.rotation);
    if (below(4) == 0) pair.a.transform = {};
    pair.b.transform = pair.a.transform * relative;
    return pair;
  }

 private:
  /// Prisms, antiprisms, rocks and pebbles with many vertices.
  Shape new_hull(int number) {
    const Vec3 half = vector(0.2F, 1);
    if (number % 3 < 2) return prism(number == 0 ? 40 : 3 + below(6), half, number % 3 == 0 ? 0 : 0.5F);
    std::vector<Vec3> points(number == 2 ? 80 : 8 + below(12));
    for (Vec3& point : points) point = direction() * half;
    return must(ConvexHull::create(points));
  }

  std::vector<Shape> hulls_;
};

/// A test for each ordered pair of kinds. Its parameter is `kind_count * a + b`.
class KindsTest : public testing::TestWithParam<int> {
 public:
  static constexpr int kind_count = 6;

  static std::vector<int> pairs_of(std::initializer_list<ShapeKind> kinds) {
    std::vector<int> pairs;
    for (const ShapeKind a : kinds) {
      for (const ShapeKind b : kinds) {
        if (a != ShapeKind::plane || b != ShapeKind::plane)
          pairs.push_back(kind_count * static_cast<int>(a) + static_cast<int>(b));
      }
    }
    return pairs;
  }

  static std::string name(const testing::TestParamInfo<int>& info) {
    const std::string names[] = {"Sphere", "Capsule", "Box", "Plane", "Cylinder", "Hull"};
    return names[info.param / kind_count] + names[info.param % kind_count];
  }

 protected:
  /// In general position on even trials, and degenerate on odd ones.
  Pair pair_for(int trial) {
    const auto a = static_cast<ShapeKind>(GetParam() / kind_count), b = static_cast<ShapeKind>(GetParam() % kind_count);
    return trial % 2 == 0 ? random_.any_pair(a, b) : random_.aligned_pair(a, b);
  }

  Cases random_;
};

}  // namespace sinew::test::convex
