// The public contact query: its features, its other shapes and what it refuses.
#include "sinew/collision/shape_contact.hpp"

#include <gtest/gtest.h>

#include "collision/convex_cases.hpp"
#include "sinew/geometry/triangle_mesh.hpp"

namespace sinew::test::convex {
namespace {

ShapeContact contact_of(const Pair& pair, ContactMethod method = ContactMethod::automatic) {
  return must(find_contact(pair.a.shape, pair.a.transform, pair.b.shape, pair.b.transform, {0.1F, method})).value();
}

/// From a point to the named feature of a hull, or to the plane of a face.
float distance_to(const Placed& placed, Feature feature, Vec3 world_point) {
  const ConvexHull& hull = *placed.shape.hull();
  const Vec3 point = transform_point(inverse(placed.transform), world_point);
  if (feature.kind == FeatureKind::face) return abs(signed_distance(hull.face(feature.index).plane, point));
  const Vec3 start = hull.vertices()[feature.index];
  if (feature.kind == FeatureKind::vertex) return distance(point, start);
  return length(cross(point - start, normalize(hull.vertices()[feature.end] - start)));
}

bool is_preferred(const ShapeContactPoint& point) {
  return static_cast<int>(point.feature_a.kind) + static_cast<int>(point.feature_b.kind) == 2;
}

TEST(ShapeContact, IsFoundAsTheManualShows) {
  const Shape crate = Box{{0.5F, 0.5F, 0.5F}}, barrel = Cylinder{.radius = 0.3F, .half_height = 0.5F};
  const RigidTransform crate_at{}, barrel_at{.position = {0, 0.98F, 0}};
  const Result<std::optional<ShapeContact>> found = find_contact(crate, crate_at, barrel, barrel_at);
  ASSERT_TRUE(found && *found);
  const ShapeContact& contact = **found;
  const Vec3 way_out = contact.normal * contact.depth;  // 2 cm upwards, for the barrel.
  EXPECT_TRUE(near(way_out, {0, 0.02F, 0}, 1e-6F));
  EXPECT_EQ(contact.point_count, 4);
  EXPECT_EQ(contact.points[0].feature_a, (Feature{FeatureKind::face, 3}));
  EXPECT_EQ(contact.points[0].feature_b, (Feature{FeatureKind::edge, 1}));

  ContactCache cache;  // One for each pair, kept from frame to frame.
  const ShapeContactDef tracking{.max_distance = 10, .method = ContactMethod::v_clip, .cache = &cache};
  const auto apart = find_contact(crate, crate_at, crate, {.position = {3, 0, 0}}, tracking);  // Its depth is -2.
  EXPECT_NEAR(must(apart).value().depth, -2, 1e-6F);
  EXPECT_FALSE(must(find_contact(crate, crate_at, crate, {.position = {11.1F, 0, 0}}, tracking)));
}

TEST(ShapeContact, NamesTheFeaturesOfBoxes) {
  const Quat on_corner = rotation_between({1, 1, 1}, -y_axis);
  const ShapeContactPoint corner = contact_of({{Box{}, {}}, {Box{}, {{0, 1.36F, 0}, on_corner}}}).points[0];
  EXPECT_EQ(corner.feature_a, (Feature{FeatureKind::face, 3}));
  EXPECT_EQ(corner.feature_b, (Feature{FeatureKind::vertex, 7}));

  const Placed ridge{Box{}, {{}, turn(z_axis, pi / 4)}}, keel{Box{}, {{0, 1.4F, 0}, turn(x_axis, pi / 4)}};
  const ShapeContactPoint crossing = contact_of({ridge, keel}).points[0];
  EXPECT_EQ(crossing.feature_a, (Feature{FeatureKind::edge, 3, 7}));
  EXPECT_EQ(crossing.feature_b, (Feature{FeatureKind::edge, 4, 5}));

  const ShapeContactPoint tips = contact_of({{Box{}, {}}, {Box{}, {{1.03F, 1.03F, 1.03F}}}}).points[0];
  EXPECT_EQ(tips.feature_a, (Feature{FeatureKind::vertex, 7}));
  EXPECT_EQ(tips.feature_b, (Feature{FeatureKind::vertex, 0}));
}

TEST(ShapeContact, PrefersAVertexWithAFaceOrTwoEdges) {
  for (const Vec3 offset : {Vec3{0, 1, 0}, Vec3{0.5F, 0.99F, 0}, Vec3{0.6F, 1.01F, 0.7F}, Vec3{1.02F, 1.02F, 0.3F}}) {
    for (const auto method : {ContactMethod::gjk, ContactMethod::separating_axes, ContactMethod::v_clip}) {
      const ShapeContact contact = contact_of({{Box{}, {}}, {Box{}, {offset}}}, method);
      EXPECT_EQ(contact.point_count, offset.x > 1 ? 2 : 4) << offset;
      for (int i = 0; i < contact.point_count; ++i) EXPECT_TRUE(is_preferred(contact.points[i])) << offset;
    }
  }
}

TEST(ShapeContact, LiesOnTheFeaturesThatItNames) {
  Cases random;
  int overlapping = 0;
  for (int trial = 0; trial < 1000 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Pair pair = trial % 2 == 0 ? random.any_pair(ShapeKind::hull, ShapeKind::hull)
                                     : random.aligned_pair(ShapeKind::hull, ShapeKind::hull);
    const auto contact = must(find_contact(pair.a.shape, pair.a.transform, pair.b.shape, pair.b.transform));
    if (!contact) continue;
    ++overlapping;
    for (const ShapeContactPoint& point : std::span(contact->points, contact->point_count)) {
      const Vec3 half_depth = contact->normal * (point.depth / 2);
      EXPECT_LE(distance_to(pair.a, point.feature_a, point.position + half_depth), 1e-4F);
      EXPECT_LE(distance_to(pair.b, point.feature_b, point.position - half_depth), 1e-4F);
    }
    EXPECT_TRUE(trial % 2 == 1 || is_preferred(contact->points[0]));
  }
  EXPECT_GT(overlapping, 200);
}

TEST(ShapeContact, MeetsPlanesAndMeshesInEitherOrder) {
  const Vec3 corners[] = {{-9, 0, -9}, {-9, 0, 9}, {9, 0, 9}, {9, 0, -9}};
  const std::uint32_t indices[] = {0, 1, 2, 0, 2, 3};
  Cases random;
  for (const Shape& ground : {Shape(Plane{}), Shape(must(TriangleMesh::create(corners, indices)))}) {
    for (const auto kind :
         {ShapeKind::sphere, ShapeKind::capsule, ShapeKind::box, ShapeKind::cylinder, ShapeKind::hull}) {
      const Placed floor{ground, random.placement(5)};
      Placed solid{random.solid(kind), {{4, 0, -4}, random.rotation()}};
      solid.transform.position.y = -0.01F - farthest(solid, -y_axis).y;
      solid.transform = floor.transform * solid.transform;
      const ShapeContact contact = contact_of({floor, solid});
      EXPECT_NEAR(contact.depth, 0.01F, 1e-5F);
      EXPECT_TRUE(near(contact.normal, transform_direction(floor.transform, y_axis), 1e-5F));
      EXPECT_TRUE(near(contact_of({solid, floor}).normal, -contact.normal, 1e-5F));
      EXPECT_EQ(contact.points[0].feature_a, Feature{});
      EXPECT_EQ(contact.triangle, ground.has_triangles() ? 1 : 0);
    }
  }
}

TEST(ShapeContact, RefusesBadInputWithTheReason) {
  const auto refuses = [](const Shape& a, const RigidTransform& at, const Shape& b, const ShapeContactDef& def,
                          const char* words) {
    return fails_with(find_contact(a, at, b, {}, def), ErrorCode::invalid_argument, words) &&
           fails_with(find_contact(b, {}, a, at, def), ErrorCode::invalid_argument, words);
  };
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_TRUE(refuses(Cylinder{-1, 1}, {}, Box{}, {}, "radius"));
  EXPECT_TRUE(refuses(Box{}, {{nan, 0, 0}}, Box{}, {}, "position"));
  EXPECT_TRUE(refuses(Box{}, {{}, {0, 0, 0, 0}}, Box{}, {}, "rotation"));
  EXPECT_TRUE(refuses(Box{}, {}, Box{}, {nan}, "max_distance"));
  EXPECT_TRUE(refuses(Box{}, {}, Box{}, {-1}, "max_distance"));
  EXPECT_TRUE(refuses(Plane{}, {}, Plane{}, {}, "convex"));
  EXPECT_TRUE(refuses(Plane{}, {}, Box{}, {0, ContactMethod::gjk}, "GJK"));
  EXPECT_TRUE(refuses(Sphere{}, {}, Box{}, {0, ContactMethod::v_clip}, "boxes or hulls"));
  EXPECT_TRUE(refuses(Box{}, {}, Box{}, {0, static_cast<ContactMethod>(9)}, "method 9"));
}

TEST(ShapeContact, IsFiniteAtEverySizeAndDistance) {
  Cases random;
  const auto size = [&] { return clamp(std::pow(10.0F, random.between(-6, 7)), min_shape_size, max_shape_size); };
  const auto any = [&](int kind) -> Shape {
    if (kind == 0) return Box{{size(), size(), size()}};
    return kind == 1 ? Shape(Cylinder{size(), size()}) : Shape(Capsule{size(), size()});
  };
  for (int trial = 0; trial < 6000 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const bool are_boxes = trial % 2 == 0;
    const ShapeContactDef def{infinity, static_cast<ContactMethod>(random.below(are_boxes ? 4 : 2))};
    const Shape a = any(are_boxes ? 0 : random.below(3)), b = any(are_boxes ? 0 : random.below(3));
    const RigidTransform at = random.placement(std::pow(10.0F, random.between(-9, 9)));
    const ShapeContact contact = must(find_contact(a, {}, b, at, def)).value();
    EXPECT_NEAR(length(contact.normal), 1, 1e-4F);
    EXPECT_TRUE(is_finite(contact.depth) && is_finite(contact.points[0].position));
  }
}

}  // namespace
}  // namespace sinew::test::convex
