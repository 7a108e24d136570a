#include "geometry/extent.hpp"
#include "geometry/point_cloud.hpp"
#include "geometry/random_clouds.hpp"
#include "sinew/geometry/height_field.hpp"

namespace sinew::test::scaling {

Shape cube_hull() { return must(ConvexHull::create(moved(box_corners({1, 1, 1}), RigidTransform{{2, 0, 0}}))); }
Shape cube_mesh() { return must(TriangleMesh::create(box_corners({1, 1, 1}), box_triangles)); }
Shape slope() {
  const float heights[] = {0, 1, 2, 3};
  return must(HeightField::create({2, 2, heights}));
}

TEST(Scaled, StretchesTheBoundsOfEveryShape) {
  const std::pair<Shape, Vec3> cases[] = {
      {Sphere{}, {3, 3, 3}},    {Capsule{1, 2}, {3, 3, 3}}, {Cylinder{1, 2}, {3, 4, 3}}, {Box{}, {2, 3, 4}},
      {cube_hull(), {2, 3, 4}}, {cube_mesh(), {2, 3, 4}},   {slope(), {2, 0.5F, 4}}};
  for (const auto& [shape, scale] : cases) {
    const Shape twice = must(scaled(must(scaled(shape, scale)), scale));
    const Aabb before = bounds_of(shape);
    EXPECT_EQ(twice.kind(), shape.kind());
    EXPECT_EQ(bounds_of(twice), (Aabb{before.lower * scale * scale, before.upper * scale * scale}));
    EXPECT_TRUE(twice.mesh() == shape.mesh() && twice.height_field() == shape.height_field());
  }
}

TEST(Scaled, KeepsThePointsOfAPlaneOnIt) {
  RandomShapes random;
  for (int trial = 0; trial < 100; ++trial) {
    const Plane plane{random.direction(), random.between(-2, 2)};
    const Vec3 scale = random.vector(0.2F, 5), anywhere = random.vector(-2, 2);
    const Vec3 on_plane = anywhere - plane.normal * signed_distance(plane, anywhere);
    const Shape stretched = must(scaled(plane, scale));
    ASSERT_NEAR(signed_distance(stretched, on_plane * scale), 0, 1e-5F);
    ASSERT_GT(signed_distance(stretched, (on_plane + plane.normal) * scale), 0);
  }
}

TEST(Scaled, RefusesWhatNoShapeCanBe) {
  EXPECT_TRUE(is_invalid(scaled(Sphere{}, {1, 2, 1}), "round"));
  EXPECT_TRUE(is_invalid(scaled(Capsule{}, {1, 2, 1}), "round"));
  EXPECT_TRUE(is_invalid(scaled(Cylinder{}, {1, 1, 2}), "round"));
  EXPECT_TRUE(is_invalid(scaled(Box{}, {1e-6F, 1, 1}), "half extent"));
  EXPECT_TRUE(is_invalid(scaled(cube_hull(), {1e-6F, 1, 1}), "no volume"));
  EXPECT_TRUE(is_invalid(scaled(slope(), {1, 1e6F, 1}), "farthest coordinate"));
  for (const float factor : {0.0F, -1.0F, unusable_numbers[0], unusable_numbers[1]}) {
    EXPECT_TRUE(is_invalid(scaled(Box{}, {1, factor, 1}), "scale"));
    EXPECT_TRUE(is_invalid(
        validate({must(TriangleMesh::create(box_corners({1, 1, 1}), box_triangles)), {1, 1, factor}}), "scale"));
  }
}

TEST(Shape, RefusesBadCylindersAndMissingData) {
  EXPECT_TRUE(is_invalid(validate(Cylinder{-1, 1}), "cylinder's radius"));
  EXPECT_TRUE(is_invalid(validate(Cylinder{1, 0}), "cylinder's half height"));
  EXPECT_TRUE(is_invalid(validate(std::shared_ptr<const ConvexHull>()), "null"));
  EXPECT_TRUE(is_invalid(validate(std::shared_ptr<const TriangleMesh>()), "null"));
  EXPECT_TRUE(is_invalid(scaled(std::shared_ptr<const HeightField>(), {1, 1, 1}), "null"));
}

TEST(Bounds, AndExtentsFitCylindersHullsAndMeshes) {
  RandomShapes random;
  const std::pair<Shape, Points> cases[] = {{Cylinder{0.5F, 2}, prism(1024, 0.5F, 2)},
                                            {must(ConvexHull::create(prism(7, 1, 2))), prism(7, 1, 2)},
                                            {must(scaled(cube_mesh(), {1, 2, 3})), box_corners({1, 2, 3})}};
  for (const auto& [shape, points] : cases) {
    EXPECT_NEAR(extent_of(shape).reach, length(points[0]), 1e-5F);
    for (int trial = 0; trial < 50; ++trial) {
      const RigidTransform transform = random.placement(5);
      const Aabb found = bounds_of(shape, transform), expected = box_around(moved(points, transform));
      ASSERT_TRUE(near(found.lower, expected.lower, 2e-5F) && near(found.upper, expected.upper, 2e-5F));
    }
  }
}

}  // namespace sinew::test::scaling
