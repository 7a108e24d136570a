#include "sinew/collision/shape_queries.hpp"

#include <limits>

#include "geometry/random_surfaces.hpp"
#include "support/math.hpp"

namespace sinew::test::shape_queries {

Shape any_solid(RandomShapes& random) {
  return random.below(8) == 0 ? random.shape(ShapeKind::plane) : random_convex(random);
}

Shape any_surface(RandomShapes& random) {
  if (random.below(2) == 0) return Shape(random_soup(random, 30, 1.5F), random.vector(0.5F, 1.5F));
  return random_field(random, 4, 4, 0.5F, 10);
}

/// Goes by GJK, which shares nothing with the ray casts.
float distance_to(const Shape& shape, const RigidTransform& pose, Vec3 point) {
  return must(closest_point(shape, pose, point)).distance;
}

TEST(ShapeQueries, ClosestPointsOfSolidsAreExact) {
  RandomShapes random;
  for (int trial = 0; trial < 2000; ++trial) {
    const Shape shape = random.shape(static_cast<ShapeKind>(trial % 4));
    const RigidTransform pose = random.placement(5);
    const Vec3 local = random.vector(-1.5F, 1.5F), point = transform_point(pose, local);
    const SurfacePoint found = must(closest_point(shape, pose, point));
    ASSERT_NEAR(found.distance, signed_distance(shape, local), 1e-4F);
    ASSERT_TRUE(near(found.point + found.normal * found.distance, point, 1e-4F));
  }
}

TEST(ShapeQueries, RaysStopWhereTheyFirstReachASolid) {
  RandomShapes random;
  int hits = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const Shape shape = any_solid(random);
    const RigidTransform pose = trial % 4 == 0 ? RigidTransform{} : random.placement(0.5F);
    Ray ray{random.vector(-2, 2)};
    ray.displacement = (random.vector(-1, 1) - ray.origin) * random.between(0.3F, 2);
    for (int zero = 0; zero < trial % 3; ++zero) ray.displacement[random.below(3)] = 0;
    const auto hit = must(cast_ray(shape, pose, ray));
    if (distance_to(shape, pose, ray.origin) < -1e-3F) {
      ASSERT_TRUE(hit && hit->fraction == 0 && hit->point == ray.origin);
    }
    if (hit && hit->fraction == 0) continue;
    for (int part = 0; part <= 16; ++part) {
      ASSERT_GT(distance_to(shape, pose, point_at(ray, (hit ? hit->fraction : 1) * part / 16)), -1e-3F) << trial;
    }
    if (!hit) continue;
    ++hits;
    ASSERT_NEAR(distance_to(shape, pose, hit->point), 0, 1e-3F) << trial;
    ASSERT_NEAR(distance_to(shape, pose, hit->point + hit->normal), 1, 1e-3F) << trial;
  }
  EXPECT_GT(hits, 250);
}

TEST(ShapeQueries, RayThatLeavesASurfaceMisses) {
  for (const Shape& shape :
       {Shape(Sphere{1}), Shape(Box{{1, 1, 1}}), Shape(Capsule{}), Shape(Cylinder{1, 1}), Shape(Plane{y_axis, 1})}) {
    EXPECT_FALSE(must(cast_ray(shape, {}, {y_axis, y_axis})));
    EXPECT_TRUE(near(must(cast_ray(shape, {}, {y_axis, -y_axis})).value().normal, y_axis, 1e-6F));
    EXPECT_TRUE(must(cast_ray(shape, {}, {{}, {}})));
    EXPECT_FALSE(must(cast_ray(shape, {}, {y_axis * 2, {}})));
  }
}

TEST(ShapeQueries, DistantRayTellsASmallSphereFromItsSurroundings) {
  for (const float aside : {0.009F, 0.011F}) {
    EXPECT_EQ(must(cast_ray(Sphere{0.01F}, {}, {{aside, 0, 2000}, {0, 0, -4000}})).has_value(), aside < 0.01F);
  }
}

TEST(ShapeQueries, OverlapsAndClosestPointsAgreeOnEveryKind) {
  RandomShapes random;
  for (int trial = 0; trial < 600; ++trial) {
    const Shape shape = trial % 2 == 0 ? any_solid(random) : any_surface(random);
    const RigidTransform pose = random.placement(1);
    const Vec3 point = random.vector(-3, 3);
    const SurfacePoint found = must(closest_point(shape, pose, point));
    ASSERT_TRUE(near(found.point + found.normal * found.distance, point, 1e-3F));
    ASSERT_TRUE(must(shapes_overlap(Sphere{max(found.distance, 0) + 1e-3F}, {point}, shape, pose)));
    if (found.distance < 2e-3F) continue;
    ASSERT_FALSE(must(shapes_overlap(shape, pose, Sphere{found.distance - 1e-3F}, {point})));
  }
}

