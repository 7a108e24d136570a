#pragma once

#include <cstdint>
#include <span>

#include "collision/convex_pair.hpp"
#include "geometry/hull_data.hpp"

namespace sinew {

inline bool is_polyhedron(const Convex& convex) {
  return convex.core == CoreKind::box || convex.core == CoreKind::hull;
}

/// The vertices, edges and faces of a box or a hull, in its own space. Edge k has the half-edges 2k and 2k + 1.
/// Bit i of the number of a box's vertex is its side on axis i, and its faces are -x, +x, -y, +y, -z and +z.
class Polyhedron {
 public:
  explicit Polyhedron(const Convex& convex);
  Polyhedron(const Polyhedron&) = delete;
  Polyhedron& operator=(const Polyhedron&) = delete;

  int vertex_count() const { return static_cast<int>(points_.size()); }
  int edge_count() const { return static_cast<int>(half_edges_.size() / 2); }
  int face_count() const { return static_cast<int>(faces_.size()); }

  Vec3 point(int vertex) const { return points_[vertex]; }
  std::span<const HullFace> faces() const { return faces_; }
  const HullFace& face(int index) const { return faces_[index]; }
  const HalfEdge& half_edge(int index) const { return half_edges_[index]; }
  int end_of(int half_edge) const { return half_edges_[twin_of(half_edge)].origin; }
  Vec3 start_of(int half_edge) const { return points_[half_edges_[half_edge].origin]; }
  Vec3 step_of(int half_edge) const { return points_[end_of(half_edge)] - start_of(half_edge); }
  /// Of the face that a half-edge runs round.
  Vec3 normal_beside(int half_edge) const { return faces_[half_edges_[half_edge].face].normal; }

  /// The half-edges round a face, and those that leave a vertex.
  std::span<const std::uint16_t> edges_of(int face) const {
    return {face_edges_ + faces_[face].first, faces_[face].count};
  }
  std::span<const std::uint16_t> spokes_of(int vertex) const {
    return {spokes_ + first_spokes_[vertex], spokes_ + first_spokes_[vertex + 1]};
  }

 private:
  std::span<const Vec3> points_;
  std::span<const HullFace> faces_;
  std::span<const HalfEdge> half_edges_;
  const std::uint16_t* face_edges_;
  const std::uint16_t* first_spokes_;
  const std::uint16_t* spokes_;
  Vec3 box_points_[8];
  HullFace box_faces_[6];
};

/// A pair whose shapes are both polyhedra.
struct PolyhedronPair {
  explicit PolyhedronPair(const ConvexPair& pair) : convex(pair), a(pair.a), b(pair.b) {}

  const ConvexPair& convex;
  Polyhedron a, b;
};

struct HighestFace {
  int index = 0;
  float height = 0;
};

/// The face whose plane `point` is farthest above, or least below.
HighestFace highest_face(std::span<const HullFace> faces, Vec3 point);

}  // namespace sinew
