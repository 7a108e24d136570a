// Random pairs of every two kinds, against answers that share no code with collide().
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "collision/collide.hpp"
#include "collision/convex_cases.hpp"
#include "sinew/core/hash.hpp"
#include "support/math.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test::convex {
namespace {

constexpr float margin = 0.1F;
constexpr float rounding = 1e-4F;
/// What a manifold may give up to be steady: half a percent of the largest radii and gap that are drawn here.
constexpr float steadiness = 0.007F;

Manifold manifold_of(const Placed& a, const Placed& b) {
  return collide(a.shape, a.transform, b.shape, b.transform, margin);
}

float least_separation(const Manifold& manifold) {
  float least = std::numeric_limits<float>::infinity();
  for (int i = 0; i < manifold.point_count; ++i) least = min(least, manifold.points[i].separation);
  return least;
}

bool has_plane(const Pair& pair) { return pair.a.shape.plane() != nullptr || pair.b.shape.plane() != nullptr; }

void expect_well_formed(const Manifold& manifold) {
  ASSERT_LE(manifold.point_count, max_manifold_points);
  EXPECT_NEAR(length(manifold.normal), 1, rounding);
  for (int i = 0; i < manifold.point_count; ++i) {
    EXPECT_TRUE(is_finite(manifold.points[i].offset));
    EXPECT_LE(manifold.points[i].separation, margin);
    for (int j = 0; j < i; ++j) EXPECT_NE(manifold.points[i].feature, manifold.points[j].feature);
  }
}

/// The ends of each point's gap must be on the two surfaces. But under the raised end of a tilted capsule there is
/// more of the capsule, so that point may be inside it.
void expect_points_on_surfaces(const Pair& pair, const Manifold& manifold) {
  for (int i = 0; i < manifold.point_count; ++i) {
    const ManifoldPoint& point = manifold.points[i];
    const auto expect_on = [&](const Placed& placed, float side) {
      const Vec3 end = pair.a.transform.position + point.offset + manifold.normal * (side * point.separation / 2);
      const bool may_be_inside = placed.shape.capsule() != nullptr && point.separation > least_separation(manifold);
      const float height = height_above(placed, end);
      EXPECT_LE(may_be_inside ? height : abs(height), steadiness);
    };
    expect_on(pair.a, -1);
    expect_on(pair.b, 1);
  }
}

void expect_rightly_empty(const Pair& pair, float searched) {
  if (has_plane(pair)) {
    EXPECT_GT(searched, margin - rounding);
    return;
  }
  const Vec3 towards_a = normalize(pair.a.transform.position - pair.b.transform.position);
  EXPECT_FALSE(solids_overlap(with_b_moved(pair, towards_a * (margin - steadiness))));
}

using EveryPair = KindsTest;

TEST_P(EveryPair, HasTheRightDepthNormalAndPoints) {
  int touching = 0;
  for (int trial = 0; trial < 1000 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Pair pair = pair_for(trial);
    const Manifold manifold = manifold_of(pair.a, pair.b);
    const float searched = searched_distance(pair, random_);
    if (manifold.point_count == 0) {
      expect_rightly_empty(pair, searched);
      continue;
    }
    ++touching;
    expect_well_formed(manifold);
    expect_points_on_surfaces(pair, manifold);
    const float separation = least_separation(manifold);
    EXPECT_GE(separation, searched - steadiness) << "there is a shorter way out";
    if (has_plane(pair)) {
      EXPECT_NEAR(separation, searched, rounding);
    } else if (separation < 0) {
      EXPECT_FALSE(solids_overlap(with_b_moved(pair, manifold.normal * (2 * steadiness - separation))))
          << "the normal and depth do not part them";
    }
  }
  EXPECT_GT(touching, 200);
}

void expect_same_contact(const Manifold& actual, const Manifold& expected, const RigidTransform& motion) {
  ASSERT_EQ(actual.point_count, expected.point_count);
  for (int i = 0; i < actual.point_count; ++i) {
    EXPECT_TRUE(near(actual.normal, transform_direction(motion, expected.normal), 0.01F));
    const auto matches = [&](const ManifoldPoint& point) {
      return distance(actual.points[i].offset, transform_point(motion, point.offset)) < 0.01F &&
             abs(actual.points[i].separation - point.separation) < steadiness;
    };
    EXPECT_TRUE(std::any_of(expected.points, expected.points + expected.point_count, matches));
  }
}

TEST_P(EveryPair, IsTheSameInEitherOrder) {
  for (int trial = 0; trial < 500 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Pair pair = pair_for(0);
    Manifold swapped = manifold_of(pair.b, pair.a);
    swapped.normal = -swapped.normal;
    expect_same_contact(manifold_of(pair.a, pair.b), swapped, {pair.b.transform.position - pair.a.transform.position});
  }
}

TEST_P(EveryPair, MovesWithThePair) {
  for (int trial = 0; trial < 500 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Pair pair = pair_for(0);
    const RigidTransform motion = random_.placement(3);
    const Manifold moved =
        manifold_of({pair.a.shape, motion * pair.a.transform}, {pair.b.shape, motion * pair.b.transform});
    const Manifold still = manifold_of(pair.a, pair.b);
    if (pair.a.shape.cylinder() == nullptr && pair.b.shape.cylinder() == nullptr) {
      expect_same_contact(moved, still, {.rotation = motion.rotation});
    } else if (still.point_count > 0) {
      // A search finds the normal at a curve, and the least change to it slides the points along the rim.
      EXPECT_TRUE(near(moved.normal, transform_direction(motion, still.normal), 0.01F));
      EXPECT_NEAR(least_separation(moved), least_separation(still), steadiness);
    }
  }
}

TEST_P(EveryPair, IsNotMisledByItsCacheAsItTumbles) {
  for (int trial = 0; trial < 40 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    Pair pair = pair_for(trial);
    const Vec3 velocity = random_.vector(-0.01F, 0.01F);
    const Vec3 spin = random_.vector(-0.02F, 0.02F);
    PairCache cache;
    for (int frame = 0; frame < 100; ++frame) {
      pair.b.transform = {pair.b.transform.position + velocity, integrate(pair.b.transform.rotation, spin, 1)};
      const Manifold cached = collide(pair.a.shape, pair.a.transform, pair.b.shape, pair.b.transform, margin, cache);
      const float fresh = least_separation(manifold_of(pair.a, pair.b));
      EXPECT_NEAR(min(least_separation(cached), 0.0F), min(fresh, 0.0F), steadiness);
    }
  }
}

TEST_P(EveryPair, HasTheSameBitsOnEveryVectorTarget) {
  std::vector<Pair> pairs(300);
  for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = pair_for(static_cast<int>(i));
  const auto hash_all = [&] {
    std::uint64_t hash = 0;
    for (const Pair& pair : pairs) {
      const Manifold manifold = manifold_of(pair.a, pair.b);
      hash = hash_bytes(std::as_bytes(std::span(&manifold, 1)), hash);
    }
    return hash;
  };
  const std::uint64_t expected = hash_all();
  for_each_vector_target([&] { EXPECT_EQ(hash_all(), expected); });
}

/// The same kind, with each size drawn from the whole of the valid range.
Shape resized(const Shape& shape, RandomShapes& random) {
  const auto size = [&] { return clamp(std::pow(10.0F, random.between(-6, 7)), min_shape_size, max_shape_size); };
  if (shape.sphere() != nullptr) return Sphere{size()};
  if (shape.capsule() != nullptr) return Capsule{size(), size()};
  if (shape.box() != nullptr) return Box{{size(), size(), size()}};
  if (shape.cylinder() != nullptr) return Cylinder{size(), size()};
  if (shape.hull() != nullptr) return must(scaled(shape, Vec3{1, 1, 1} * clamp(size(), 1e-3F, 1e5F)));
  return Plane{shape.plane()->normal, size()};
}

TEST_P(EveryPair, IsWellFormedAtEverySize) {
  for (int trial = 0; trial < 2000 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Pair pair = pair_for(trial);
    const Placed a{resized(pair.a.shape, random_), pair.a.transform};
    const Placed b{resized(pair.b.shape, random_), pair.b.transform};
    if (const Manifold manifold = manifold_of(a, b); manifold.point_count > 0) expect_well_formed(manifold);
  }
}

INSTANTIATE_TEST_SUITE_P(Kinds, EveryPair,
                         testing::ValuesIn(KindsTest::pairs_of({ShapeKind::sphere, ShapeKind::capsule, ShapeKind::box,
                                                                ShapeKind::plane, ShapeKind::cylinder,
                                                                ShapeKind::hull})),
                         KindsTest::name);

}  // namespace
}  // namespace sinew::test::convex
