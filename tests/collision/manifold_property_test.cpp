// Random pairs of every two kinds, against answers that share no code with collide().
#include <ccd/ccd.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "collision/collide.hpp"
#include "geometry/random_shapes.hpp"
#include "sinew/core/hash.hpp"
#include "support/math.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test {
namespace {

constexpr float margin = 0.1F;
constexpr float rounding = 1e-4F;
/// What a manifold may give up to be steady: half a percent of the largest radii and gap that are drawn here.
constexpr float steadiness = 0.007F;

struct Placed {
  Shape shape;
  RigidTransform transform;
};

struct Pair {
  Placed a, b;
};

Manifold manifold_of(const Placed& a, const Placed& b) {
  return collide(a.shape, a.transform, b.shape, b.transform, margin);
}

float least_separation(const Manifold& manifold) {
  float least = std::numeric_limits<float>::infinity();
  for (int i = 0; i < manifold.point_count; ++i) least = min(least, manifold.points[i].separation);
  return least;
}

float height_above(const Placed& placed, Vec3 point) {
  return signed_distance(placed.shape, transform_point(inverse(placed.transform), point));
}

/// The gap between two solids' shadows on `axis`. Its largest value over all axes is their signed distance.
float gap_along(const Pair& pair, Vec3 axis) {
  return dot(
      axis, support_point(pair.b.shape, pair.b.transform, -axis) - support_point(pair.a.shape, pair.a.transform, axis));
}

/// Never more than the signed distance, and close to it.
float searched_distance(const Pair& pair, RandomShapes& random) {
  for (const auto& [plane, solid] : {Pair{pair.a, pair.b}, Pair{pair.b, pair.a}}) {
    if (plane.shape.plane() == nullptr) continue;
    const Vec3 down = transform_direction(plane.transform, -plane.shape.plane()->normal);
    return height_above(plane, support_point(solid.shape, solid.transform, down));
  }
  Vec3 best = x_axis;
  float best_gap = gap_along(pair, best);
  float stride = 10;
  for (int trial = 0; trial < 600; ++trial, stride *= 0.98F) {
    const Vec3 axis = normalize(best + random.direction() * stride, best);
    if (const float gap = gap_along(pair, axis); gap > best_gap) best = axis, best_gap = gap;
  }
  return best_gap;
}

/// By libccd's GJK.
bool solids_overlap(const Pair& pair) {
  ccd_t ccd;
  CCD_INIT(&ccd);
  ccd.max_iterations = 200;
  ccd.support1 = ccd.support2 = [](const void* object, const ccd_vec3_t* direction, ccd_vec3_t* out) {
    const Placed& placed = *static_cast<const Placed*>(object);
    const double scale = 1 / std::sqrt(ccdVec3Len2(direction));
    const auto part = [&](int axis) { return static_cast<float>(direction->v[axis] * scale); };
    const Vec3 point = support_point(placed.shape, placed.transform, {part(0), part(1), part(2)});
    ccdVec3Set(out, point.x, point.y, point.z);
  };
  return ccdGJKIntersect(&pair.a, &pair.b, &ccd) != 0;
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

/// Boxes that are apart have no points until a face or an edge of one is over the other, so for them this checks only
/// that they are apart.
void expect_rightly_empty(const Pair& pair, float searched) {
  if (has_plane(pair)) {
    EXPECT_GT(searched, margin - rounding);
    return;
  }
  const Vec3 towards_a = normalize(pair.a.transform.position - pair.b.transform.position);
  const bool both_boxes = pair.a.shape.box() != nullptr && pair.b.shape.box() != nullptr;
  Pair closer = pair;
  closer.b.transform.position += towards_a * (both_boxes ? -steadiness : margin - steadiness);
  EXPECT_FALSE(solids_overlap(closer));
}

class EveryPair : public testing::TestWithParam<int> {
 protected:
  Pair any_pair() {
    return {{random_.shape(static_cast<ShapeKind>(GetParam() / 4)), random_.placement(0.8F)},
            {random_.shape(static_cast<ShapeKind>(GetParam() % 4)), random_.placement(0.8F)}};
  }

  /// Turned by right angles to each other, exactly or nearly, and often centred on some axes: the degenerate cases.
  Pair aligned_pair() {
    Pair pair = any_pair();
    RigidTransform relative{random_.vector(-1.2F, 1.2F)};
    for (int axis = 0; axis < 3; ++axis) {
      const float quarters = static_cast<float>(random_.below(4));
      relative.rotation = to_quat(AxisAngle{Mat3{}.columns[axis], quarters * pi / 2}) * relative.rotation;
      if (random_.below(3) == 0) relative.position[axis] = 0;
    }
    const float tilt = std::pow(10.0F, random_.between(-9, -0.5F));
    relative.rotation = normalize(to_quat(AxisAngle{random_.direction(), tilt}) * relative.rotation);
    if (random_.below(4) == 0) pair.a.transform = {};
    pair.b.transform = pair.a.transform * relative;
    return pair;
  }

  RandomShapes random_;
};

TEST_P(EveryPair, HasTheRightDepthNormalAndPoints) {
  int touching = 0;
  for (int trial = 0; trial < 2000 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Pair pair = trial % 2 == 0 ? any_pair() : aligned_pair();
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
      Pair parted = pair;
      parted.b.transform.position += manifold.normal * (2 * steadiness - separation);
      EXPECT_FALSE(solids_overlap(parted)) << "the normal and depth do not part them";
    }
  }
  EXPECT_GT(touching, 400);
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
    const Pair pair = any_pair();
    Manifold swapped = manifold_of(pair.b, pair.a);
    swapped.normal = -swapped.normal;
    expect_same_contact(manifold_of(pair.a, pair.b), swapped, {pair.b.transform.position - pair.a.transform.position});
  }
}

TEST_P(EveryPair, MovesWithThePair) {
  for (int trial = 0; trial < 500 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Pair pair = any_pair();
    const RigidTransform motion = random_.placement(3);
    const Manifold moved =
        manifold_of({pair.a.shape, motion * pair.a.transform}, {pair.b.shape, motion * pair.b.transform});
    expect_same_contact(moved, manifold_of(pair.a, pair.b), {.rotation = motion.rotation});
  }
}

TEST_P(EveryPair, IsNotMisledByItsCacheAsItTumbles) {
  for (int trial = 0; trial < 100 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    Pair pair = trial % 2 == 0 ? any_pair() : aligned_pair();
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
  std::vector<Pair> pairs(1000);
  for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = i % 2 == 0 ? any_pair() : aligned_pair();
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
  return Plane{shape.plane()->normal, size()};
}

TEST_P(EveryPair, IsWellFormedAtEverySize) {
  for (int trial = 0; trial < 4000 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Pair pair = trial % 2 == 0 ? any_pair() : aligned_pair();
    const Placed a{resized(pair.a.shape, random_), pair.a.transform};
    const Placed b{resized(pair.b.shape, random_), pair.b.transform};
    if (const Manifold manifold = manifold_of(a, b); manifold.point_count > 0) expect_well_formed(manifold);
  }
}

std::string pair_name(const testing::TestParamInfo<int>& info) {
  const std::string names[] = {"Sphere", "Capsule", "Box", "Plane"};
  return names[info.param / 4] + names[info.param % 4];
}

INSTANTIATE_TEST_SUITE_P(Kinds, EveryPair, testing::Range(0, 15), pair_name);  // All but plane against plane.

}  // namespace
}  // namespace sinew::test
