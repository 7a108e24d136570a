// Each face grows from the largest triangle left, a corner at a time, and is a convex polygon at every step. It keeps
// that triangle's plane, which has the whole hull beneath it.
#include <algorithm>
#include <numeric>

#include "geometry/hull_building.hpp"

namespace sinew {
namespace {

constexpr int no_face = -1;

class FaceMerger {
 public:
  FaceMerger(const TriangleHull& hull, HullData& data)
      : hull_(hull), data_(data), face_of_(hull.triangles.size(), no_face), degrees_(hull.points.size()) {
    for (const HullTriangle& triangle : hull.triangles) {
      for (const int corner : triangle.corners) ++degrees_[corner];
    }
  }

  void grow_face_from(int seed) {
    if (face_of_[seed] != no_face) return;
    face_of_[seed] = static_cast<int>(data_.faces.size());
    const HullTriangle& triangle = hull_.triangles[seed];
    normal_ = triangle.normal;
    offset_ = dot(normal_, position(triangle.corners[0]));
    outline_.clear();
    for (int side = 0; side < 3; ++side) outline_.push_back({triangle.corners[side], triangle.neighbors[side]});
    for (std::size_t side = 0; side < outline_.size();) {
      if (!absorb_triangle_beyond(side)) ++side;
    }

    data_.faces.push_back({rounded(normal_), static_cast<float>(offset_),
                           static_cast<std::uint16_t>(data_.face_corners.size()),
                           static_cast<std::uint16_t>(outline_.size())});
    for (const Side& side : outline_) data_.face_corners.push_back(static_cast<std::uint16_t>(side.from));
  }

 private:
  struct Side {
    int from;
    int triangle_beyond;
  };

  PreciseVec3 position(int vertex) const { return to_precise(hull_.points[vertex]); }
  int corner(std::size_t place) const { return outline_[place % outline_.size()].from; }
  bool turns_left(int a, int b, int c) const {
    return dot(cross(position(b) - position(a), position(c) - position(b)), normal_) > 0;
  }

  /// Two faces must not share two edges, as they might round a sliver.
  bool already_borders(int triangle) const {
    const auto is_same_face = [&](const Side& side) { return face_of_[side.triangle_beyond] == face_of_[triangle]; };
    return face_of_[triangle] != no_face && std::ranges::any_of(outline_, is_same_face);
  }

  bool absorb_triangle_beyond(std::size_t side) {
    const auto [from, index] = outline_[side];
    const HullTriangle& triangle = hull_.triangles[index];
    const int to = corner(side + 1), first = triangle.side_from(from), apex = triangle.corners[(first + 1) % 3];
    if (face_of_[index] != no_face || degrees_[from] == 3 || degrees_[to] == 3) return false;
    if (offset_ - dot(normal_, position(apex)) > static_cast<double>(data_.tolerance)) return false;
    const int before = corner(side + outline_.size() - 1), after = corner(side + 2);
    if (!turns_left(before, from, apex) || !turns_left(from, apex, to) || !turns_left(apex, to, after)) return false;
    const int before_apex = triangle.neighbors[first], after_apex = triangle.neighbors[(first + 1) % 3];
    if (already_borders(before_apex) || already_borders(after_apex)) return false;

    face_of_[index] = static_cast<int>(data_.faces.size());
    --degrees_[from];
    --degrees_[to];
    outline_[side].triangle_beyond = before_apex;
    outline_.insert(outline_.begin() + side + 1, {apex, after_apex});
    return true;
  }

  const TriangleHull& hull_;
  HullData& data_;
  std::vector<int> face_of_;  ///< Each triangle.
  std::vector<int> degrees_;  ///< How many faces meet at each vertex.
  PreciseVec3 normal_{};
  double offset_ = 0;
  std::vector<Side> outline_;
};

}  // namespace

void merge_faces(const TriangleHull& hull, HullData& data) {
  std::vector<int> seeds(hull.triangles.size());
  std::iota(seeds.begin(), seeds.end(), 0);
  std::stable_sort(seeds.begin(), seeds.end(),
                   [&](int a, int b) { return hull.triangles[a].area > hull.triangles[b].area; });
  FaceMerger merger(hull, data);
  for (const int seed : seeds) merger.grow_face_from(seed);
}

}  // namespace sinew
