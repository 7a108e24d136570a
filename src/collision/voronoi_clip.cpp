// Mirtich, "V-Clip: fast and robust polyhedral collision detection", 1998. Two features are the closest when each has
// its nearest point in the other's Voronoi region. This works in doubles, since near a touch the side of a border that
// a point is on stands for an angle. Slopes within rounding count as level, so that parallel features, which are all
// equally close, do not hand the walk back and forth.
#include "collision/voronoi_clip.hpp"

#include <limits>

#include "geometry/precise_vector.hpp"

namespace sinew {
namespace {

using enum FeatureKind;

constexpr float level_roundings = 4;
/// Each region is grown by this share of that.
constexpr double slack_share = 1e-4;

enum class Step : std::uint8_t { moved, closest, overlapping };

struct Edge {
  PreciseVec3 tail, head;

  PreciseVec3 step() const { return head - tail; }
  PreciseVec3 point_at(double share) const { return tail + step() * share; }
  double share_nearest(PreciseVec3 point) const {
    const double along = dot(point - tail, step()), whole = dot(step(), step());
    return along <= 0 ? 0 : along >= whole ? 1 : along / whole;
  }
};

/// One side of a Voronoi region, with the feature whose region lies beyond it.
struct Border {
  PreciseVec3 point;
  PreciseVec3 outwards;  ///< Of unit length.
  MeshFeature neighbor;
};

/// A polyhedron in the space of A, and the feature of it that the walk has reached.
struct Side {
  const Polyhedron& shape;
  PreciseVec3 axes[3];
  PreciseVec3 position;
  MeshFeature& at;

  PreciseVec3 turned(PreciseVec3 v) const { return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z; }
  Vec3 to_local(PreciseVec3 p) const {
    return rounded(PreciseVec3{dot(axes[0], p - position), dot(axes[1], p - position), dot(axes[2], p - position)});
  }
  PreciseVec3 point(int index) const { return turned(to_precise(shape.point(index))) + position; }
  PreciseVec3 normal(int index) const { return turned(to_precise(shape.face(index).normal)); }
  double height_above(int index, PreciseVec3 p) const {
    return dot(normal(index), p - point(shape.half_edge(shape.edges_of(index)[0]).origin));
  }
  PreciseVec3 step(int half_edge) const {
    return turned(to_precise(shape.point(shape.end_of(half_edge))) - to_precise(shape.start_of(half_edge)));
  }
  Edge ends(int half_edge) const { return {point(shape.half_edge(half_edge).origin), point(shape.end_of(half_edge))}; }
  PreciseVec3 direction(int half_edge) const { return normalize(step(half_edge)); }

  /// Between the regions of a half-edge and of its origin, seen from the edge.
  Border end_border(int half_edge) const {
    const int origin = shape.half_edge(half_edge).origin;
    return {point(origin), -direction(half_edge), {vertex, origin}};
  }
  /// Between the regions of a half-edge and of its face, seen from the edge.
  Border face_border(int half_edge) const {
    const HalfEdge& side = shape.half_edge(half_edge);
    return {point(side.origin), cross(normal(side.face), direction(half_edge)), {face, side.face}};
  }
  Step move_to(MeshFeature feature) const {
    at = feature;
    return Step::moved;
  }
};

/// The same border, seen from the other side.
Border facing(const Border& border, int half_edge) { return {border.point, -border.outwards, {edge, half_edge}}; }

double beyond(const Border& border, PreciseVec3 point) { return dot(border.outwards, point - border.point); }

/// The share of `edge` at which it is nearest to `other`. Either may have no length.
double share_nearest(const Edge& edge, const Edge& other) {
  const PreciseVec3 across = cross(edge.step(), other.step());
  const double whole = dot(across, across);
  const double along = whole > 0 ? dot(cross(other.tail - edge.tail, other.step()), across) / whole : 0;
  const PreciseVec3 on_edge = edge.point_at(along < 0 ? 0 : along > 1 ? 1 : along);
  return edge.share_nearest(other.point_at(other.share_nearest(on_edge)));
}

/// The part of an edge that is inside some borders, and the neighbours that it enters from and leaves to.
struct Clip {
  Edge ends;
  double slack = 0;
  double low = 0, high = 1;
  std::optional<MeshFeature> before, after;

  bool is_empty() const { return low > high; }
  /// Whether one border alone shuts the edge out.
  bool is_shut_out() const { return before && before == after; }

