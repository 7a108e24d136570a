// Each face grows from the largest triangle left, a corner at a time, and is a convex polygon at every step. It keeps
// that triangle's plane, which has the whole hull beneath it.
#include <algorithm>
#include <numeric>

#include "geometry/hull_building.hpp"

namespace sinew {
namespace {

class FaceMerger {
 public:
  FaceMerger(const TriangleHull& hull, HullData& data)
      : hull_(hull), data_(data), is_taken_(hull.triangles.size()), degrees_(hull.points.size()) {
    for (const HullTriangle& triangle : hull.triangles) {
      for (const int corner : triangle.corners) ++degrees_[corner];
    }
  }

  void grow_face_from(int seed) {
    if (is_taken_[seed]) return;
    is_taken_[seed] = true;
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

  bool absorb_triangle_beyond(std::size_t side) {
    const auto [from, index] = outline_[side];
    const HullTriangle& triangle = hull_.triangles[index];
    const int to = corner(side + 1), first = triangle.side_from(from), apex = triangle.corners[(first + 1) % 3];
    if (is_taken_[index] || degrees_[from] == 3 || degrees_[to] == 3) return false;
    if (offset_ - dot(normal_, position(apex)) > static_cast<double>(data_.tolerance)) return false;
    const int before = corner(side + outline_.size() - 1), after = corner(side + 2);
    if (!turns_left(before, from, apex) || !turns_left(from, apex, to) || !turns_left(apex, to, after)) return false;

    is_taken_[index] = true;
    --degrees_[from];
    --degrees_[to];
    outline_[side].triangle_beyond = triangle.neighbors[first];
    outline_.insert(outline_.begin() + side + 1, {apex, triangle.neighbors[(first + 1) % 3]});
    return true;
  }

  const TriangleHull& hull_;
  HullData& data_;
  std::vector<bool> is_taken_;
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
