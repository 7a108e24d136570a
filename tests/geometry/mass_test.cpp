#include "sinew/geometry/mass.hpp"

#include "geometry/random_clouds.hpp"
#include "sinew/geometry/height_field.hpp"

namespace sinew::test::masses {

bool is_inside(const Shape& shape, Vec3 point) {
  if (const Cylinder* cylinder = shape.cylinder()) {
    return abs(point.y) <= cylinder->half_height && length(Vec2{point.x, point.z}) <= cylinder->radius;
  }
  const ConvexHull* hull = shape.hull();
  if (hull == nullptr) return signed_distance(shape, point) <= 0;
  for (int face = 0; face < hull->face_count(); ++face) {
    if (signed_distance(hull->face(face).plane, point) > 0) return false;
  }
  return true;
}

/// The midpoint rule over each part's own bounds.
MassProperties integrate(std::span<const SolidPart> parts) {
  constexpr int cells = 80;
  double mass = 0, first[3] = {}, second[3][3] = {};
  for (const SolidPart& part : parts) {
    const Aabb bounds = bounds_of(part.shape);
    const Vec3 cell = (bounds.upper - bounds.lower) / cells;
    const double cell_mass = cell.x * cell.y * cell.z * part.density;
    for (int n = 0; n < cells * cells * cells; ++n) {
      const int index[3] = {n % cells, n / cells % cells, n / (cells * cells)};
      Vec3 point;
      for (int i = 0; i < 3; ++i) point[i] = bounds.lower[i] + cell[i] * (static_cast<float>(index[i]) + 0.5F);
      if (!is_inside(part.shape, point)) continue;
      point = transform_point(part.offset, point);
      mass += cell_mass;
      for (int i = 0; i < 3; ++i) {
        first[i] += cell_mass * point[i];
        for (int j = 0; j < 3; ++j) second[i][j] += cell_mass * point[i] * point[j];
      }
    }
  }

  const auto spread = [&](int i, int j) { return second[i][j] - first[i] * first[j] / mass; };
  const double trace = spread(0, 0) + spread(1, 1) + spread(2, 2);
  MassProperties sums{.mass = static_cast<float>(mass)};
  for (int i = 0; i < 3; ++i) {
    sums.center[i] = static_cast<float>(first[i] / mass);
    for (int j = 0; j < 3; ++j) sums.inertia.columns[i][j] = static_cast<float>((i == j ? trace : 0) - spread(i, j));
  }
  return sums;
}

void expect_alike(const MassProperties& found, const MassProperties& expected, float tolerance) {
  EXPECT_NEAR(found.mass / expected.mass, 1, tolerance);
  EXPECT_TRUE(near(found.center, expected.center, tolerance * max(1.0F, length(expected.center)) / 2));
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 column = expected.inertia.columns[axis];
    EXPECT_TRUE(near(found.inertia.columns[axis], column, 1.5F * tolerance * length(column)));
  }
}

SolidPart random_part(RandomClouds& random, int kind) {
  SolidPart part{.density = random.between(1, 8000)};
  if (kind < 3) part.shape = random.shape(solid_kinds[kind]);
  if (kind == 3) part.shape = Cylinder{random.between(0.1F, 1), random.between(0.1F, 1)};
  if (kind == 4)
    part.shape = must(ConvexHull::create(moved(random.cloud(RandomClouds::filled, 12), random.placement(1))));
  return part;
}

TEST(Mass, OfEachSolidAgreesWithNumericalIntegration) {
  RandomClouds random;
  for (int trial = 0; trial < 15; ++trial) {
    const SolidPart part = random_part(random, trial % 5);
    expect_alike(must(mass_properties(part.shape, part.density)), integrate({&part, 1}), 0.004F);
  }
}

