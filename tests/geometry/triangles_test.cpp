#include "geometry/triangles.hpp"

#include <limits>
#include <map>
#include <set>

#include "geometry/triangle_tree.hpp"
#include "random_surfaces.hpp"
#include "support/math.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test::surfaces {

using Indices = std::vector<std::uint32_t>;
using Vertices = std::vector<Vec3>;
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

std::map<std::uint32_t, Triangle> triangles_in(const Shape& shape, const Aabb& box = expand({}, 1e9F)) {
  std::map<std::uint32_t, Triangle> found;
  for_each_triangle(shape, box, [&](const Triangle& one) { EXPECT_TRUE(found.emplace(one.index, one).second); });
  return found;
}

std::vector<Shape> assorted(RandomShapes& random) {
  const auto field = random_field(random, 19, 8, 0.5F, 15);
  return {random_soup(random, 1, 3),
          random_soup(random, 9, 3),
          Shape(random_soup(random, 700, 4), {0.5F, 2, 1.25F}),
          field,
          Shape(field, {0.3F, 2, 1}),
          random_field(random, 2, 2, 1)};
}

/// By Cramer's rule. Anything within `slack` of an edge, as a share of the triangle, counts.
float first_hit_of_all(const std::map<std::uint32_t, Triangle>& triangles, Vec3 origin, Vec3 step, float slack) {
  float first = 2;
  for (const auto& [index, triangle] : triangles) {
    const auto& [a, b, c] = triangle.corners;
    const float volume = determinant(Mat3{{b - a, c - a, -step}});
    const float u = determinant(Mat3{{origin - a, c - a, -step}}) / volume;
    const float v = determinant(Mat3{{b - a, origin - a, -step}}) / volume;
    const float t = determinant(Mat3{{b - a, c - a, origin - a}}) / volume;
    if (volume > 0 && min(min(u, v), 1 - u - v) >= -slack && t >= -slack && t <= 1 + slack) first = min(first, t);
  }
  return first;
}

TEST(TriangleMesh, RefusesBadInput) {
  const Vertices corners{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}};
  const auto refuses = [](const Vertices& vertices, const Indices& indices, const char* words) {
    return fails_with(TriangleMesh::create(vertices, indices), ErrorCode::invalid_argument, words);
  };
  EXPECT_TRUE(refuses({}, {}, "empty"));
  EXPECT_TRUE(refuses(corners, {}, "empty"));
  EXPECT_TRUE(refuses(corners, {0, 1}, "three for each"));
  EXPECT_TRUE(refuses(corners, {0, 1, 2, 0, 3, 1}, "triangle 1 has the index 3"));
  EXPECT_TRUE(refuses(corners, {0, 1, 1}, "any area"));
  EXPECT_TRUE(refuses({{0, 0, 0}, {0, not_a_number, 1}, {1, 0, 0}}, {0, 1, 2}, "vertex 1"));
  EXPECT_TRUE(refuses({{0, 0, 0}, {0, 0, 1}, {2e6F, 0, 0}}, {0, 1, 2}, "vertex 2"));
}

TEST(TriangleMesh, DropsAndCountsDegenerateTriangles) {
  const Vertices vertices{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {9, 0, 0}, {0, 0, 0}, {5, 1e-7F, 0}};
  const auto mesh = must(TriangleMesh::create(vertices, Indices{0, 0, 1, 0, 2, 3, 0, 1, 2, 0, 4, 1, 0, 5, 3}));
  EXPECT_EQ(mesh->triangle_count(), 1);
  EXPECT_EQ(mesh->dropped_count(), 4);
  EXPECT_TRUE(mesh->bounds() == (Aabb{{0, 0, 0}, {1, 0, 1}}));
  EXPECT_EQ(triangles_in(mesh).begin()->first, 2U);
}

