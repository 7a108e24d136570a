// Spheres and capsules on blocks of triangles, against the code that takes any shape and one triangle.
#include "collision/round_contacts.hpp"

#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "collision/convex_manifold.hpp"
#include "collision/manifold_geometry.hpp"
#include "collision/seams.hpp"
#include "collision/triangle_contact.hpp"
#include "support/results.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test {
namespace {

constexpr float round_margin = 0.1F, round_seam = 0.003F;

/// A round shape at the origin, and a rough sheet of 16 triangles that lies near it at any angle.
struct RoundOverSheet {
  explicit RoundOverSheet(unsigned seed) : random(seed) {
    const float radius = between(0.06F, 0.2F);
    shape = convex_of(seed % 4 == 0 ? Shape(Sphere{radius}) : Shape(Capsule{radius, between(0.05F, 0.3F)}));
    const Quat turn = normalize(Quat{between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)});
    const Vec3 start{between(-1.2F, -0.8F), bottom_of(shape, rotate(turn, y_axis)) - 0.03F, between(-0.7F, -0.3F)};
    Vec3 points[5][3];
    for (int x = 0; x < 5; ++x) {
      for (int z = 0; z < 3; ++z) {
        const Vec3 offset{0.5F * static_cast<float>(x), between(-0.06F, 0.06F), 0.5F * static_cast<float>(z)};
        points[x][z] = rotate(turn, start + offset);
      }
    }
    for (int x = 0; x < 4; ++x) {
      for (int z = 0; z < 2; ++z) {
        add(points[x][z], points[x][z + 1], points[x + 1][z]);
        add(points[x + 1][z], points[x][z + 1], points[x + 1][z + 1]);
      }
    }
  }

  struct Answer {
    bool is_near = false;
    std::optional<Manifold> plain;
  };

  std::vector<Answer> answers() const {
    RoundContacts block({shape, {}, {}, round_margin, steady_tolerance(shape.size + shape.radius)}, round_seam);
    for (const Triangle& triangle : triangles) block.add(triangle);
    std::vector<Answer> found(triangles.size());
    block.finish([&](const Triangle& triangle, std::optional<Manifold> plain) {
      found[triangle.index] = {true, plain};
    });
    return found;
  }

  float between(float low, float high) { return lerp(low, high, static_cast<float>(random() % 10000) / 10000); }
  void add(Vec3 a, Vec3 b, Vec3 c) {
    const EdgeKind edge = EdgeKind::convex;
    triangles.push_back({{a, b, c}, static_cast<std::uint32_t>(triangles.size()), {edge, edge, edge}});
  }

  std::mt19937 random;
  Convex shape;
  std::vector<Triangle> triangles;
};

TEST(RoundContacts, AgreeWithTheGeneralCode) {
  int faces = 0, seams = 0;
  for (unsigned seed = 0; seed < 2000; ++seed) {
    SCOPED_TRACE(seed);
    const RoundOverSheet sheet(seed);
    const std::vector<RoundOverSheet::Answer> answers = sheet.answers();
    float nearest = round_margin, nearest_kept = round_margin;
    for (const Triangle& triangle : sheet.triangles) {
      const TriangleContact general = collide_triangle(sheet.shape, triangle.corners, round_margin);
      const auto& [is_near, plain] = answers[triangle.index];
      const float gap = general.manifold.point_count > 0 ? least_separation(general.manifold) : round_margin;
      nearest = min(nearest, gap);
      ASSERT_TRUE(is_near || gap > round_margin - 1e-5F);
      if (!plain) nearest_kept = min(nearest_kept, gap);
      if (!plain || plain->point_count == 0) continue;

      nearest_kept = min(nearest_kept, least_separation(*plain));
      ++(general.part == TrianglePart::face ? faces : seams);
      EXPECT_LT(distance(plain->normal, -normal_of(triangle)), 1e-5F);
      const Manifold wide = collide_face(sheet.shape, triangle.corners, -plain->normal, 1e-3F, 1);
      for (const ManifoldPoint& point : std::span(plain->points, plain->point_count)) {
        const Vec3 on_face = point.offset + plain->normal * (point.separation / 2);
        EXPECT_TRUE(find_separation(convex_of(triangle.corners), Convex{}, {on_face}, 2e-3F).has_value());
        EXPECT_GT(point.separation, least_separation(wide) - 1e-3F);
      }
    }
    // What is taken for a seam is never what the shape would touch first.
    EXPECT_NEAR(nearest_kept, nearest, 1e-3F);
  }
  EXPECT_GT(faces, 1000);
  EXPECT_GT(seams, 200);
}

TEST(RoundContacts, SameBitsOnEveryTarget) {
  const auto numbers = [] {
    std::vector<float> all;
    for (unsigned seed = 0; seed < 200; ++seed) {
      for (const auto& [is_near, plain] : RoundOverSheet(seed).answers()) {
        all.push_back(is_near ? 1 : 0);
        for (int i = 0; plain && i < plain->point_count; ++i) {
          const ManifoldPoint& point = plain->points[i];
          all.insert(all.end(), {point.offset.x, point.offset.y, point.offset.z, point.separation});
        }
      }
    }
    return all;
  };
  const std::vector<float> expected = numbers();
  for_each_vector_target([&] { EXPECT_EQ(numbers(), expected); });
}

}  // namespace
}  // namespace sinew::test