TEST(Mass, OfACompoundAgreesWithNumericalIntegration) {
  RandomClouds random;
  for (int trial = 0; trial < 3; ++trial) {
    std::vector<SolidPart> parts;
    for (int kind = trial; kind < 5; ++kind) parts.emplace_back(random_part(random, kind)).offset = random.placement(1);
    expect_alike(must(mass_properties(parts)), integrate(parts), 0.004F);
  }
}

TEST(Mass, OfAHullIsExactFarFromItsOrigin) {
  const Vec3 half{0.5F, 1, 2};
  const SolidPart box{Box{half}, {{4096, -8192, 1024}}};
  const auto hull = must(ConvexHull::create(moved(box_corners(half), box.offset)));
  expect_alike(must(mass_properties(hull, box.density)), must(mass_properties({&box, 1})), 1e-6F);
}

TEST(Mass, OfAClosedMeshLeavesOutItsHollow) {
  // No two triangles share an index, as in a model with flat shading.
  const Points outer = box_corners({1, 1, 1}), inner = box_corners({0.5F, 0.5F, 0.5F});
  Points vertices;
  std::vector<std::uint32_t> indices;
  for (const std::uint32_t corner : box_triangles) vertices.push_back(outer[corner]);
  for (auto corner = box_triangles.rbegin(); corner != box_triangles.rend(); ++corner)
    vertices.push_back(inner[*corner]);
  for (std::uint32_t i = 0; i < vertices.size(); ++i) indices.push_back(i);

  const Vec3 scale{1, 2, 3};
  const MassProperties whole = must(mass_properties(Box{scale}, 7)), hollow = must(mass_properties(Box{scale / 2}, 7));
  expect_alike(must(mass_properties({must(TriangleMesh::create(vertices, indices)), scale}, 7)),
               {whole.mass - hollow.mass, {}, whole.inertia - hollow.inertia}, 1e-6F);
}

TEST(Mass, IsRefusedForASurfaceWithNoInside) {
  const auto mass_of = [](const std::vector<std::uint32_t>& indices) {
    return mass_properties(must(TriangleMesh::create(box_corners({1, 1, 1}), indices)), 1);
  };
  EXPECT_TRUE(is_invalid(mass_of({box_triangles.begin() + 3, box_triangles.end()}), "not closed"));
  EXPECT_TRUE(is_invalid(mass_of({box_triangles.rbegin(), box_triangles.rend()}), "inside out"));
  EXPECT_TRUE(is_invalid(mass_of({0, 1, 2, 2, 1, 0}), "flat"));
  const float heights[4] = {};
  EXPECT_TRUE(is_invalid(mass_properties(must(HeightField::create({2, 2, heights})), 1), "height field"));
  EXPECT_TRUE(is_invalid(mass_properties(Plane{}, 1), "plane"));
}

TEST(Mass, RefusesBadNumbers) {
  EXPECT_TRUE(is_invalid(mass_properties(Sphere{-1}, 1), "radius"));
  EXPECT_TRUE(is_invalid(mass_properties(Box{}, 0), "density must"));
  EXPECT_TRUE(is_invalid(mass_properties(Sphere{max_shape_size}, 1e20F), "cannot hold"));
  EXPECT_TRUE(is_invalid(mass_properties(Sphere{min_shape_size}, 1e-20F), "cannot hold"));
  EXPECT_TRUE(is_invalid(mass_properties({}), "no parts"));
  const auto with_second = [](const SolidPart& part) {
    return mass_properties(std::vector{SolidPart{.density = 1e30F}, part});
  };
  for (const float number : unusable_numbers) {
    EXPECT_TRUE(is_invalid(with_second({.density = number}), "part 1: density must"));
    EXPECT_TRUE(is_invalid(with_second({.offset = {{number, 0, 0}}}), "offset"));
    EXPECT_TRUE(is_invalid(with_second({.offset = {{}, {number, 0, 0, 1}}}), "rotation"));
  }
  EXPECT_TRUE(is_invalid(with_second({.offset = {{1e6F, 0, 0}}, .density = 1e30F}), "cannot hold"));
}

}  // namespace sinew::test::masses
