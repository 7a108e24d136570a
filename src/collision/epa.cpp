// The expanding polytope algorithm: van den Bergen, "Proximity queries and penetration depth computation on 3D game
// objects", GDC 2001. A hull inside the Minkowski difference grows where it is nearest to the origin.
#include <limits>

#include "collision/gjk.hpp"

namespace sinew {
namespace {

constexpr int max_vertices = 192;
constexpr int max_faces = 2 * max_vertices - 4;

/// The depth is found to this share of the smaller shape's size.
constexpr double convergence_share = 2e-7;
/// A point must be this share of its distance from the origin above a face to see it.
constexpr double visible_share = 1e-13;

struct Face {
  PreciseVec3 normal;  ///< Outwards.
  double depth;        ///< Of the origin below it.
  std::uint8_t corners[3];
};

/// The edges around the faces that have been removed.
struct Horizon {
  std::uint8_t from[max_faces], to[max_faces];
  int count = 0;

  /// An edge that is met from both sides lies between two removed faces. False if there is no room.
  bool toggle(std::uint8_t start, std::uint8_t end) {
    for (int i = 0; i < count; ++i) {
      if (from[i] != end || to[i] != start) continue;
      --count;
      from[i] = from[count];
      to[i] = to[count];
      return true;
    }
    if (count == max_faces) return false;
    from[count] = start;
    to[count++] = end;
    return true;
  }
};

class Polytope {
 public:
  explicit Polytope(const Simplex& tetrahedron) {
    for (const DifferencePoint& corner : tetrahedron.corners) vertices_[vertex_count_++] = corner;
    const PreciseVec3 base = vertices_[0].point;
    const bool is_over =
        dot(cross(vertices_[1].point - base, vertices_[2].point - base), vertices_[3].point - base) > 0;
    const std::uint8_t left = is_over ? 2 : 1, right = is_over ? 1 : 2;
    add_face(0, left, right);
    add_face(left, 0, 3);
    add_face(right, left, 3);
    add_face(0, right, 3);
  }

  const Face& nearest_face() const {
    int nearest = 0;
    for (int i = 1; i < face_count_; ++i) nearest = faces_[i].depth < faces_[nearest].depth ? i : nearest;
    return faces_[nearest];
  }

  /// False, with no change, if it is full or rounding has spoilt its shape.
  bool grow_to(const DifferencePoint& vertex) {
    const double clearance = visible_share * length(vertex.point);
    const auto is_seen = [&](const Face& face) { return dot(face.normal, vertex.point) - face.depth > clearance; };
    Horizon horizon;
    int seen = 0;
    for (int i = 0; i < face_count_; ++i) {
      if (!is_seen(faces_[i])) continue;
      ++seen;
      const auto& [a, b, c] = faces_[i].corners;
      if (!horizon.toggle(a, b) || !horizon.toggle(b, c) || !horizon.toggle(c, a)) return false;
    }
    if (vertex_count_ == max_vertices || horizon.count < 3 || horizon.count > seen + 2) return false;

    for (int i = face_count_ - 1; i >= 0; --i) {
      if (is_seen(faces_[i])) faces_[i] = faces_[--face_count_];
    }
    const auto apex = static_cast<std::uint8_t>(vertex_count_++);
    vertices_[apex] = vertex;
    for (int i = 0; i < horizon.count; ++i) add_face(horizon.from[i], horizon.to[i], apex);
    return true;
  }

  /// The part of the surface that is closest to `target`, moved so that `target` is its origin. A flat side is made
  /// of several faces, and the one that was nearest need not be the one that holds the point.
  Simplex closest_to(PreciseVec3 target, double tolerance) const {
    double highest = -std::numeric_limits<double>::infinity();
    const auto height = [&](int i) { return dot(faces_[i].normal, target) - faces_[i].depth; };
    for (int i = 0; i < face_count_; ++i) highest = height(i) > highest ? height(i) : highest;

    Simplex best{};
    for (int i = 0; i < face_count_; ++i) {
      if (height(i) < highest - tolerance) continue;
      Simplex part{};
      for (const std::uint8_t corner : faces_[i].corners) {
        part.corners[part.count++] = {vertices_[corner].point - target, vertices_[corner].on_a};
      }
      reduce(part);
      if (best.count == 0 || dot(part.closest, part.closest) < dot(best.closest, best.closest)) best = part;
    }
    return best;
  }

 private:
  void add_face(std::uint8_t a, std::uint8_t b, std::uint8_t c) {
    const PreciseVec3 base = vertices_[a].point;
    const PreciseVec3 across = cross(vertices_[b].point - base, vertices_[c].point - base);
    if (dot(across, across) == 0) {
      faces_[face_count_++] = {{}, std::numeric_limits<double>::max(), {a, b, c}};  // Never nearest, never seen.
      return;
    }
    const PreciseVec3 normal = normalize(across);
    faces_[face_count_++] = {normal, dot(normal, base), {a, b, c}};
  }

  DifferencePoint vertices_[max_vertices];
  Face faces_[max_faces];
  int vertex_count_ = 0;
  int face_count_ = 0;
};

/// A unit vector at right angles to a point, a segment or a triangle.
PreciseVec3 direction_off(const Simplex& simplex) {
  if (simplex.count == 1) return {0, -1, 0};
  const PreciseVec3 side = simplex.corners[1].point - simplex.corners[0].point;
  if (simplex.count == 3) return normalize(cross(side, simplex.corners[2].point - simplex.corners[0].point));
  return normalize(cross(side, to_precise(perpendicular(rounded(normalize(side))))));
}

}  // namespace

Separation run_epa(const ConvexPair& pair, const Simplex& simplex) {
  const double tolerance = convergence_share * static_cast<double>(smaller_size(pair));

  // Where the simplex cannot be given another dimension, the origin is on the surface and the cores only touch.
  Simplex tetrahedron = simplex;
  while (tetrahedron.count < 4) {
    const PreciseVec3 direction = direction_off(tetrahedron);
    const DifferencePoint farthest = farthest_difference(pair, direction);
    const double height = dot(direction, farthest.point - tetrahedron.corners[0].point);
    if (height <= tolerance) return separation_at(pair, simplex, -direction, 0);
    tetrahedron.corners[tetrahedron.count++] = farthest;
  }

  // Every direction that is tried is a way out, so the best of them is right to use even if the search is cut short.
  Polytope polytope(tetrahedron);
  PreciseVec3 way_out{0, -1, 0};
  double depth = std::numeric_limits<double>::infinity();
  for (;;) {
    const Face face = polytope.nearest_face();
    const DifferencePoint farthest = farthest_difference(pair, face.normal);
    const double reach = dot(face.normal, farthest.point);
    if (reach < depth + tolerance) {
      way_out = face.normal;
      depth = reach;
    }
    if (reach - face.depth <= tolerance || !polytope.grow_to(farthest)) break;
  }

  Simplex witness = polytope.closest_to(way_out * depth, tolerance);
  witness.closest = witness.closest + way_out * depth;
  return separation_at(pair, witness, -way_out, -depth);
}

}  // namespace sinew
