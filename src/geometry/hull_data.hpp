// What a ConvexHull really is: a half-edge mesh, laid out for the narrow phase.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/identity.hpp"
#include "geometry/solid.hpp"
#include "sinew/geometry/convex_hull.hpp"

namespace sinew {

/// One side of an edge. It runs counter-clockwise round its face, seen from outside. Half-edges 2k and 2k + 1 are the
/// two sides of edge k.
struct HalfEdge {
  std::uint16_t origin;
  std::uint16_t face;
  std::uint16_t next;      ///< Round the same face.
  std::uint16_t previous;  ///< Round the same face.
};

constexpr int twin_of(int half_edge) { return half_edge ^ 1; }

/// A strictly convex polygon, which may have any number of corners. No vertex is above its plane, and its own corners
/// are at most HullData::tolerance below.
struct HullFace {
  Vec3 normal;  ///< Outwards, of unit length.
  float offset;
  std::uint16_t first;  ///< Into face_corners and face_edges.
  std::uint16_t count;
};

struct HullData : ConvexHull {
  std::vector<Vec3> points;  ///< The vertices. At least three faces meet at each.
  std::vector<HullFace> faces;
  std::vector<HalfEdge> half_edges;

  std::vector<std::uint16_t> face_corners;
  std::vector<std::uint16_t> face_edges;  ///< The half-edge that leaves the corner at the same place in face_corners.

  std::vector<std::uint16_t> first_spokes;  ///< Into spokes and neighbors, for each vertex and one more.
  std::vector<std::uint16_t> spokes;        ///< The half-edges that leave each vertex, counter-clockwise.
  std::vector<std::uint16_t> neighbors;     ///< Where each of those ends.

  /// The x, y and z of the vertices, each filled up to a multiple of 16 with copies of vertex 0. Not aligned.
  std::vector<float> rows[3];

  Aabb box;
  Solid solid;             ///< Its `center` is the centroid.
  float inner_radius = 0;  ///< Of the largest ball inside, about the centroid.
  float outer_radius = 0;  ///< Of the smallest ball around it, about the origin.
  float tolerance = 0;     ///< In metres: a few millionths of the hull's size.
  Identity identity;

  int edge_count() const { return static_cast<int>(half_edges.size() / 2); }
  int end_of(int half_edge) const { return half_edges[twin_of(half_edge)].origin; }

  std::span<const std::uint16_t> corners_of(int face) const { return part_of(face_corners, faces[face]); }
  std::span<const std::uint16_t> edges_of(int face) const { return part_of(face_edges, faces[face]); }
  std::span<const std::uint16_t> spokes_of(int vertex) const { return part_of(spokes, vertex); }
  std::span<const std::uint16_t> neighbors_of(int vertex) const { return part_of(neighbors, vertex); }

 private:
  static std::span<const std::uint16_t> part_of(const std::vector<std::uint16_t>& list, const HullFace& face) {
    return {list.data() + face.first, face.count};
  }
  std::span<const std::uint16_t> part_of(const std::vector<std::uint16_t>& list, int vertex) const {
    return {list.data() + first_spokes[vertex], list.data() + first_spokes[vertex + 1]};
  }
};

inline const HullData& data_of(const ConvexHull& hull) { return static_cast<const HullData&>(hull); }

/// The first of the vertices that lie farthest in `direction`.
inline int support_vertex(const HullData& hull, Vec3 direction) {
  int best = 0;
  float farthest = dot(hull.points[0], direction);
  for (int vertex = 1; vertex < static_cast<int>(hull.points.size()); ++vertex) {
    const float reach = dot(hull.points[vertex], direction);
    best = reach > farthest ? vertex : best;
    farthest = max(reach, farthest);
  }
  return best;
}

}  // namespace sinew