TEST(TriangleMesh, KnowsHowEachEdgeBends) {
  for (const auto& [tip, kind] : {std::pair{Vec3{-1, 0, 0}, EdgeKind::flat},
                                  {{-1, 0.01F, 0}, EdgeKind::concave},
                                  {{-1, -0.01F, 0}, EdgeKind::convex},
                                  {{1, 0.1F, 0}, EdgeKind::concave},
                                  {{2, 0, 0}, EdgeKind::convex}}) {
    const Vertices vertices{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {-0.0F, 0, 1}, {0, 0, 0}, tip};
    for (const auto& [index, triangle] :
         triangles_in(must(TriangleMesh::create(vertices, Indices{0, 1, 2, 3, 4, 5})))) {
      EXPECT_THAT(triangle.edges, testing::ElementsAre(kind, EdgeKind::open, EdgeKind::open)) << tip;
    }
  }
}

TEST(TriangleMesh, SheetWithTwoSidesIsFlatInside) {
  const Vertices vertices{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {-1, 0, 0}};
  const auto sheet = must(TriangleMesh::create(vertices, Indices{0, 1, 2, 1, 0, 2, 1, 0, 3, 0, 1, 3}));
  for (const auto& [index, triangle] : triangles_in(sheet)) {
    EXPECT_THAT(triangle.edges, testing::ElementsAre(EdgeKind::flat, EdgeKind::convex, EdgeKind::convex));
  }
}

TEST(TriangleMesh, HoldsRepeatedAndEverLargerTriangles) {
  Vertices vertices;
  Indices indices;
  for (int i = 0; i < 6000; ++i) {
    const float size = i < 3000 ? 1 : 1e-4F * std::pow(1.007F, static_cast<float>(i - 3000));
    vertices.insert(vertices.end(), {{0, 0, 0}, {0, 0, size}, {size, 0, 0}});
    for (int corner = 0; corner < 3; ++corner) indices.push_back(3 * i + corner);
  }
  EXPECT_EQ(triangles_in(must(TriangleMesh::create(vertices, indices))).size(), 6000U);
}

TEST(HeightField, RefusesBadInput) {
  const std::vector<float> level(6), broken{0, 0, 0, not_a_number, 0, 0};
  const auto refuses = [](const HeightFieldDef& def, const char* words) {
    return fails_with(HeightField::create(def), ErrorCode::invalid_argument, words);
  };
  EXPECT_TRUE(refuses({}, "0 columns"));
  EXPECT_TRUE(refuses({6, 1, level}, "1 rows"));
  EXPECT_TRUE(refuses({3, 3, level}, "need 9"));
  EXPECT_TRUE(refuses({3, 2, broken}, "height 3"));
  EXPECT_TRUE(refuses({3, 2, level, {-1, 1}}, "spacing"));
  EXPECT_TRUE(refuses({3, 2, level, {1, not_a_number}}, "spacing"));
  EXPECT_TRUE(refuses({3, 2, level, {1, 1}, Indices{2}}, "out of range"));
  EXPECT_TRUE(refuses({3, 2, level, {1, 1}, Indices{1, 0}}, "all holes"));
  EXPECT_TRUE(fails_with(HeightField::create({1 << 20, 1 << 20, level}), ErrorCode::limit_exceeded, "16385"));
}

TEST(HeightField, HasTheTrianglesOfTheEqualMesh) {
  RandomShapes random;
  for (const auto& [columns, rows] : {std::pair{2, 2}, {3, 2}, {2, 40}, {17, 17}, {18, 5}, {131, 7}}) {
    const auto field = random_field(random, columns, rows, columns == 17 ? 0 : 1, 20);
    const auto mesh = mesh_like(*field);
    EXPECT_TRUE(field->bounds() == mesh->bounds());
    const auto own = triangles_in(field);
    ASSERT_EQ(static_cast<int>(own.size()), mesh->triangle_count());
    for (const auto& [index, triangle] : triangles_in(mesh)) {
      ASSERT_THAT(own.at(index).corners, testing::ElementsAreArray(triangle.corners));
      ASSERT_THAT(own.at(index).edges, testing::ElementsAreArray(triangle.edges));
      ASSERT_GT(normal_of(triangle).y, 0);
    }
  }
}

