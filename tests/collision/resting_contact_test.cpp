// The arrangements that bodies come to rest in, where every tie and every parallel is exact or nearly so.
#include <gtest/gtest.h>

#include <initializer_list>
#include <limits>

#include "collision/collide.hpp"
#include "geometry/random_shapes.hpp"
#include "support/math.hpp"

namespace sinew::test {
namespace {

constexpr float reach = 0.02F;

Quat turn(Vec3 axis, float angle) { return to_quat(AxisAngle{axis, angle}); }

void expect_contact(const Manifold& manifold, Vec3 normal, float separation, std::initializer_list<Vec3> offsets) {
  ASSERT_EQ(manifold.point_count, offsets.size());
  EXPECT_TRUE(near(manifold.normal, normal, 1e-5F));
  for (const Vec3 offset : offsets) {
    int matches = 0;
    for (int i = 0; i < manifold.point_count; ++i) {
      EXPECT_NEAR(manifold.points[i].separation, separation, 1e-5F);
      matches += distance(manifold.points[i].offset, offset) < 0.002F ? 1 : 0;
    }
    EXPECT_EQ(matches, 1) << offset;
  }
}

/// The farthest that a point has moved, going by its feature.
float largest_jump(const Manifold& before, const Manifold& after) {
  float largest = 0;
  for (const ManifoldPoint& point : after.points) {
    float jump = std::numeric_limits<float>::infinity();
    for (const ManifoldPoint& old : before.points) {
      if (old.feature == point.feature) jump = distance(old.offset, point.offset);
    }
    largest = max(largest, jump);
  }
  return largest;
}

float covered_area(const Manifold& manifold) {
  const auto diagonals = [&](int a, int b, int c, int d) {
    const ManifoldPoint* p = manifold.points;
    return length(cross(p[a].offset - p[b].offset, p[c].offset - p[d].offset)) / 2;
  };
  return max(diagonals(0, 1, 2, 3), max(diagonals(0, 2, 1, 3), diagonals(0, 3, 1, 2)));
}

TEST(RestingContact, AlignedCubesTouchAtTheirFourCorners) {
  for (const float gap : {-0.1F, 0.0F, 0.015F}) {
    const float y = 0.5F + gap / 2;
    expect_contact(collide(Box{}, {}, Box{}, {{0, 1 + gap, 0}}, reach), y_axis, gap,
                   {{0.5F, y, 0.5F}, {-0.5F, y, 0.5F}, {0.5F, y, -0.5F}, {-0.5F, y, -0.5F}});
  }
  EXPECT_EQ(collide(Box{}, {}, Box{}, {{0, 1, 0}}, 0).point_count, 4);
  EXPECT_EQ(collide(Box{}, {}, Box{}, {{0, 1.03F, 0}}, reach).point_count, 0);
}

TEST(RestingContact, CubesThatApproachByACornerHaveAPoint) {
  expect_contact(collide(Box{}, {}, Box{}, {{1.01F, 1.01F, 1.01F}}, reach), normalize(Vec3{1, 1, 1}),
                 0.01F * sqrt(3.0F), {{0.505F, 0.505F, 0.505F}});
  EXPECT_EQ(collide(Box{}, {}, Box{}, {{1.015F, 1.015F, 1.015F}}, reach).point_count, 0);
}

TEST(RestingContact, StaggeredCubesTouchAtTheCornersOfTheirOverlap) {
  expect_contact(collide(Box{}, {}, Box{}, {{0.6F, 1, 0.7F}}, reach), y_axis, 0,
                 {{0.1F, 0.5F, 0.2F}, {0.5F, 0.5F, 0.2F}, {0.1F, 0.5F, 0.5F}, {0.5F, 0.5F, 0.5F}});
}

TEST(RestingContact, ACubeStandsOnAPlaneOrAWideFloorFarFromTheOrigin) {
  const Vec3 far{30000, 0, -20000};
  for (const Shape& floor : {Shape(Plane{y_axis, 1}), Shape(Box{{500, 1, 500}})}) {
    expect_contact(collide(Box{}, {far + Vec3{3, 1.5F, 4}}, floor, {far}, reach), -y_axis, 0,
                   {{0.5F, -0.5F, 0.5F}, {-0.5F, -0.5F, 0.5F}, {0.5F, -0.5F, -0.5F}, {-0.5F, -0.5F, -0.5F}});
  }
}

TEST(RestingContact, CrossedEdgesTouchAtOnePoint) {
  const float ridge = sqrt(0.5F);
  expect_contact(
      collide(Box{}, {{}, turn(x_axis, pi / 4)}, Box{}, {{0.2F, 2 * ridge + 0.01F, 0}, turn(z_axis, pi / 4)}, reach),
      y_axis, 0.01F, {{0.2F, ridge + 0.005F, 0}});
}

TEST(RestingContact, WideSheetsThatOverlapAtACornerAreNotPushedSideways) {
  const Box sheet{{5, 0.1F, 5}};
  const Vec3 corner{4.95F, 0.1F, 4.95F};
  const Quat tilt = turn(normalize(Vec3{1, 0, 1}), 0.02F);
  const Manifold manifold = collide(sheet, {}, sheet, {corner + rotate(tilt, corner), tilt}, reach);
  ASSERT_EQ(manifold.point_count, 4);
  EXPECT_TRUE(near(manifold.normal, y_axis, 0.03F));
  for (const ManifoldPoint& point : manifold.points) EXPECT_NEAR(point.separation, 0, 0.002F);
}

TEST(RestingContact, ParallelCapsulesTouchAtBothEndsOfTheirOverlap) {
  const Capsule capsule{0.25F, 1};
  for (const Quat rotation : {Quat{}, turn(x_axis, pi)}) {
    expect_contact(collide(capsule, {}, capsule, {{0.5F, 0.6F, 0}, rotation}, reach), x_axis, 0,
                   {{0.25F, -0.4F, 0}, {0.25F, 1, 0}});
  }
  expect_contact(collide(capsule, {}, capsule, {{0, 2.5F, 0}}, reach), y_axis, 0, {{0, 1.25F, 0}});
  expect_contact(collide(capsule, {}, capsule, {{0.5F, 0.6F, 0}, turn(x_axis, pi / 2)}, reach), x_axis, 0,
                 {{0.25F, 0.6F, 0}});
}

TEST(RestingContact, ALyingCapsuleIsHeldAtBothEnds) {
  const Capsule capsule{0.25F, 0.4F};
  const Quat lying = turn(z_axis, pi / 2);
  expect_contact(collide(Plane{}, {}, capsule, {{0, 0.25F, 0}, lying}, reach), y_axis, 0,
                 {{-0.4F, 0, 0}, {0.4F, 0, 0}});
  expect_contact(collide(Box{}, {}, capsule, {{0, 0.75F, 0}, lying}, reach), y_axis, 0,
                 {{-0.4F, 0.5F, 0}, {0.4F, 0.5F, 0}});
  expect_contact(collide(Box{}, {}, capsule, {{0.3F, 0.75F, 0}, lying}, reach), y_axis, 0,
                 {{-0.1F, 0.5F, 0}, {0.5F, 0.5F, 0}});
  expect_contact(collide(Box{}, {}, capsule, {{0, 0.7F, 0.65F}, lying}, reach), {0, 0.8F, 0.6F}, 0,
                 {{-0.4F, 0.5F, 0.5F}, {0.4F, 0.5F, 0.5F}});
}

TEST(RestingContact, AStandingCapsuleOrOneWithNoLengthHasOnePoint) {
  for (const Shape& floor : {Shape(Plane{y_axis, 0.5F}), Shape(Box{})}) {
    expect_contact(collide(floor, {}, Capsule{0.25F, 1}, {{0, 1.75F, 0}}, reach), y_axis, 0, {{0, 0.5F, 0}});
    expect_contact(collide(floor, {}, Capsule{0.25F, 0}, {{0, 0.75F, 0}}, reach), y_axis, 0, {{0, 0.5F, 0}});
  }
}

TEST(RestingContact, ConcentricShapesHaveAWayOut) {
  const Shape shapes[] = {Sphere{}, Capsule{}, Box{}};  // Each is 1 m across at its narrowest.
  for (const Shape& a : shapes) {
    for (const Shape& b : shapes) {
      const Manifold manifold = collide(a, {}, b, {}, 0);
      ASSERT_GT(manifold.point_count, 0);
      EXPECT_NEAR(length(manifold.normal), 1, 1e-6F);
      EXPECT_NEAR(manifold.points[0].separation, -1, 1e-5F);
    }
  }
}

TEST(RestingContact, TwoPlanesNeverTouch) { EXPECT_EQ(collide(Plane{}, {}, Plane{x_axis}, {}, reach).point_count, 0); }

/// The largest jump of a point while `upper` trembles on a cube by 0.1 mm and 0.1 mrad.
float largest_jump_while_trembling(const RigidTransform& upper, float min_area, RandomShapes& random) {
  PairCache cache;
  Manifold previous = collide(Box{}, {}, Box{}, upper, reach, cache);
  float largest = 0;
  for (int frame = 0; frame < 50; ++frame) {
    const RigidTransform tremor{random.vector(-1e-4F, 1e-4F), turn(random.direction(), 1e-4F)};
    const Manifold manifold = collide(Box{}, {}, Box{}, upper * tremor, reach, cache);
    EXPECT_EQ(manifold.point_count, 4);
    EXPECT_GT(covered_area(manifold), min_area);
    largest = max(largest, largest_jump(previous, manifold));
    previous = manifold;
  }
  return largest;
}

TEST(RestingContact, TremblingCubesKeepTheirPointsWhereChoicesAreTied) {
  RandomShapes random;
  EXPECT_LT(largest_jump_while_trembling({{0, 1, 0}}, 0.99F, random), 0.002F);
  EXPECT_LT(largest_jump_while_trembling({{0, 1, 0}, turn(y_axis, pi / 4)}, 0.55F, random), 0.002F);
  EXPECT_LT(largest_jump_while_trembling({{0, 1, 0}, turn(y_axis, 0.02F)}, 0.95F, random), 0.002F);
}

// Where two sides cross at a fine angle, a point may slide along them, but it never leaves for another corner.
TEST(RestingContact, TremblingCubesInACarelessStackKeepTheirPoints) {
  RandomShapes random;
  for (int trial = 0; trial < 1000; ++trial) {
    const RigidTransform upper{{random.between(-0.02F, 0.02F), 0.999F, random.between(-0.02F, 0.02F)},
                               turn(y_axis, random.between(-0.04F, 0.04F))};
    ASSERT_LT(largest_jump_while_trembling(upper, 0.8F, random), 0.3F) << trial;
  }
}

}  // namespace
}  // namespace sinew::test
