// GJK with EPA, separating axes and V-Clip, against each other, libccd and the definition of distance.
#include <gtest/gtest.h>

#include "collision/convex_cases.hpp"
#include "collision/separating_axes.hpp"
#include "collision/voronoi_clip.hpp"
#include "sinew/collision/shape_contact.hpp"

namespace sinew::test::convex {
namespace {

constexpr float exactly = 2e-5F;
/// EPA stops early on a cylinder that is so deep in another shape that a whole circle of ways out is equally short.
constexpr float nearly = 5e-4F;

constexpr ContactMethod polyhedron_methods[] = {ContactMethod::gjk, ContactMethod::separating_axes,
                                                ContactMethod::v_clip};

ShapeContact contact_by(ContactMethod method, const Pair& pair, ContactCache* cache = nullptr) {
  return must(find_contact(pair.a.shape, pair.a.transform, pair.b.shape, pair.b.transform, {infinity, method, cache}))
      .value();
}

/// Moved along the normal until the gap is zero, or a hair more or less.
Pair brought_to_touch(const Pair& pair, RandomShapes& random) {
  const ShapeContact contact = contact_by(ContactMethod::automatic, pair);
  const float hair = static_cast<float>(random.below(3) - 1) * std::pow(10.0F, random.between(-7, -3));
  return with_b_moved(pair, contact.normal * (contact.depth + hair));
}

/// A gap on one axis and two surface points with that gap between them. For shapes that are apart, this proves it.
void expect_witnessed(const Pair& pair, const ShapeContact& contact, float tolerance) {
  EXPECT_NEAR(length(contact.normal), 1, 1e-5F);
  EXPECT_NEAR(gap_along(pair, contact.normal), -contact.depth, tolerance);
  const Vec3 half_depth = contact.normal * (contact.depth / 2);
  EXPECT_NEAR(height_above(pair.a, contact.points[0].position + half_depth), 0, tolerance);
  EXPECT_NEAR(height_above(pair.b, contact.points[0].position - half_depth), 0, tolerance);
}

using ConvexKinds = KindsTest;

TEST_P(ConvexKinds, HaveTheirExactDistanceOrDepth) {
  for (int trial = 0; trial < 600 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Pair pair = trial % 3 == 0 ? brought_to_touch(pair_for(trial), random_) : pair_for(trial);
    const float tolerance = pair.a.shape.cylinder() != nullptr || pair.b.shape.cylinder() != nullptr ? nearly : exactly;
    const ShapeContact contact = contact_by(ContactMethod::automatic, pair);
    expect_witnessed(pair, contact, tolerance);
    EXPECT_GE(-contact.depth, searched_distance(pair, random_) - tolerance) << "there is a shorter way out";
    EXPECT_NEAR(contact_by(ContactMethod::gjk, pair).depth, contact.depth, tolerance);
    if (abs(contact.depth) < 0.002F) continue;
    EXPECT_EQ(solids_overlap(pair), contact.depth > 0);
    const RigidTransform b_in_a = inverse(pair.a.transform) * pair.b.transform;
    EXPECT_EQ(overlap(convex_of(pair.a.shape), convex_of(pair.b.shape), b_in_a), contact.depth > 0);
  }
}

TEST_P(ConvexKinds, AreCastToTheirFirstTouch) {
  int hits = 0;
  for (int trial = 0; trial < 300 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    Pair pair = pair_for(trial);
    pair = {{pair.a.shape, {}}, {pair.b.shape, inverse(pair.a.transform) * pair.b.transform}};
    const Vec3 motion = (trial % 4 == 1 ? y_axis : random_.direction()) * 8;
    pair = with_b_moved(pair, motion * -0.7F);
    const std::optional<ConvexHit> hit =
        cast_convex(convex_of(pair.a.shape), convex_of(pair.b.shape), pair.b.transform, motion);
    for (int sample = 0; sample < 5; ++sample) {
      const float fraction = (hit ? hit->fraction : 1) * random_.between(0.5F, 1);
      EXPECT_LE(contact_by(ContactMethod::automatic, with_b_moved(pair, motion * fraction)).depth, exactly);
    }
    if (!hit) continue;
    ++hits;
    const Pair touching = with_b_moved(pair, motion * hit->fraction);
    EXPECT_NEAR(gap_along(touching, hit->normal), 0, nearly);
    EXPECT_NEAR(height_above(touching.a, hit->point), 0, nearly);
    EXPECT_NEAR(height_above(touching.b, hit->point), 0, nearly);
  }
  EXPECT_GT(hits, 100);
}

INSTANTIATE_TEST_SUITE_P(Kinds, ConvexKinds,
                         testing::ValuesIn(KindsTest::pairs_of({ShapeKind::sphere, ShapeKind::capsule, ShapeKind::box,
                                                                ShapeKind::cylinder, ShapeKind::hull})),
                         KindsTest::name);

class Polyhedra : public KindsTest {
 protected:
  /// Crossing, parallel, touching and nested by turns.
  Pair hard_pair(int trial) {
    Pair pair = pair_for(trial);
    if (trial % 5 < 2) return brought_to_touch(pair, random_);
    if (trial % 5 == 2)
      pair.b = {must(scaled(pair.b.shape, {0.1F, 0.1F, 0.1F})), {pair.a.transform.position, pair.b.transform.rotation}};
    return pair;
  }
};

TEST_P(Polyhedra, GetTheSameAnswerFromEveryMethod) {
  for (int trial = 0; trial < 2000 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Pair pair = hard_pair(trial);
    const float depth = contact_by(ContactMethod::automatic, pair).depth;
    for (const ContactMethod method : polyhedron_methods) {
      SCOPED_TRACE(static_cast<int>(method));
      const ShapeContact contact = contact_by(method, pair);
      expect_witnessed(pair, contact, exactly);
      EXPECT_NEAR(contact.depth, depth, exactly);
    }
  }
}

// libccd's EPA now and then misses the shortest way out, so its answer is first checked against its own direction.
TEST_P(Polyhedra, AreAsDeepAsLibccdFinds) {
  const ccd_t ccd = libccd_settings();
  int overlapping = 0, compared = 0;
  for (int trial = 0; trial < 500 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Pair pair = pair_for(0);
    ccd_real_t depth = 0;
    ccd_vec3_t direction, position;
    if (ccdGJKPenetration(&pair.a, &pair.b, &ccd, &depth, &direction, &position) != 0) continue;
    ++overlapping;
    const Vec3 way_out{static_cast<float>(direction.v[0]), static_cast<float>(direction.v[1]),
                       static_cast<float>(direction.v[2])};
    if (std::abs(gap_along(pair, way_out) + depth) > 1e-4) continue;
    ++compared;
    for (const ContactMethod method : polyhedron_methods) EXPECT_NEAR(contact_by(method, pair).depth, depth, 1e-4);
  }
  EXPECT_GT(compared, std::max(100, overlapping * 9 / 10));
}

// find_contact() lets one method finish what another cannot, which would hide a fault in either.
TEST_P(Polyhedra, AreSettledByAxesAloneAndByWalkingAlone) {
  int stuck = 0;
  for (int trial = 0; trial < 3000 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Pair pair = hard_pair(trial);
    const float distance = -contact_by(ContactMethod::gjk, pair).depth;
    const Convex a = convex_of(pair.a.shape), b = convex_of(pair.b.shape);
    const ConvexPair placed = pair_of(a, b, inverse(pair.a.transform) * pair.b.transform);
    const PolyhedronPair polyhedra(placed);

    const float gap = find_separating_axis(polyhedra, infinity, 0).gap;
    EXPECT_LE(gap, distance + exactly);
    EXPECT_GE(gap, min(distance, 0.0F) - exactly);

    MeshFeature of_a{static_cast<FeatureKind>(random_.below(3)), random_.below(12)};
    MeshFeature of_b{static_cast<FeatureKind>(random_.below(3)), random_.below(12)};
    const Walk walk = walk_to_closest_features(polyhedra, of_a, of_b);
    stuck += walk.end == WalkEnd::stuck ? 1 : 0;
    if (walk.end == WalkEnd::stuck) continue;
    EXPECT_NEAR(walk.end == WalkEnd::apart ? walk.separation.distance : 0, max(distance, 0.0F), exactly);
  }
  EXPECT_LE(stuck, 10) << "of 3000 walks, which separating axes must then finish";
}

TEST_P(Polyhedra, AreTrackedInAStepOrTwoAsTheyTumble) {
  int steps = 0, walks = 0;
  for (int trial = 0; trial < 30 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    Pair pair = with_b_moved(pair_for(trial), random_.direction());
    const Convex a = convex_of(pair.a.shape), b = convex_of(pair.b.shape);
    const Vec3 velocity = random_.vector(-0.01F, 0.01F), spin = random_.vector(-0.02F, 0.02F);
    ContactCache caches[3];
    MeshFeature of_a, of_b;
    for (int frame = 0; frame < 100; ++frame, ++walks) {
      pair.b.transform = {pair.b.transform.position + velocity, integrate(pair.b.transform.rotation, spin, 1)};
      const float fresh = contact_by(ContactMethod::gjk, pair).depth;
      for (int i = 0; i < 3; ++i)
        EXPECT_NEAR(contact_by(polyhedron_methods[i], pair, &caches[i]).depth, fresh, exactly);
      steps += walk_to_closest_features(PolyhedronPair(pair_of(a, b, inverse(pair.a.transform) * pair.b.transform)),
                                        of_a, of_b)
                   .steps;
    }
  }
  EXPECT_LT(steps, 3 * walks / 2);
}

TEST_P(Polyhedra, AreNotMisledByAnyCache) {
  for (int trial = 0; trial < 600 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Pair pair = hard_pair(trial);
    ContactCache cache;
    for (std::uint32_t& word : cache.words) word = random_.below(4) << 16 | random_.below(30);
    if (trial % 7 == 0) std::fill_n(cache.words, 8, trial % 2 == 0 ? 0xFFFFFFFF : 0x7F800000);
    EXPECT_NEAR(contact_by(polyhedron_methods[trial % 3], pair, &cache).depth,
                contact_by(ContactMethod::gjk, pair).depth, exactly);
  }
}

INSTANTIATE_TEST_SUITE_P(Kinds, Polyhedra, testing::ValuesIn(KindsTest::pairs_of({ShapeKind::box, ShapeKind::hull})),
                         KindsTest::name);

}  // namespace
}  // namespace sinew::test::convex
