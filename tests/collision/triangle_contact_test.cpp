#include "collision/triangle_contact.hpp"

#include <gtest/gtest.h>

#include "collision/convex_cases.hpp"

namespace sinew::test::convex {
namespace {

/// Faces up, with its corner 0 at `origin`.
TriangleContact against_triangle_at(const Shape& shape, Vec3 origin) {
  return collide_triangle(convex_of(shape), {origin, origin + z_axis * 4, origin + x_axis * 4}, 0.05F);
}

TEST(TriangleContact, NamesThePartThatTheNormalCameFrom) {
  const auto expect_part = [](Vec3 origin, TrianglePart part, int index) {
    const TriangleContact contact = against_triangle_at(Sphere{}, origin);
    EXPECT_EQ(contact.manifold.point_count, 1) << origin;
    EXPECT_EQ(contact.part, part) << origin;
    EXPECT_EQ(contact.index, index) << origin;
  };
  expect_part({-1, -0.5F, -1}, TrianglePart::face, 0);
  expect_part({0.2F, -0.3F, -1}, TrianglePart::edge, 0);
  expect_part({-2.2F, -0.3F, -2.2F}, TrianglePart::edge, 1);
  expect_part({-1, -0.3F, 0.2F}, TrianglePart::edge, 2);
  expect_part({0.2F, -0.3F, 0.2F}, TrianglePart::vertex, 0);
  expect_part({0, -0.3F, -4.2F}, TrianglePart::vertex, 1);
  expect_part({-4.2F, -0.3F, 0}, TrianglePart::vertex, 2);
}

TEST(TriangleContact, HasOneSide) {
  EXPECT_EQ(against_triangle_at(Box{}, {-1, -0.4F, -1}).manifold.point_count, 4);
  EXPECT_EQ(against_triangle_at(Box{}, {-1, 0.4F, -1}).manifold.point_count, 0);
}

TEST(TriangleContact, HasTheDistanceOfAnyShapeInFront) {
  Cases random;
  int touching = 0;
  for (int trial = 0; trial < 5000 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    constexpr ShapeKind kinds[] = {ShapeKind::sphere, ShapeKind::capsule, ShapeKind::box, ShapeKind::cylinder,
                                   ShapeKind::hull};
    const Placed solid{random.solid(kinds[trial % 5]), {}};
    const Vec3 center = random.direction();
    const Vec3 corners[3] = {center + random.direction(), center + random.direction(), center + random.direction()};
    const Convex shape = convex_of(solid.shape);
    const Vec3 front = normalize(cross(corners[1] - corners[0], corners[2] - corners[0]));
    const Separation truth = find_separation(shape, convex_of(corners), {}, infinity).value();
    if (dot(middle_of(shape) - corners[0], front) < 0 || dot(truth.normal, front) > 0 || abs(truth.distance) > 0.2F)
      continue;

    const Manifold manifold = collide_triangle(shape, corners, 0.21F).manifold;
    ASSERT_GT(manifold.point_count, 0);
    ++touching;
    float least = infinity, lowest_corner = infinity;
    for (int i = 0; i < manifold.point_count; ++i) least = min(least, manifold.points[i].separation);
    for (const Vec3 corner : corners) lowest_corner = min(lowest_corner, dot(corner, manifold.normal));
    EXPECT_NEAR(least, lowest_corner - dot(farthest(solid, manifold.normal), manifold.normal), 1e-3F);
    // Only the face's own normal may be a longer way out than the shortest.
    EXPECT_TRUE(abs(least - truth.distance) < 1e-3F || (least < 0 && near(manifold.normal, -front, 1e-4F)));
  }
  EXPECT_GT(touching, 500);
}

TEST(FaceContact, KeepsToThePrismAndItsSlack) {
  const Vec3 strip[] = {{0.2F, -0.49F, -2}, {0.2F, -0.49F, 2}, {3, -0.49F, 2}, {3, -0.49F, -2}};
  const Manifold manifold = collide_face(convex_of(Box{}), strip, y_axis, 0.05F, 0);
  ASSERT_EQ(manifold.point_count, 4);
  EXPECT_EQ(manifold.normal, -y_axis);
  for (const ManifoldPoint& point : manifold.points) {
    EXPECT_NEAR(abs(point.offset.x - 0.325F), 0.175F, 1e-6F);
    EXPECT_NEAR(point.separation, -0.01F, 1e-6F);
  }
  EXPECT_EQ(collide_face(convex_of(Sphere{}), strip, y_axis, 0.19F, 0).point_count, 0);
  EXPECT_EQ(collide_face(convex_of(Sphere{}), strip, y_axis, 0.21F, 0).point_count, 1);

  const Vec3 needle[] = {{0.1F, -0.49F, 0}, {9, -0.49F, 0.01F}, {9, -0.49F, -0.01F}};
  EXPECT_EQ(collide_face(convex_of(Sphere{}), needle, y_axis, 0.05F, 0).point_count, 0);
}

}  // namespace
}  // namespace sinew::test::convex
