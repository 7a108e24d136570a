// The greedy triangulation: of all pairs of points, shortest first, keep those that cross none kept before. It needs
// no test of circles, which the grids and rings that people lay samples out in would make a tie every time.
#include "anim/graphs/blend_layout.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/errors.hpp"

namespace sinew {
namespace {

constexpr float least_spacing = 1e-4F;
constexpr float least_slope = 0.01F;         // A triangle any flatter than this would be a jump in the weights.
constexpr float farthest_coordinate = 1e6F;  // In sizes of the space. It keeps squares finite.

// Twice the signed area. In doubles, so that its sign can be trusted.
double area(Vec2 a, Vec2 b, Vec2 c) {
  const auto difference = [](float to, float from) { return static_cast<double>(to) - static_cast<double>(from); };
  return difference(b.x, a.x) * difference(c.y, a.y) - difference(b.y, a.y) * difference(c.x, a.x);
}

// The weights of the corners, in their order. One is negative if the point lies outside.
std::array<double, 3> barycentric(Vec2 point, Vec2 a, Vec2 b, Vec2 c) {
  const double whole = area(a, b, c);
  return {area(point, b, c) / whole, area(point, c, a) / whole, area(point, a, b) / whole};
}

bool is_inside(const std::array<double, 3>& weights) { return weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0; }

}  // namespace

Result<BlendLayout> BlendLayout::create(std::span<const Vec2> points) {
  BlendLayout layout;
  Vec2 lower = points[0], upper = points[0];
  for (const Vec2 point : points) {
    lower = {min(lower.x, point.x), min(lower.y, point.y)};
    upper = {max(upper.x, point.x), max(upper.y, point.y)};
  }
  // An axis that is only as wide as rounding, like the sine of pi, is not stretched into a second dimension.
  const Vec2 size = upper - lower;
  layout.lower_ = lower;
  layout.size_ = {size.x > size.y * 1e-6F ? size.x : 0, size.y > size.x * 1e-6F ? size.y : 0};

  for (const Vec2 given : points) {
    const Vec2 point = layout.to_unit_square(given);
    for (std::size_t earlier = 0; earlier < layout.points_.size(); ++earlier) {
      if (length(point - layout.points_[earlier]) >= least_spacing) continue;
      return make_error(ErrorCode::invalid_argument, "samples ", earlier, " and ", layout.points_.size(),
                        " are both at (", given.x, ", ", given.y, "). Give each a position of its own.");
    }
    layout.points_.push_back(point);
  }
  layout.join_points();
  layout.find_triangles();
  return layout;
}

Vec2 BlendLayout::to_unit_square(Vec2 position) const {
  const auto scale = [](float offset, float size) {
    return size > 0 ? clamp(offset / size, -farthest_coordinate, farthest_coordinate) : 0;
  };
  return {scale(position.x - lower_.x, size_.x), scale(position.y - lower_.y, size_.y)};
}

bool BlendLayout::grazes_a_point(Edge edge) const {
  return std::ranges::any_of(points_, [&](Vec2 point) {
    const Vec2 before = point - points_[edge[0]], after = points_[edge[1]] - point;
    return abs(cross(before, after)) < least_slope * dot(before, after);
  });
}

bool BlendLayout::crosses_an_edge(Edge edge) const {
  const auto straddles = [&](Edge line, Edge ends) {
    const Vec2 a = points_[line[0]], b = points_[line[1]];
    return area(a, b, points_[ends[0]]) * area(a, b, points_[ends[1]]) < 0;
  };
  return std::ranges::any_of(edges_, [&](Edge other) { return straddles(edge, other) && straddles(other, edge); });
}

bool BlendLayout::holds_a_point(Triangle triangle) const {
  const Vec2 a = points_[triangle[0]], b = points_[triangle[1]], c = points_[triangle[2]];
  return std::ranges::count_if(points_, [&](Vec2 point) { return is_inside(barycentric(point, a, b, c)); }) != 3;
}

void BlendLayout::join_points() {
  std::vector<std::pair<std::uint32_t, Edge>> pairs;  // Positive floats are in the order of their bits.
  for (int a = 0; a < std::ssize(points_); ++a) {
    for (int b = a + 1; b < std::ssize(points_); ++b) {
      pairs.emplace_back(std::bit_cast<std::uint32_t>(length_squared(points_[b] - points_[a])), Edge{a, b});
    }
  }
  std::ranges::sort(pairs);
  for (const auto& [squared_length, edge] : pairs) {
    if (!grazes_a_point(edge) && !crosses_an_edge(edge)) edges_.push_back(edge);
  }
}

void BlendLayout::find_triangles() {
  static_assert(BlendSpace::max_samples <= 64);
  std::vector<std::uint64_t> later_neighbours(points_.size());
  for (const auto [a, b] : edges_) later_neighbours[a] |= std::uint64_t{1} << b;
  for (const auto [a, b] : edges_) {
    for (std::uint64_t common = later_neighbours[a] & later_neighbours[b]; common != 0; common &= common - 1) {
      const Triangle triangle{a, b, std::countr_zero(common)};
      if (!holds_a_point(triangle)) triangles_.push_back(triangle);
    }
  }
}

BlendShares BlendLayout::shares_at(Vec2 position) const {
  const Vec2 point = to_unit_square(position);
  for (const auto [a, b, c] : triangles_) {
    const std::array<double, 3> weights = barycentric(point, points_[a], points_[b], points_[c]);
    if (!is_inside(weights)) continue;
    return {{{a, static_cast<float>(weights[0])},
             {b, static_cast<float>(weights[1])},
             {c, static_cast<float>(weights[2])}}};
  }
  return shares_on_nearest_edge(point);
}

BlendShares BlendLayout::shares_on_nearest_edge(Vec2 point) const {
  BlendShares shares{{{0, 1}}};
  Vec2 nearest = points_[0];
  for (const auto [a, b] : edges_) {
    const Vec2 along = points_[b] - points_[a];
    const float fraction = clamp(dot(point - points_[a], along) / length_squared(along), 0, 1);
    const Vec2 candidate = lerp(points_[a], points_[b], fraction);
    // The difference of the squared distances, in a form that does not cancel when both are large.
    if (dot(candidate - nearest, (candidate - point) + (nearest - point)) >= 0) continue;
    nearest = candidate;
    shares = {{{a, 1 - fraction}, {b, fraction}}};
  }
  return shares;
}

}  // namespace sinew
