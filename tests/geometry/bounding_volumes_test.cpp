#include "sinew/geometry/bounding_volumes.hpp"

#include "geometry/random_clouds.hpp"

namespace sinew::test::volumes {

template <class Volume>
Result<Volume> fit(std::span<const Vec3> points) {
  if constexpr (std::is_same_v<Volume, Aabb>) return fit_aabb(points);
  if constexpr (std::is_same_v<Volume, BoundingSphere>) return fit_sphere(points);
  if constexpr (std::is_same_v<Volume, Obb>) return fit_obb(points);
  if constexpr (std::is_same_v<Volume, Dop8>) return fit_dop8(points);
  if constexpr (std::is_same_v<Volume, BoundingHull>) return fit_hull(points, {.max_vertices = 12});
}

// Each polyhedral volume by its definition, as planes.
using Planes = std::vector<Plane>;

Planes placed(Planes planes, const RigidTransform& frame) {
  for (Plane& plane : planes) {
    plane.normal = rotate(frame.rotation, plane.normal);
    plane.offset += dot(plane.normal, frame.position);
  }
  return planes;
}
Planes planes_of(const Aabb& box) {
  return {{x_axis, box.upper.x},   {y_axis, box.upper.y},   {z_axis, box.upper.z},
          {-x_axis, -box.lower.x}, {-y_axis, -box.lower.y}, {-z_axis, -box.lower.z}};
}
Planes planes_of(const Obb& box) { return placed(planes_of(Aabb{-box.half_extents, box.half_extents}), box.frame); }
Planes planes_of(const Dop8& dop) {
  Planes planes;
  for (int i = 0; i < 4; ++i) {
    const Vec3 normal = normalize(dop8_axes[i]);
    planes.insert(planes.end(), {{normal, dop.upper[i] / sqrt(3.0F)}, {-normal, -dop.lower[i] / sqrt(3.0F)}});
  }
  return planes;
}
Planes planes_of(const BoundingHull& hull) {
  Planes planes;
  for (int i = 0; i < hull.hull->face_count(); ++i) planes.push_back(hull.hull->face(i).plane);
  return placed(planes, hull.frame);
}

float height(const Planes& planes, Vec3 point) {
  float highest = -endless_extent;
  for (const Plane& plane : planes) highest = max(highest, dot(plane.normal, point) - plane.offset);
  return highest;
}
float height(const BoundingSphere& sphere, Vec3 point) { return distance(sphere.center, point) - sphere.radius; }
template <class Volume>
float height(const Volume& volume, Vec3 point) {
  return height(planes_of(volume), point);
}

/// The corners of what is under all the planes once they are raised by `margin`: every three are tried.
Points corners_under(Planes planes, float margin = 0) {
  for (Plane& plane : planes) plane.offset += margin;
  Points corners;
  for (auto a = planes.begin(); a != planes.end(); ++a) {
    for (auto b = a + 1; b != planes.end(); ++b) {
      for (auto c = b + 1; c != planes.end(); ++c) {
        const Vec3 sum = cross(b->normal, c->normal) * a->offset + cross(c->normal, a->normal) * b->offset +
                         cross(a->normal, b->normal) * c->offset;
        const float volume = dot(a->normal, cross(b->normal, c->normal));
        if (abs(volume) > 1e-4F && height(planes, sum / volume) < 1e-4F) corners.push_back(sum / volume);
      }
    }
  }
  return corners;
}

bool meet(const BoundingSphere& a, const BoundingSphere& b, float margin) {
  return height(a, b.center) <= b.radius + margin;
}
template <class Volume>
bool meet(const Volume& a, const Volume& b, float margin) {
  Planes planes = planes_of(a);
  for (const Plane& plane : planes_of(b)) planes.push_back(plane);
  return !corners_under(planes, margin).empty();
}

template <class Volume>
class BoundingVolume : public testing::Test, protected RandomClouds {
 protected:
  Points solid_cloud() {
    return moved(cloud(below(kind_count), 4 + below(40)), Transform{vector(-1, 1), rotation(), vector(0.2F, 1)});
  }
  Volume any_volume() { return must(fit<Volume>(solid_cloud())); }
};

using Volumes = testing::Types<Aabb, BoundingSphere, Obb, Dop8, BoundingHull>;
TYPED_TEST_SUITE(BoundingVolume, Volumes, );

TYPED_TEST(BoundingVolume, HoldsAnyCloudEvenAFlatOne) {
  for (int trial = 0; trial < 400; ++trial) {
    Transform distortion = this->distortion(trial % 3 == 0 ? 1000 : 4);
    for (int axis = 0; axis < trial % 7 - 3; ++axis) distortion.scale[axis] *= trial % 2 == 0 ? 0 : 1e-5F;
    Points points = moved(this->cloud(this->below(this->kind_count), this->below(100)), distortion);
    if (trial % 11 == 0) points.resize(1 + this->below(4));
    const TypeParam volume = must(fit<TypeParam>(points));
    for (const Vec3 point : points) ASSERT_TRUE(contains_point(volume, point)) << "trial " << trial;
    ASSERT_TRUE(overlaps(volume, volume)) << "trial " << trial;
  }
}

TYPED_TEST(BoundingVolume, HoldsItsPointsWhenMergedAndMoved) {
  for (int trial = 0; trial < 100; ++trial) {
    Points points = this->solid_cloud();
    const Points more = trial % 4 == 0 ? Points{points[0]} : this->solid_cloud();
    const TypeParam both = must(Result<TypeParam>(merge(must(fit<TypeParam>(points)), must(fit<TypeParam>(more)))));
    points.insert(points.end(), more.begin(), more.end());
    const RigidTransform transform = this->placement(3);
    const TypeParam placed = transform_bounds(transform, both);
    for (const Vec3 point : points) {
      ASSERT_LE(height(both, point), 2e-5F);
      ASSERT_LE(height(placed, transform_point(transform, point)), 2e-5F);
    }
  }
}

TYPED_TEST(BoundingVolume, OverlapsAnotherExactlyWhenTheyShareAPoint) {
  constexpr int trials = 200;
  int overlapping = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const TypeParam a = this->any_volume(), b = this->any_volume();
    // Bisecting to the place where they part tests the answer where it is hardest.
    const Vec3 way = this->direction();
    const auto b_at = [&](float shift) { return transform_bounds({way * shift}, b); };
    ASSERT_EQ(overlaps(a, b), overlaps(b, a));
    ASSERT_TRUE(overlaps(a, b) ? meet(a, b, 2e-3F) : !meet(a, b, -2e-3F));
    if (!overlaps(a, b)) continue;
    ++overlapping;
    float inside = 0, outside = 32;
    for (int step = 0; step < 18; ++step) {
      const float middle = (inside + outside) / 2;
      (overlaps(a, b_at(middle)) ? inside : outside) = middle;
    }
    ASSERT_TRUE(meet(a, b_at(inside), 2e-3F) && !meet(a, b_at(outside), -2e-3F)) << "trial " << trial;
  }
  EXPECT_GT(overlapping, trials / 8);
}

