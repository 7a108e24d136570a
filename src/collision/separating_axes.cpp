// Gregorius, "The separating axis test between convex polyhedra", GDC 2013.
#include "collision/separating_axes.hpp"

#include <limits>

#include "geometry/precise_vector.hpp"

namespace sinew {
namespace {

/// Edges that are closer to parallel than this have no axis of their own. The faces beside them stand in.
constexpr double min_edge_sine = 1e-6;
/// A face or an edge within this angle of being square to a normal gave rise to it.
constexpr float max_square_sine = 1e-4F;

SeparatingAxis face_of_a(const PolyhedronPair& pair, int index) {
  const HullFace& face = pair.a.face(index);
  return {{AxisKind::face_of_a, static_cast<std::uint16_t>(index)},
          face.normal,
          dot(face.normal, support_of_b(pair.convex, -face.normal)) - face.offset};
}

SeparatingAxis face_of_b(const PolyhedronPair& pair, int index) {
  const HullFace& face = pair.b.face(index);
  const Vec3 normal = pair.convex.axes * -face.normal;
  return {{AxisKind::face_of_b, 0, static_cast<std::uint16_t>(index)},
          normal,
          dot(normal, pair.convex.position - core_support(pair.convex.a, normal)) - face.offset};
}

/// At right angles to an edge of A and to `step_b`, and out of A. Zero if they are parallel.
Vec3 across_edges(const Polyhedron& a, int edge, Vec3 step_b) {
  const PreciseVec3 along_a = to_precise(a.step_of(2 * edge)), along_b = to_precise(step_b);
  const PreciseVec3 across = cross(along_a, along_b);
  if (dot(across, across) <= min_edge_sine * min_edge_sine * dot(along_a, along_a) * dot(along_b, along_b)) return {};
  const Vec3 normal = rounded(normalize(across));
  return dot(normal, a.normal_beside(2 * edge) + a.normal_beside(2 * edge + 1)) < 0 ? -normal : normal;
}

/// Two edges give a face of the Minkowski difference only if their arcs on the sphere of normals cross, so most pairs
/// are passed over on the signs of a few dot products.
void offer_edge_of_b(const PolyhedronPair& pair, int edge_b, float& to_beat, SeparatingAxis& best) {
  const Mat3& axes = pair.convex.axes;
  const Vec3 start = point_from_b(pair.convex, pair.b.start_of(2 * edge_b)), step = axes * pair.b.step_of(2 * edge_b);
  const Vec3 left = axes * pair.b.normal_beside(2 * edge_b), right = axes * pair.b.normal_beside(2 * edge_b + 1);
  for (int edge = 0; edge < pair.a.edge_count(); ++edge) {
    const Vec3 step_a = pair.a.step_of(2 * edge);
    const bool side = dot(pair.a.normal_beside(2 * edge), step) > 0;
    const int crossings = static_cast<int>((dot(pair.a.normal_beside(2 * edge + 1), step) > 0) != side) +
                          static_cast<int>((dot(left, step_a) > 0) == side) +
                          static_cast<int>((dot(right, step_a) > 0) != side);
    if (crossings < 3) continue;

    const Vec3 normal = across_edges(pair.a, edge, step);
    if (normal == Vec3{} || dot(normal, start - pair.a.start_of(2 * edge)) <= to_beat) continue;
    // Rounding can let through edges that are not the farthest along their normal.
    const float gap = gap_along(pair.convex, normal);
    if (gap <= to_beat) continue;
    best = {{AxisKind::edges, static_cast<std::uint16_t>(edge), static_cast<std::uint16_t>(edge_b)}, normal, gap};
    to_beat = gap;
  }
}

/// A face or an edge at a polyhedron's farthest vertex that is square to some direction. Negative where there is none.
struct SquareParts {
  int face = -1;
  int edge = -1;
};

SquareParts square_parts(const Polyhedron& polyhedron, const Convex& convex, Vec3 direction) {
  const int corner = (direction.x < 0 ? 0 : 1) | (direction.y < 0 ? 0 : 2) | (direction.z < 0 ? 0 : 4);
  SquareParts parts;
  for (const int spoke :
       polyhedron.spokes_of(convex.hull != nullptr ? farthest_vertex(*convex.hull, direction) : corner)) {
    const Vec3 step = polyhedron.step_of(spoke);
    if (square(dot(step, direction)) > square(max_square_sine) * length_squared(step)) continue;
    parts.edge = spoke / 2;
    if (length_squared(polyhedron.normal_beside(spoke) - direction) <= square(max_square_sine))
      parts.face = polyhedron.half_edge(spoke).face;
  }
  return parts;
}

}  // namespace

AxisName name_axis(const PolyhedronPair& pair, Vec3 normal) {
  const SquareParts a = square_parts(pair.a, pair.convex.a, normal);
  if (a.face >= 0) return {AxisKind::face_of_a, static_cast<std::uint16_t>(a.face)};
  const SquareParts b = square_parts(pair.b, pair.convex.b, direction_to_b(pair.convex, -normal));
  if (b.face >= 0) return {AxisKind::face_of_b, 0, static_cast<std::uint16_t>(b.face)};
  if (a.edge < 0 || b.edge < 0) return {};
  return {AxisKind::edges, static_cast<std::uint16_t>(a.edge), static_cast<std::uint16_t>(b.edge)};
}

std::optional<SeparatingAxis> measure_axis(const PolyhedronPair& pair, AxisName name) {
  if (name.kind == AxisKind::face_of_a && name.of_a < pair.a.face_count()) return face_of_a(pair, name.of_a);
  if (name.kind == AxisKind::face_of_b && name.of_b < pair.b.face_count()) return face_of_b(pair, name.of_b);
  if (name.kind != AxisKind::edges || name.of_a >= pair.a.edge_count() || name.of_b >= pair.b.edge_count()) {
    return std::nullopt;
  }
  const Vec3 normal = across_edges(pair.a, name.of_a, pair.convex.axes * pair.b.step_of(2 * name.of_b));
  if (normal == Vec3{}) return std::nullopt;
  return SeparatingAxis{name, normal, gap_along(pair.convex, normal)};
}

SeparatingAxis find_separating_axis(const PolyhedronPair& pair, float max_gap, float face_lead) {
  SeparatingAxis best{.gap = std::numeric_limits<float>::lowest()};
  const auto offer = [&best](const SeparatingAxis& axis) {
    if (axis.gap > best.gap) best = axis;
  };
  for (int face = 0; face < pair.a.face_count() && best.gap <= max_gap; ++face) offer(face_of_a(pair, face));
  for (int face = 0; face < pair.b.face_count() && best.gap <= max_gap; ++face) offer(face_of_b(pair, face));
  float to_beat = best.gap + face_lead;
  for (int edge = 0; edge < pair.b.edge_count() && best.gap <= max_gap; ++edge)
    offer_edge_of_b(pair, edge, to_beat, best);
  return best;
}

}  // namespace sinew