TEST(ShapeQueries, CastsStopWhereTheOverlapBegins) {
  RandomShapes random;
  int hits = 0;
  for (int trial = 0; trial < 900; ++trial) {
    const bool is_ground = trial % 2 == 0;
    const Shape shape = is_ground ? Shape(random_field(random, 14, 10, 0.2F)) : any_solid(random);
    const RigidTransform pose = is_ground ? RigidTransform{{-4.5F, 0, -5}} : random.placement(0.5F);
    const ShapeCast cast{random_convex(random),
                         {random.vector(-1, 1) + y_axis * 3, random.rotation()},
                         random.vector(-1.5F, 1.5F) - y_axis * 3};
    const auto overlaps_at = [&](float fraction, Vec3 shift) {
      const Vec3 position = cast.start.position + cast.displacement * fraction + shift;
      return must(shapes_overlap(shape, pose, cast.shape, {position, cast.start.rotation}));
    };
    const auto hit = must(cast_shape(shape, pose, cast));
    if (hit && hit->depth > 0) {
      ASSERT_TRUE(overlaps_at(0, {}) && !overlaps_at(0, hit->normal * (hit->depth + 2e-3F)));
      continue;
    }
    const float end = (hit ? hit->fraction : 1) - 2e-3F;
    for (int part = 0; part <= 8 && end > 0; ++part) ASSERT_FALSE(overlaps_at(end * part / 8, {})) << trial;
    if (!hit) continue;
    ++hits;
    ASSERT_TRUE(overlaps_at(hit->fraction, hit->normal * -2e-3F)) << trial;
    ASSERT_NEAR(distance_to(shape, pose, hit->point), 0, 2e-3F) << trial;
  }
  EXPECT_GT(hits, 400);
}

TEST(ShapeQueries, CastsSlideOverFlatGroundAndPassItFromBelow) {
  RandomShapes random;
  const auto field = random_field(random, 12, 12, 0);
  for (const Shape& ground : {Shape(field), Shape(mesh_like(*field)), Shape(Plane{})}) {
    for (const Shape& shape : {Shape(Sphere{}), Shape(Box{}), Shape(Cylinder{}), Shape(Capsule{0.25F, 0.25F})}) {
      EXPECT_FALSE(must(cast_shape(ground, {}, {shape, {{1, 0.5F, 1}}, {5, 0, 8}})));
      EXPECT_FALSE(must(cast_shape(ground, {}, {shape, {{1, 0.5F, 1}}, {5, 1, 8}})));
      const CastHit pressed = must(cast_shape(ground, {}, {shape, {{2, 0.5F, 2}}, {1, -1, 0}})).value();
      EXPECT_NEAR(pressed.fraction, 0, 1e-4F);
      EXPECT_TRUE(near(pressed.normal, y_axis, 1e-3F));
      const CastHit sunk = must(cast_shape(ground, {}, {shape, {{2, 0.4F, 2}}, {1, 0, 0}})).value();
      EXPECT_NEAR(sunk.depth, 0.1F, 1e-3F);
      EXPECT_TRUE(near(sunk.normal, y_axis, 1e-3F));
      if (!ground.has_triangles()) continue;
      EXPECT_FALSE(must(cast_shape(ground, {}, {shape, {{2, -2, 2}}, {0, 4, 0}})));
      EXPECT_FALSE(must(cast_shape(ground, {}, {shape, {{2, -2, 2}}, {3, 4, 5}})));
      EXPECT_NEAR(must(cast_shape(ground, {}, {shape, {{-2, 0, 2}}, {4, 0, 0}})).value().point.x, 0, 1e-3F);
    }
  }
}

TEST(ShapeQueries, RefuseBadInput) {
  const Vec3 broken{0, std::numeric_limits<float>::quiet_NaN(), 0};
  const auto refused = [](const auto& result, const char* words) {
    return fails_with(result, ErrorCode::invalid_argument, words);
  };
  EXPECT_TRUE(refused(cast_ray(Sphere{-1}, {}, {}), "radius"));
  EXPECT_TRUE(refused(cast_ray(Box{}, {broken}, {}), "position"));
  EXPECT_TRUE(refused(cast_ray(Box{}, {{}, {0, 0, 0, 0}}, {}), "rotation"));
  EXPECT_TRUE(refused(cast_ray(Box{}, {}, {{}, broken}), "displacement"));
  EXPECT_TRUE(refused(cast_ray(std::shared_ptr<const TriangleMesh>(), {}, {}), "null"));
  EXPECT_TRUE(refused(cast_shape(Box{}, {}, {Plane{}}), "convex"));
  EXPECT_TRUE(refused(shapes_overlap(Plane{}, {}, Plane{}, {}), "convex"));
  EXPECT_TRUE(refused(closest_point(Box{}, {}, broken), "point"));
}

}  // namespace sinew::test::shape_queries
