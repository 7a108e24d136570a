// The code in docs/shapes.md.
#include "geometry/random_clouds.hpp"
#include "sinew/geometry/bounding_volumes.hpp"
#include "sinew/geometry/mass.hpp"

namespace shapes_manual {

sinew::Result<sinew::Shape> make_slab(std::span<const sinew::Vec3> points) {
  const auto hull = sinew::ConvexHull::create(points, {.max_vertices = 32});
  if (!hull) return hull.error();
  const sinew::Shape rock = *hull;
  return sinew::scaled(rock, {2, 0.5F, 2});
}

sinew::Result<sinew::MassProperties> weigh_a_hammer() {
  const sinew::SolidPart hammer[] = {
      {.shape = sinew::Cylinder{.radius = 0.015F, .half_height = 0.15F}, .density = 700},
      {.shape = sinew::Box{{0.05F, 0.015F, 0.015F}}, .offset = {.position = {0, 0.165F, 0}}, .density = 7800},
  };
  return sinew::mass_properties(hammer);
}

sinew::Result<bool> is_in_the_way(std::span<const sinew::Vec3> points, const sinew::RigidTransform& placement,
                                  const sinew::Ray& ray) {
  const auto box = sinew::fit_obb(points);
  if (!box) return box.error();
  const sinew::Obb in_world = sinew::transform_bounds(placement, *box);
  const std::optional<float> fraction = sinew::entry_fraction(in_world, ray);
  return fraction.has_value();
}

TEST(ShapesManual, ExamplesWork) {
  using sinew::test::must;
  const sinew::test::Points cube = sinew::test::box_corners({1, 1, 1});
  EXPECT_NEAR(must(make_slab(cube)).hull()->volume(), 16, 1e-5F);
  EXPECT_NEAR(must(weigh_a_hammer()).mass, 0.1484F + 0.702F, 1e-3F);
  EXPECT_TRUE(must(is_in_the_way(cube, {{5, 0, 0}}, {{}, {9, 0, 0}})));
  EXPECT_FALSE(must(is_in_the_way(cube, {{5, 2, 0}}, {{}, {9, 0, 0}})));
}

}  // namespace shapes_manual
