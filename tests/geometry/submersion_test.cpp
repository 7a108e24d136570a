#include "geometry/submersion.hpp"

#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "sinew/geometry/convex_hull.hpp"
#include "sinew/geometry/mass.hpp"
#include "support/math.hpp"
#include "support/results.hpp"

namespace sinew::test {
namespace {

/// By brute force: each upright column of a fine grid is wet over one stretch. `half_height_at` is negative outside.
template <class HalfHeightAt>
Submersion submersion_by_columns(float half_width, const HalfHeightAt& half_height_at, const Plane& surface) {
  constexpr int side = 300;
  const float cell = 2 * half_width / side;
  double volume = 0, moment[3] = {};
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side, column = i % side;
    const float x = (row + 0.5F) * cell - half_width, z = (column + 0.5F) * cell - half_width;
    const float level = (surface.offset - surface.normal.x * x - surface.normal.z * z) / surface.normal.y;
    float high = half_height_at(x, z), low = -high;
    surface.normal.y > 0 ? high = min(high, level) : low = max(low, level);
    if (high <= low) continue;
    const double part = (high - low) * cell * cell;
    volume += part;
    for (int axis = 0; axis < 3; ++axis) moment[axis] += part * Vec3{x, (low + high) / 2, z}[axis];
  }
  return {static_cast<float>(volume),
          {static_cast<float>(moment[0]), static_cast<float>(moment[1]), static_cast<float>(moment[2])}};
}

template <class HalfHeightAt>
void expect_submersion_of(const Shape& shape, const HalfHeightAt& half_height_at) {
  const float whole = must(mass_properties(shape, 1)).mass;
  std::mt19937 engine(1);
  const auto number = [&] { return static_cast<float>(engine() >> 8) * 0x1p-23F - 1; };
  for (int trial = 0; trial < 24; ++trial) {
    const Vec3 normal = trial < 4 ? y_axis : normalize(Vec3{number(), number(), number()});
    const Plane surface{normal, number() * 0.9F};
    const Submersion found = submersion_of(shape, surface);
    const Submersion expected = submersion_by_columns(0.5F, half_height_at, surface);
    EXPECT_NEAR(found.volume, expected.volume, 1e-3F * whole) << trial;
    EXPECT_TRUE(near(found.moment, expected.moment, 1e-3F * whole)) << trial;
  }
  EXPECT_NEAR(submersion_of(shape, {x_axis, 0}).volume, whole / 2, 1e-5F * whole);
  EXPECT_NEAR(submersion_of(shape, {x_axis, 0}).depth, 0.5F, 1e-6F);
  EXPECT_NEAR(submersion_of(shape, {normalize(Vec3{1, 1e-7F, 2}), 1e6F}).volume, whole, 1e-5F * whole);
  EXPECT_EQ(submersion_of(shape, {normalize(Vec3{1, 2, 3}), -1e6F}).volume, 0);
}

TEST(Submersion, OfPolyhedra) {
  expect_submersion_of(Box{{0.5F, 0.8F, 0.5F}}, [](float, float) { return 0.8F; });
  const std::vector<Vec3> tips{{0.5F, 0, 0}, {-0.5F, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 0.5F}, {0, 0, -0.5F}};
  expect_submersion_of(must(ConvexHull::create(tips)), [](float x, float z) { return 1 - 2 * (abs(x) + abs(z)); });
}

TEST(Submersion, OfRoundShapes) {
  const auto inside = [](float x, float z) { return 0.25F - x * x - z * z; };
  expect_submersion_of(Sphere{0.5F}, [&](float x, float z) { return inside(x, z) > 0 ? sqrt(inside(x, z)) : -1; });
  expect_submersion_of(Cylinder{0.5F, 0.7F}, [&](float x, float z) { return inside(x, z) > 0 ? 0.7F : -1; });
  expect_submersion_of(Capsule{0.5F, 0.3F},
                       [&](float x, float z) { return inside(x, z) > 0 ? 0.3F + sqrt(inside(x, z)) : -1; });
}

}  // namespace
}  // namespace sinew::test
