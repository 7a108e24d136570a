// Seeded shapes and placements, and what each shape is by definition, for the tests of this module and those above.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "sinew/geometry/shape.hpp"
#include "sinew/math/transform.hpp"

namespace sinew::test {

class RandomShapes {
 public:
  /// The same in every run, unless the tests are given --gtest_shuffle, which prints the seed that it draws.
  RandomShapes() : engine_(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 1) {}

  float between(float low, float high) { return lerp(low, high, static_cast<float>(engine_() >> 8) * 0x1p-24F); }
  int below(int count) { return static_cast<int>(engine_() % count); }
  Vec3 vector(float low, float high) { return {between(low, high), between(low, high), between(low, high)}; }
  Vec3 direction() { return normalize(vector(-1, 1), x_axis); }
  Quat rotation() { return to_quat(Vec4{between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)}); }
  RigidTransform placement(float reach) { return {vector(-reach, reach), rotation()}; }

  Shape shape(ShapeKind kind) {
    if (kind == ShapeKind::sphere) return Sphere{between(0.1F, 1)};
    if (kind == ShapeKind::capsule) return Capsule{between(0.1F, 0.6F), between(0, 1)};
    if (kind == ShapeKind::box) return Box{vector(0.1F, 1)};
    return Plane{direction(), between(-0.5F, 0.5F)};
  }

 private:
  std::mt19937 engine_;
};

inline constexpr ShapeKind solid_kinds[] = {ShapeKind::sphere, ShapeKind::capsule, ShapeKind::box};

/// From the surface to `point`, in the shape's space. Negative inside.
inline float signed_distance(const Shape& shape, Vec3 point) {
  if (const Sphere* sphere = shape.sphere()) return length(point) - sphere->radius;
  if (const Plane* plane = shape.plane()) return dot(plane->normal, point) - plane->offset;
  if (const Capsule* capsule = shape.capsule()) {
    return length(Vec3{point.x, max(abs(point.y) - capsule->half_height, 0.0F), point.z}) - capsule->radius;
  }
  const Vec3 beyond = abs(point) - shape.box()->half_extents;
  return length(max(beyond, Vec3{})) + min(max_component(beyond), 0.0F);
}

/// A point of a solid that is farthest in `direction`. Both are in world space.
inline Vec3 support_point(const Shape& shape, const RigidTransform& transform, Vec3 direction) {
  const Vec3 way = normalize(rotate(inverse(transform.rotation), direction));
  const Vec3 signs{std::copysign(1.0F, way.x), std::copysign(1.0F, way.y), std::copysign(1.0F, way.z)};
  if (const Sphere* sphere = shape.sphere()) return transform_point(transform, way * sphere->radius);
  if (const Box* box = shape.box()) return transform_point(transform, box->half_extents * signs);
  const Capsule& capsule = *shape.capsule();
  return transform_point(transform, way * capsule.radius + y_axis * (capsule.half_height * signs.y));
}

}  // namespace sinew::test
