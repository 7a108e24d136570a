#include <gtest/gtest.h>

#include <limits>

#include "geometry/random_shapes.hpp"
#include "sinew/geometry/aabb.hpp"
#include "support/math.hpp"
#include "support/results.hpp"

namespace sinew::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

template <class T>
testing::AssertionResult is_refused(const Result<T>& result, const std::string& words) {
  return fails_with(result, ErrorCode::invalid_argument, words);
}

TEST(Shape, HoldsOneKind) {
  const Shape shape = Capsule{.radius = 2, .half_height = 3};
  EXPECT_EQ(shape.kind(), ShapeKind::capsule);
  EXPECT_EQ(shape.capsule()->half_height, 3);
  EXPECT_FALSE(shape.sphere() || shape.box() || shape.plane());
}

TEST(Shape, AcceptsDefaultsAndLimits) {
  for (const Shape& shape : std::initializer_list<Shape>{Shape{}, Capsule{}, Box{}, Plane{}, Sphere{min_shape_size},
                                                         Capsule{max_shape_size, 0}, Plane{-x_axis, -5}}) {
    EXPECT_TRUE(validate(shape));
  }
}

TEST(Shape, RefusesBadSizesByName) {
  for (const float size : {0.0F, -1.0F, 1e-9F, 1e7F, infinity, not_a_number}) {
    EXPECT_TRUE(is_refused(validate(Sphere{size}), "sphere's radius"));
    EXPECT_TRUE(is_refused(validate(Capsule{size, 1}), "capsule's radius"));
    EXPECT_TRUE(is_refused(validate(Box{{size, 1, 1}}), "along x"));
    EXPECT_TRUE(is_refused(validate(Box{{1, size, 1}}), "along y"));
    EXPECT_TRUE(is_refused(validate(Box{{1, 1, size}}), "along z"));
  }
  EXPECT_TRUE(is_refused(validate(Capsule{1, -0.1F}), "half height"));
  EXPECT_TRUE(is_refused(validate(Capsule{1, not_a_number}), "half height"));
  EXPECT_TRUE(is_refused(validate(Plane{y_axis, infinity}), "offset"));
  for (const Vec3 normal : {Vec3{}, Vec3{1, 1, 0}, Vec3{0, not_a_number, 0}}) {
    EXPECT_TRUE(is_refused(validate(Plane{normal}), "normal"));
  }
}

TEST(Bounds, TouchEachSolidOnAllSixSides) {
  RandomShapes random;
  for (int trial = 0; trial < 600; ++trial) {
    const Shape shape = random.shape(solid_kinds[trial % 3]);
    const RigidTransform transform = random.placement(5);
    const Aabb bounds = bounds_of(shape, transform);
    for (int axis = 0; axis < 3; ++axis) {
      const Vec3 way = Mat3{}.columns[axis];
      ASSERT_NEAR(bounds.upper[axis], support_point(shape, transform, way)[axis], 1e-5F);
      ASSERT_NEAR(bounds.lower[axis], support_point(shape, transform, -way)[axis], 1e-5F);
    }
  }
}

TEST(Bounds, OfAPlaneEndOnlyOnASideThatItFacesSquarely) {
  Aabb ground = expand({}, endless_extent);
  ground.upper.y = 5;
  EXPECT_EQ(bounds_of(Plane{y_axis, 2}, {{7, 3, 7}}), ground);

  Aabb wall = expand({}, endless_extent);
  wall.lower.x = -2;
  EXPECT_EQ(bounds_of(Plane{-x_axis, 2}), wall);

  const Aabb slope = bounds_of(Plane{}, {{}, to_quat(AxisAngle{z_axis, 1e-3F})});
  EXPECT_EQ(slope, expand({}, endless_extent));
  EXPECT_TRUE(is_finite(surface_area(slope)));
}

TEST(Bounds, OverlapWhenTheyTouch) {
  const Aabb cube{{0, 0, 0}, {1, 1, 1}};
  for (const Vec3 way : {x_axis, y_axis, z_axis, -x_axis, -y_axis, -z_axis}) {
    const Aabb touching{cube.lower + way, cube.upper + way};
    EXPECT_TRUE(overlaps(cube, touching));
    EXPECT_FALSE(overlaps(cube, expand(touching, -0.01F)));
    EXPECT_TRUE(contains(merge(cube, touching), touching));
    EXPECT_FALSE(contains(cube, merge(cube, touching)));
    EXPECT_EQ(surface_area(merge(cube, touching)), 10);
  }
}

}  // namespace
}  // namespace sinew::test