TEST(Triangles, SearchesFindWhatBruteForceFinds) {
  RandomShapes random;
  for (const Shape& shape : assorted(random)) {
    const auto all = triangles_in(shape);
    for (int trial = 0; trial < 60; ++trial) {
      const Vec3 point = random.vector(-3, 6), step = random.vector(-5, 5);
      const Aabb box{point, point + random.vector(0, 2)};
      const auto in_box = triangles_in(shape, box);
      std::set<std::uint32_t> swept, near;
      search_triangles_along(shape, box, step, 1, [&](const Triangle& one) { return swept.insert(one.index), 1.0F; });
      search_triangles_near(shape, point, 2, [&](const Triangle& one) { return near.insert(one.index), 2.0F; });
      for (const auto& [index, triangle] : all) {
        const Aabb bounds = bounds_of(triangle);
        ASSERT_EQ(in_box.contains(index), overlaps(bounds, box));
        ASSERT_EQ(near.contains(index), distance(point, min(max(point, bounds.lower), bounds.upper)) <= 2);
        const Vec3 shift = step * random.between(0, 1);
        ASSERT_TRUE(swept.contains(index) || !overlaps(bounds, {box.lower + shift, box.upper + shift}));
      }
    }
  }
}

TEST(Triangles, RaysHitWhatBruteForceHitsOnEveryVectorTarget) {
  RandomShapes random;
  int hit_count = 0;
  for (const Shape& shape : assorted(random)) {
    const auto all = triangles_in(shape);
    for (int trial = 0; trial < 300; ++trial) {
      const Vec3 origin = random.vector(-3, 6);
      Vec3 step = (random.vector(0, 3) - origin) * 2;
      if (trial % 3 == 0) step[random.below(3)] = 0;
      const auto fraction = [&] {
        return cast_ray_at_triangles(shape, origin, step, 1).value_or(TriangleHit{2}).fraction;
      };
      const float found = fraction();
      ASSERT_GE(found, first_hit_of_all(all, origin, step, 1e-4F) - 1e-4F);
      ASSERT_LE(found, first_hit_of_all(all, origin, step, -1e-4F) + 1e-4F);
      if (trial < 30) for_each_vector_target([&] { ASSERT_EQ(fraction(), found); });
      hit_count += static_cast<int>(found <= 1);
    }
  }
  EXPECT_GT(hit_count, 300);
}

TEST(Triangles, NoRaySlipsThroughAnEdgeOrACorner) {
  RandomShapes random;
  for (const float roughness : {0.0F, 0.05F}) {
    const auto field = random_field(random, 24, 24, roughness);
    for (const Shape& shape : {Shape(field), Shape(mesh_like(*field), {3, 1, 0.9F})}) {
      for (const auto& [index, triangle] : triangles_in(shape, {{5, -1, 4}, {12, 1, 18}})) {
        for (int trial = 0; trial < 24; ++trial) {
          const float along = trial % 2 == 0 ? 0 : random.between(0, 1);
          const Vec3 aim = lerp(triangle.corners[trial % 3], triangle.corners[(trial + 1) % 3], along);
          const Vec3 up = (trial < 6 ? y_axis : y_axis * 2 + random.vector(-1, 1)) * (trial % 5 == 0 ? 900.0F : 2.0F);
          ASSERT_TRUE(cast_ray_at_triangles(shape, aim + up, up * -2, 1)) << aim << up;
          ASSERT_FALSE(cast_ray_at_triangles(shape, aim - up, up * 2, 1)) << aim << up;
        }
      }
    }
  }
}

}  // namespace sinew::test::surfaces
