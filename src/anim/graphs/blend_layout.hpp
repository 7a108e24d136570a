// Where the samples of a blend space lie, and which of them share a position.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "sinew/anim/blend_space.hpp"

namespace sinew {

/// Joins points by edges and triangles. Points on a line get edges only, so one dimension is no special case.
class BlendLayout {
 public:
  /// There is at least one point, and each is finite. Fails if two are too close to tell apart.
  static Result<BlendLayout> create(std::span<const Vec2> points);

  /// `position` is finite.
  BlendShares shares_at(Vec2 position) const;

 private:
  using Edge = std::array<int, 2>;
  using Triangle = std::array<int, 3>;

  Vec2 to_unit_square(Vec2 position) const;
  bool grazes_a_point(Edge edge) const;
  bool crosses_an_edge(Edge edge) const;
  bool holds_a_point(Triangle triangle) const;
  void join_points();
  void find_triangles();
  BlendShares shares_on_nearest_edge(Vec2 point) const;

  Vec2 lower_;
  Vec2 size_;
  std::vector<Vec2> points_;  // In the unit square.
  std::vector<Edge> edges_;
  std::vector<Triangle> triangles_;
};

}  // namespace sinew
