#include "collision/touching_features.hpp"

#include <algorithm>

#include "collision/polyhedron.hpp"
#include "collision/segment.hpp"

namespace sinew {
namespace {

/// A face or an edge that is within this angle of being square to the normal lies flat.
constexpr float max_flat_sine = 2e-4F;

/// The features of one shape that hold the point.
class FeatureCandidates {
 public:
  FeatureCandidates(const Touch& touch, float tolerance) : touch_(touch), tolerance_(tolerance) {
    if (is_polyhedron(touch.shape)) {
      offer_parts_of(Polyhedron(touch.shape));
    } else if (touch.shape.core == CoreKind::triangle) {
      offer_parts_of(touch.shape.corners);
    } else if (touch.shape.core != CoreKind::point) {
      offer_round_parts(touch.shape.half_extents);
    }
  }

  Feature smallest() const { return vertex.value_or(edge.value_or(face_)); }

  std::optional<Feature> vertex, edge, flat_edge, flat_face;

 private:
  void offer_edge(int from, int to, Vec3 start, Vec3 end) {
    const Segment segment = segment_between(start, end);
    if (distance(closest_point(segment, touch_.point), touch_.point) > tolerance_) return;
    edge = Feature{FeatureKind::edge, std::min(from, to), std::max(from, to)};
    if (abs(dot(segment.direction, touch_.outwards)) <= max_flat_sine) flat_edge = edge;
    if (distance(start, touch_.point) <= tolerance_) vertex = Feature{FeatureKind::vertex, from};
    if (distance(end, touch_.point) <= tolerance_) vertex = Feature{FeatureKind::vertex, to};
  }

  bool is_flat(Vec3 normal) const { return distance(normal, touch_.outwards) <= max_flat_sine; }

  void offer_parts_of(const Polyhedron& polyhedron) {
    face_.index = highest_face(polyhedron.faces(), touch_.point).index;
    for (int index = 0; index < polyhedron.face_count(); ++index) {
      if (is_flat(polyhedron.face(index).normal)) flat_face = Feature{FeatureKind::face, index};
    }
    for (int half = 0; half < 2 * polyhedron.edge_count(); half += 2) {
      const int from = polyhedron.half_edge(half).origin, to = polyhedron.end_of(half);
      offer_edge(from, to, polyhedron.point(from), polyhedron.point(to));
    }
  }

  void offer_parts_of(const Vec3 (&corners)[3]) {
    if (is_flat(normalize(cross(corners[1] - corners[0], corners[2] - corners[0])))) flat_face = face_;
    for (int from = 0; from < 3; ++from) offer_edge(from, (from + 1) % 3, corners[from], corners[(from + 1) % 3]);
  }

  void offer_round_parts(Vec3 half) {
    const Vec3 point = touch_.point;
    const int cap = point.y > 0 ? 2 : 1;
    if (touch_.shape.core == CoreKind::segment) {
      face_.index = abs(point.y) > half.y + tolerance_ ? cap : 0;
      return;
    }
    const float past_side = length(Vec2{point.x, point.z}) - half.x, past_cap = abs(point.y) - half.y;
    face_.index = past_cap > past_side ? cap : 0;
    if (min(past_side, past_cap) >= -tolerance_) edge = Feature{FeatureKind::edge, cap};
    if (is_flat(y_axis) || is_flat(-y_axis)) flat_face = Feature{FeatureKind::face, cap};
  }

  const Touch& touch_;
  float tolerance_;
  Feature face_;
};

}  // namespace

FeaturePair touching_features(const Touch& a, const Touch& b, float tolerance) {
  const FeatureCandidates of_a(a, tolerance), of_b(b, tolerance);
  if (of_b.vertex && of_a.flat_face) return {*of_a.flat_face, *of_b.vertex};
  if (of_a.vertex && of_b.flat_face) return {*of_a.vertex, *of_b.flat_face};
  if (of_a.flat_edge && of_b.flat_edge) return {*of_a.flat_edge, *of_b.flat_edge};
  return {of_a.smallest(), of_b.smallest()};
}

}  // namespace sinew