TYPED_TEST(BoundingVolume, IsEnteredByARayAtItsSurface) {
  int entries = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const TypeParam volume = this->any_volume();
    Ray ray{this->vector(-2, 2)};
    ray.displacement = (this->vector(-0.5F, 0.5F) - ray.origin) * this->between(0, 2);
    if (trial % 3 == 0) ray.displacement[this->below(3)] = 0;
    const std::optional<float> fraction = entry_fraction(volume, ray);
    for (float part = 0; part < 1 && fraction != 0; part += 1.0F / 32) {
      ASSERT_GT(height(volume, point_at(ray, part * fraction.value_or(1))), 0);
    }
    if (!fraction) continue;
    const float at_entry = height(volume, point_at(ray, *fraction));
    ASSERT_TRUE(*fraction >= 0 && *fraction <= 1 && at_entry < 1e-4F && (*fraction == 0 || at_entry > -1e-4F));
    entries += *fraction > 0 ? 1 : 0;
  }
  EXPECT_GT(entries, 15);
}

TYPED_TEST(BoundingVolume, RefusesBadPointsAndMissesBadRays) {
  EXPECT_TRUE(is_invalid(fit<TypeParam>({}), "no points"));
  for (const float number : unusable_numbers) {
    EXPECT_TRUE(is_invalid(fit<TypeParam>(Points{x_axis, {0, number, 0}}), "point 1"));
    const TypeParam volume = must(fit<TypeParam>(box_corners({1, 1, 1})));
    EXPECT_FALSE(contains_point(volume, {number, 0, 0}));
    EXPECT_FALSE(entry_fraction(volume, {{0, 0, number}, x_axis}));
    EXPECT_EQ(entry_fraction(volume, {{}, {number, 0, 0}}).has_value(), is_finite(number));
  }
}