  void cut(const Border& border) {
    if (is_empty()) return;
    const double tail = beyond(border, ends.tail) - slack, head = beyond(border, ends.head) - slack;
    if (tail > 0 && head > 0) {
      before = after = border.neighbor;
      low = 1;
      high = 0;
    } else if (tail > 0 && tail / (tail - head) > low) {
      low = tail / (tail - head);
      before = border.neighbor;
    } else if (head > 0 && tail / (tail - head) < high) {
      high = tail / (tail - head);
      after = border.neighbor;
    }
  }
};

class Walker {
 public:
  explicit Walker(double level) : level_(level), slack_(slack_share * level) {}

  /// `low` is at a feature of no more dimensions than `high`, and they are not both at faces.
  Step step(const Side& low, const Side& high) const {
    if (low.at.kind == edge && high.at.kind == face) return edge_and_face(low, high);
    if (low.at.kind == edge) return leave_edge(low, high) || leave_edge(high, low) ? Step::moved : Step::closest;
    if (high.at.kind == face) return vertex_and_face(low, high);
    if (high.at.kind == edge) return vertex_and_edge(low, high);
    return leave_vertex(low, high) || leave_vertex(high, low) ? Step::moved : Step::closest;
  }

 private:
  bool leave_vertex(const Side& side, const Side& other) const {
    const PreciseVec3 point = other.point(other.at.index);
    for (const int spoke : side.shape.spokes_of(side.at.index)) {
      if (beyond(side.end_border(spoke), point) >= -slack_) continue;
      side.at = {edge, spoke};
      return true;
    }
    return false;
  }

  /// How much farther from `side`'s feature the edge would get over its whole length, at the pace that it has at
  /// `share`. There, on a border, an edge is as far away as its `neighbor`.
  static double recession(const Side& side, MeshFeature neighbor, const Clip& clip, double share) {
    const MeshFeature from = side.at.kind == vertex ? side.at : neighbor;
    const PreciseVec3 point = clip.ends.point_at(share), step = clip.ends.step();
    if (from.kind == vertex) return dot(normalize(point - side.point(from.index)), step);
    const double rise = dot(side.normal(from.index), step);
    return side.height_above(from.index, point) < 0 ? -rise : rise;
  }

  /// Moves to the neighbour in whose region the clipped edge comes nearer, if there is one.
  bool follow(const Side& side, const Clip& clip) const {
    if (clip.is_shut_out() || (clip.before && recession(side, *clip.before, clip, clip.low) > level_)) {
      side.at = *clip.before;
    } else if (clip.after && (clip.is_empty() || recession(side, *clip.after, clip, clip.high) < -level_)) {
      side.at = *clip.after;
    } else {
      return false;
    }
    return true;
  }

  Step vertex_and_edge(const Side& corner, const Side& side) const {
    const PreciseVec3 point = corner.point(corner.at.index);
    const int one = side.at.index, other = twin_of(one);
    for (const Border& border :
         {side.end_border(one), side.end_border(other), side.face_border(one), side.face_border(other)}) {
      if (beyond(border, point) > slack_) return side.move_to(border.neighbor);
    }
    Clip clip{side.ends(one), slack_};
    for (const int spoke : corner.shape.spokes_of(corner.at.index)) clip.cut(facing(corner.end_border(spoke), spoke));
    return follow(corner, clip) ? Step::moved : Step::closest;
  }

  bool leave_edge(const Side& side, const Side& other) const {
    const int one = side.at.index;
    Clip clip{other.ends(other.at.index), slack_};
    clip.cut(side.end_border(one));
    clip.cut(side.end_border(twin_of(one)));
    if (follow(side, clip)) return true;
    clip.cut(side.face_border(one));
    clip.cut(side.face_border(twin_of(one)));
    return follow(side, clip);
  }

  Step vertex_and_face(const Side& corner, const Side& side) const {
    const PreciseVec3 point = corner.point(corner.at.index);
    const int index = side.at.index;
    double farthest = slack_;
    for (const int half_edge : side.shape.edges_of(index)) {
      const double outside = -beyond(side.face_border(half_edge), point);
      if (outside <= farthest) continue;
      side.at = {edge, half_edge};
      farthest = outside;
    }
    if (side.at.kind == edge) return Step::moved;

    const double height = side.height_above(index, point);
    const PreciseVec3 towards_face = side.normal(index) * (height < 0 ? 1 : -1);
    for (const int spoke : corner.shape.spokes_of(corner.at.index)) {
      if (dot(corner.step(spoke), towards_face) > level_) return corner.move_to({edge, spoke});
    }
    if (height >= 0) return Step::closest;

    // A false minimum, behind the face: the vertex is inside, or some other face looks at it.
    const HighestFace highest = highest_face(side.shape.faces(), side.to_local(point));
    return static_cast<double>(highest.height) <= level_ ? Step::overlapping : side.move_to({face, highest.index});
  }

