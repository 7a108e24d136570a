// Seeded meshes and height fields, and shapes of every kind, for the tests of queries.
#pragma once

#include <array>
#include <vector>

#include "random_shapes.hpp"
#include "sinew/geometry/convex_hull.hpp"
#include "sinew/geometry/height_field.hpp"
#include "sinew/geometry/triangle_mesh.hpp"
#include "support/results.hpp"

namespace sinew::test {

/// Rough ground, with about `hole_percent` of its cells left out.
inline std::shared_ptr<const HeightField> random_field(RandomShapes& random, int columns, int rows, float roughness,
                                                       int hole_percent = 0) {
  std::vector<float> heights(static_cast<std::size_t>(columns) * rows);
  for (float& height : heights) height = random.between(-roughness, roughness);
  std::vector<std::uint32_t> holes;
  for (int cell = 1; cell < (columns - 1) * (rows - 1); ++cell) {
    if (random.below(100) < hole_percent) holes.push_back(cell);
  }
  return must(HeightField::create({columns, rows, heights, {0.7F, 1.1F}, holes}));
}

/// The same triangles with the same numbers, sharing no vertices. Those of the holes have no area.
inline std::shared_ptr<const TriangleMesh> mesh_like(const HeightField& field) {
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
  for (int row = 0; row + 1 < field.rows(); ++row) {
    for (int column = 0; column + 1 < field.columns(); ++column) {
      for (const auto& [right, down] : {std::pair{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}}) {
        const int x = column + right, z = row + down;
        const Vec3 corner{x * field.spacing().x, field.heights()[z * field.columns() + x], z * field.spacing().y};
        indices.push_back(static_cast<std::uint32_t>(vertices.size()));
        vertices.push_back(field.is_hole(column, row) ? Vec3{} : corner);
      }
    }
  }
  return must(TriangleMesh::create(vertices, indices));
}

/// Unconnected triangles of many sizes, within about `reach` of the origin.
inline std::shared_ptr<const TriangleMesh> random_soup(RandomShapes& random, int count, float reach) {
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
  for (int triangle = 0; triangle < count; ++triangle) {
    const Vec3 middle = random.vector(-reach, reach);
    const float size = reach * square(random.between(0.2F, 0.8F));
    for (int corner = 0; corner < 3; ++corner) {
      indices.push_back(static_cast<std::uint32_t>(vertices.size()));
      vertices.push_back(middle + random.vector(-size, size));
    }
  }
  return must(TriangleMesh::create(vertices, indices));
}

inline Shape random_convex(RandomShapes& random) {
  const int kind = random.below(5);
  if (kind < 3) return random.shape(std::array{ShapeKind::sphere, ShapeKind::capsule, ShapeKind::box}[kind]);
  if (kind == 3) return Cylinder{random.between(0.1F, 1), random.between(0.1F, 1)};
  std::vector<Vec3> points(12);
  for (Vec3& point : points) point = random.vector(-0.8F, 0.8F);
  return must(ConvexHull::create(points));
}

}  // namespace sinew::test
