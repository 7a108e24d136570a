// Seeded point clouds of the kinds that break hull builders, and small solids whose answers are known.
#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "geometry/random_shapes.hpp"
#include "sinew/geometry/convex_hull.hpp"
#include "sinew/geometry/triangle_mesh.hpp"
#include "support/math.hpp"
#include "support/results.hpp"

namespace sinew::test {

using Points = std::vector<Vec3>;

inline constexpr float unusable_numbers[] = {std::numeric_limits<float>::quiet_NaN(),
                                             std::numeric_limits<float>::infinity(), -1e20F};

template <class T>
testing::AssertionResult is_invalid(const Result<T>& result, const std::string& words) {
  return fails_with(result, ErrorCode::invalid_argument, words);
}

template <class Transformation>
Points moved(Points points, const Transformation& transform) {
  for (Vec3& point : points) point = transform_point(transform, point);
  return points;
}

inline Points box_corners(Vec3 half) {
  Points corners;
  for (const float z : {-half.z, half.z}) {
    for (const float y : {-half.y, half.y}) corners.insert(corners.end(), {{-half.x, y, z}, {half.x, y, z}});
  }
  return corners;
}

/// Into box_corners().
inline const std::vector<std::uint32_t> box_triangles{0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                                      2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};

inline Points prism(int sides, float radius, float half_height) {
  Points points;
  for (int i = 0; i < sides; ++i) {
    const SinCos turn = sin_cos(2 * pi * static_cast<float>(i) / static_cast<float>(sides));
    for (const float y : {-half_height, half_height}) points.push_back({radius * turn.cos, y, radius * turn.sin});
  }
  return points;
}

class RandomClouds : public RandomShapes {
 public:
  enum Kind { filled, sphere, lattice, box_surface, cone, clusters, bumpy_box, dome, kind_count };

  /// About a metre in radius. It has volume.
  Points cloud(int kind, int count) {
    Points points{{0, 0, 0}, {0.5F, 0, 0}, {0, 0.5F, 0}, {0, 0, 0.5F}};
    if (kind == box_surface || kind == bumpy_box) points = box_corners({1, 1, 1});
    const float noise = std::ldexp(1.0F, -12 - below(14));
    for (int i = 0; i < count; ++i) points.push_back(point_of(kind, noise, points));
    for (std::size_t i = points.size(); i > 1; --i) std::swap(points[i - 1], points[below(static_cast<int>(i))]);
    return points;
  }

  /// Stretches by up to `aspect`, and often turns, resizes and moves far from the origin.
  Transform distortion(float aspect) {
    const float size = below(2) == 0 ? 1 : std::ldexp(between(1, 2), below(12) - 4);
    const auto stretch = [&] { return below(3) == 0 ? size * between(1, aspect) : size; };
    return {below(2) == 0 ? Vec3{} : direction() * std::ldexp(size, below(8)), below(3) == 0 ? Quat{} : rotation(),
            Vec3{stretch(), stretch(), stretch()}};
  }

 private:
  Vec3 on_box() {
    Vec3 point = vector(-1, 1);
    for (int pins = 1 + below(2); pins > 0; --pins) point[below(3)] = below(2) == 0 ? -1 : 1;
    return point;
  }

  Vec3 point_of(int kind, float noise, const Points& earlier) {
    const auto step = [&] { return static_cast<float>(below(5) - 2) / 2; };
    const SinCos turn = sin_cos(between(0, 2 * pi));
    const Vec3 rim{turn.cos, 0, turn.sin};
    switch (kind) {
      case filled:
        return vector(-1, 1);
      case sphere:
        return direction();
      case lattice:
        return {step(), step(), step()};
      case box_surface:
        return on_box();
      case cone:
        return below(2) == 0 ? rim : lerp(rim, y_axis, (step() + 1) / 2);
      case clusters:
        return below(8) == 0 ? direction() : earlier[below(static_cast<int>(earlier.size()))] + direction() * noise;
      case bumpy_box:
        return on_box() + direction() * noise;
      default:
        const float radius = between(0, 1);
        return rim * radius - y_axis * (noise * (1 - square(radius)));
    }
  }
};

}  // namespace sinew::test