TEST(BoundingSphere, IsTheSmallest) {
  RandomClouds random;
  for (int trial = 0; trial < 400; ++trial) {
    const Points points = moved(random.cloud(trial % RandomClouds::kind_count, random.below(60)), random.placement(1));
    const BoundingSphere sphere = must(fit_sphere(points));
    // Moving the centre helps only if all the points that touch the sphere lie to one side.
    for (int nudge = 0; nudge < 50; ++nudge) {
      const Vec3 center = sphere.center + random.direction() * 0.003F;
      float needed = 0;
      for (const Vec3 point : points) needed = max(needed, distance(point, center));
      ASSERT_GT(needed, sphere.radius - 2e-6F) << "trial " << trial;
    }
  }
  const BoundingSphere both = merge(BoundingSphere{{-2, 0, 0}, 1}, BoundingSphere{{3, 0, 0}, 2});
  EXPECT_EQ(to_aabb(both), (Aabb{{-3, -4, -4}, {5, 4, 4}}));
}

TEST(BoundingSphere, IsFoundAtTheEndOfALongRay) {
  const BoundingSphere pea{{0, 0, 0}, 0.01F};
  EXPECT_TRUE(entry_fraction(pea, {{-1e4F, 0.009F, 0}, {2e4F, 0, 0}}));
  EXPECT_FALSE(entry_fraction(pea, {{-1e4F, 0.011F, 0}, {2e4F, 0, 0}}));
}

TEST(Obb, FindsATurnedBoxOrRectangleAgain) {
  RandomClouds random;
  for (int trial = 0; trial < 200; ++trial) {
    Vec3 half = trial % 5 == 0 ? Vec3{1, 1, 1} : random.vector(0.1F, 3);
    if (trial % 2 == 0) half.z = 0;
    const Quat turn = trial % 4 == 0 ? to_quat(AxisAngle{z_axis, random.between(0, pi)}) : random.rotation();
    const Points points =
        moved(random.cloud(RandomClouds::box_surface, 100), Transform{random.vector(-2, 2), turn, half});
    const Vec3 found = must(fit_obb(points)).half_extents;
    ASSERT_NEAR(surface_area({-found, found}) / surface_area({-half, half}), 1, 1e-3F) << "trial " << trial;
  }
}

TEST(Obb, MergesTwoInARowTightly) {
  const Obb first{RandomShapes().placement(1), {1, 0.2F, 0.3F}};
  const Obb both = merge(first, {first.frame * RigidTransform{{4, 0, 0}}, first.half_extents});
  EXPECT_NEAR(length(both.half_extents), length(Vec3{3, 0.2F, 0.3F}), 1e-5F);
}

TEST(BoundingVolumes, AreNoLargerThanTheirCornersNeed) {
  RandomClouds random;
  const auto expect_tight = [](const auto& volume) {
    const Aabb found = to_aabb(volume), expected = must(fit_aabb(corners_under(planes_of(volume))));
    EXPECT_TRUE(near(found.lower, expected.lower, 0.01F) && near(found.upper, expected.upper, 0.01F));
  };
  for (int trial = 0; trial < 30; ++trial) {
    const Points points = moved(random.cloud(RandomClouds::filled, 10), random.placement(1));
    const Dop8 dop = must(fit_dop8(points));
    expect_tight(dop);
    expect_tight(must(fit_obb(points)));
    expect_tight(must(fit_hull(points)));

    const RigidTransform transform = random.placement(2);
    const Dop8 found = transform_bounds(transform, dop);
    const Dop8 expected = must(fit_dop8(moved(corners_under(planes_of(dop)), transform)));
    EXPECT_THAT(found.lower, testing::Pointwise(testing::FloatNear(1e-3F), expected.lower));
    EXPECT_THAT(found.upper, testing::Pointwise(testing::FloatNear(1e-3F), expected.upper));
  }
}

TEST(BoundingHull, StaysCloseAroundAThinLensOnABudget) {
  RandomClouds random;
  const Points lens = moved(random.cloud(RandomClouds::sphere, 2000), Transform{{}, random.rotation(), {5, 0.01F, 5}});
  const BoundingHull bounds = must(fit_hull(lens));
  EXPECT_LE(bounds.hull->vertices().size(), 32U);
  EXPECT_LT(bounds.hull->volume(), 1.6F * must(ConvexHull::create(lens, {.max_vertices = 2000}))->volume());
}

TEST(BoundingHull, WithNoHullMeetsNothing) {
  const BoundingHull empty, cube = must(fit_hull(box_corners({1, 1, 1})));
  EXPECT_FALSE(overlaps(empty, cube) || contains_point(empty, {}) || must(merge(empty, empty)).hull);
  EXPECT_NEAR(must(merge(empty, cube)).hull->volume(), 8, 1e-4F);
}

}  // namespace sinew::test::volumes