  Step edge_and_face(const Side& rod, const Side& side) const {
    const int index = side.at.index;
    Clip clip{rod.ends(rod.at.index), slack_};
    for (const int half_edge : side.shape.edges_of(index)) clip.cut(facing(side.face_border(half_edge), half_edge));
    if (clip.is_empty()) return side.move_to(nearest_on_rim(side, clip.ends));

    const double first = side.height_above(index, clip.ends.point_at(clip.low));
    const double last = side.height_above(index, clip.ends.point_at(clip.high));
    if ((first <= 0) != (last <= 0)) return Step::overlapping;
    const double rise = dot(side.normal(index), clip.ends.step());
    const bool is_tail_nearer = (rise >= 0) == (first > 0);
    if (const std::optional<MeshFeature>& neighbor = is_tail_nearer ? clip.before : clip.after)
      return side.move_to(*neighbor);
    return rod.move_to({vertex, rod.shape.end_of(is_tail_nearer ? twin_of(rod.at.index) : rod.at.index)});
  }

  static MeshFeature nearest_on_rim(const Side& side, const Edge& rod) {
    MeshFeature nearest;
    double least = std::numeric_limits<double>::infinity();
    for (const int half_edge : side.shape.edges_of(side.at.index)) {
      const Edge rim = side.ends(half_edge);
      const double share = share_nearest(rim, rod);
      const double gap = length(rod.point_at(rod.share_nearest(rim.point_at(share))) - rim.point_at(share));
      if (gap >= least) continue;
      least = gap;
      const int end = side.shape.end_of(share > 0 ? half_edge : twin_of(half_edge));
      nearest = share > 0 && share < 1 ? MeshFeature{edge, half_edge} : MeshFeature{vertex, end};
    }
    return nearest;
  }

  double level_;  ///< An edge that rises by less than this is level.
  double slack_;
};

/// From `high` to `low`, which are at the closest features.
Separation measure(const Side& high, const Side& low) {
  const auto edge_at = [](const Side& side) {
    return side.at.kind == edge ? side.ends(side.at.index) : Edge{side.point(side.at.index), side.point(side.at.index)};
  };
  const Edge second = edge_at(low);
  if (high.at.kind == face) {
    const double height = high.height_above(high.at.index, second.tail);
    const PreciseVec3 normal = high.normal(high.at.index);
    return {static_cast<float>(height), rounded(normal), rounded(second.tail - normal * height), rounded(second.tail)};
  }
  const Edge first = edge_at(high);
  const PreciseVec3 from = first.point_at(share_nearest(first, second)),
                    to = second.point_at(second.share_nearest(from));
  return {static_cast<float>(length(to - from)), rounded(normalize(to - from)), rounded(from), rounded(to)};
}

Side side_of(const Polyhedron& shape, const Mat3& axes, Vec3 position, MeshFeature& at) {
  return {shape,
          {to_precise(axes.columns[0]), to_precise(axes.columns[1]), to_precise(axes.columns[2])},
          to_precise(position),
          at};
}

bool is_part_of(const Polyhedron& shape, MeshFeature feature) {
  const int count = feature.kind == vertex ? shape.vertex_count()
                    : feature.kind == edge ? 2 * shape.edge_count()
                                           : shape.face_count();
  return feature.index >= 0 && feature.index < count;
}

}  // namespace

Walk walk_to_closest_features(const PolyhedronPair& pair, MeshFeature& of_a, MeshFeature& of_b) {
  if (!is_part_of(pair.a, of_a)) of_a = {};
  if (!is_part_of(pair.b, of_b) || (of_a.kind == face && of_b.kind == face)) of_b = {};
  const Side a = side_of(pair.a, {}, {}, of_a), b = side_of(pair.b, pair.convex.axes, pair.convex.position, of_b);
  const Walker walker(
      static_cast<double>(level_roundings * (rounding_of(pair.convex) + 0x1p-23F * pair.convex.a.size)));

  const int max_steps = 4 * (pair.a.edge_count() + pair.b.edge_count());
  for (int steps = 1; steps <= max_steps; ++steps) {
    const bool is_a_lower = of_a.kind < of_b.kind;
    const Step step = is_a_lower ? walker.step(a, b) : walker.step(b, a);
    if (step == Step::overlapping) return {WalkEnd::overlapping, steps};
    if (step == Step::closest) return {WalkEnd::apart, steps, is_a_lower ? reversed(measure(b, a)) : measure(a, b)};
  }
  return {WalkEnd::stuck, max_steps};
}

}  // namespace sinew
