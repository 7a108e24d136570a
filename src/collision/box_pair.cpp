// Two boxes, by separating axes (Gottschalk, Lin and Manocha, "OBBTree", 1996) and clipped faces.
#include <limits>
#include <optional>

#include "collision/face_patch.hpp"
#include "collision/pairs.hpp"

namespace sinew {
namespace {

// The 15 axes are numbered as PairCache holds them: none, A's faces, B's faces, then each edge of A with each of B.
constexpr int no_axis = 0;
constexpr int first_face_axis = 1;
constexpr int first_edge_axis = 7;

/// Axes whose gaps differ by less than this share of the smallest half extent, or this many metres, are equally good.
constexpr float tolerance_share = 0.004F;
constexpr float max_tolerance = 0.002F;
/// With no last axis to be steady on, a face is preferred to edges by only this share of that.
constexpr float first_lead_share = 0.01F;

/// Added to cosines, so that edges which are parallel but for rounding never seem to separate the boxes.
constexpr float cosine_padding = 1e-6F;

/// Edges whose common normal is this close to a face's (2.6 degrees) are about to lie flat, and get the face's points.
constexpr float min_flat_cosine = 0.999F;

constexpr int next_axis[4] = {1, 2, 0, 1};

struct Axis {
  int number = no_axis;
  float separation = 0;
};

/// Both boxes, each with the other's placement in its own space. Index 0 is A and 1 is B.
struct BoxPair {
  float half[2][3];
  float other_center[2][3];
  float other_axes[2][3][3];  ///< By box, the other box's axis, and component.
  float tolerance;
};

BoxPair pair_up(const Box& a, const PlacedBox& b) {
  BoxPair pair;
  for (int i = 0; i < 3; ++i) {
    pair.half[0][i] = a.half_extents[i];
    pair.half[1][i] = b.half_extents[i];
    pair.other_center[0][i] = b.center[i];
    pair.other_center[1][i] = -dot(b.axes.columns[i], b.center);
    for (int j = 0; j < 3; ++j) pair.other_axes[0][j][i] = pair.other_axes[1][i][j] = b.axes.columns[j][i];
  }
  pair.tolerance = min(tolerance_share * min_component(min(a.half_extents, b.half_extents)), max_tolerance);
  return pair;
}

bool is_face_axis(int number) { return number >= first_face_axis && number < first_edge_axis; }

float face_separation(const BoxPair& pair, int box, int axis) {
  const auto reach = [&](int j) { return pair.half[1 - box][j] * abs(pair.other_axes[box][j][axis]); };
  return abs(pair.other_center[box][axis]) - pair.half[box][axis] - (reach(0) + reach(1) + reach(2));
}

/// The face axis with the widest gap, or the `previous` one while it is as good.
Axis best_face_axis(const BoxPair& pair, int previous, float margin) {
  float separations[6];
  for (int face = 0; face < 6; ++face) separations[face] = face_separation(pair, face / 3, face % 3);
  Axis best{first_face_axis, separations[0]};
  for (int face = 1; face < 6; ++face) {
    best.number = separations[face] > best.separation ? first_face_axis + face : best.number;
    best.separation = max(separations[face], best.separation);
  }
  const bool keep = best.separation <= margin && is_face_axis(previous) &&
                    separations[previous - first_face_axis] >= best.separation - pair.tolerance;
  return {keep ? previous : best.number, best.separation};
}

/// The gap along the cross product of two edges, before dividing by its length.
struct EdgeGap {
  float scaled;
  float length_squared;
};

inline EdgeGap edge_gap(const BoxPair& pair, int edge_a, int edge_b) {
  const auto& axes = pair.other_axes[0];
  const auto cosine = [&](int of_a, int of_b) { return abs(axes[of_b][of_a]) + cosine_padding; };
  const int a1 = next_axis[edge_a], a2 = next_axis[edge_a + 1];
  const int b1 = next_axis[edge_b], b2 = next_axis[edge_b + 1];
  const float centers = pair.other_center[0][a2] * axes[edge_b][a1] - pair.other_center[0][a1] * axes[edge_b][a2];
  const float reach_a = pair.half[0][a1] * cosine(a2, edge_b) + pair.half[0][a2] * cosine(a1, edge_b);
  const float reach_b = pair.half[1][b1] * cosine(edge_a, b2) + pair.half[1][b2] * cosine(edge_a, b1);
  return {abs(centers) - (reach_a + reach_b), square(axes[edge_b][a1]) + square(axes[edge_b][a2])};
}

/// Compares signed squares, which spares the square root.
inline bool exceeds(EdgeGap gap, float separation) {
  return gap.scaled * abs(gap.scaled) > separation * abs(separation) * gap.length_squared;
}

EdgeGap edge_gap(const BoxPair& pair, int number) {
  return edge_gap(pair, (number - first_edge_axis) / 3, (number - first_edge_axis) % 3);
}

/// The edge axis with the widest gap, or none if no gap is over `floor`.
Axis best_edge_axis(const BoxPair& pair, float floor) {
  Axis best{no_axis, floor};
#pragma GCC unroll 9
  for (int edges = 0; edges < 9; ++edges) {
    const EdgeGap gap = edge_gap(pair, edges / 3, edges % 3);
    if (exceeds(gap, best.separation)) best = {first_edge_axis + edges, gap.scaled / sqrt(gap.length_squared)};
  }
  return best;
}

/// The face on which the other box is clipped.
struct ReferenceFace {
  int box;
  int axis;
  float side;  ///< 1 or -1.
};

int axis_number(const ReferenceFace& face) { return first_face_axis + 3 * face.box + face.axis; }

ReferenceFace face_towards_other(const BoxPair& pair, int number) {
  const int box = number >= first_face_axis + 3 ? 1 : 0;
  const int axis = number - first_face_axis - 3 * box;
  return {box, axis, sign_of(pair.other_center[box][axis])};
}

/// False if the faces do not lie over each other within `margin`.
bool add_face_points(const BoxPair& pair, const PlacedBox& b, const ReferenceFace& face, float margin, PairCache& cache,
                     Manifold& manifold) {
  const int x = next_axis[face.axis], y = next_axis[face.axis + 1], z = face.axis;
  const float* half = pair.half[face.box];
  const auto to_face = [&](const float(&v)[3]) { return Vec3{v[x], v[y], v[z] * face.side}; };

  const auto& axes = pair.other_axes[face.box];
  const int facing = largest_axis(abs(Vec3{axes[0][z], axes[1][z], axes[2][z]}));
  const float facing_side = -sign_of(axes[facing][z] * face.side);
  const auto half_axis = [&](int axis) { return to_face(axes[axis]) * pair.half[1 - face.box][axis]; };
  const IncidentFace incident{to_face(pair.other_center[face.box]) - z_axis * half[z] + half_axis(facing) * facing_side,
                              {half_axis(next_axis[facing]), half_axis(next_axis[facing + 1])}};

  // With a little slack, the corners of exactly aligned boxes are inside, rather than in and out by turns.
  const float slack = 0.5F * pair.tolerance;
  const FacePatch patch = clip_face(incident, {half[x] + slack, half[y] + slack}, margin);
  const int number = axis_number(face);
  const std::uint32_t faces = number << 8 | (face.side > 0) << 7 | facing << 5 | (facing_side > 0) << 4;
  const SlotList previous = cache.points >> 16 == faces ? static_cast<SlotList>(cache.points) : 0;
  const SlotList chosen = choose_slots(patch, previous, pair.tolerance);
  cache = {static_cast<std::uint32_t>(number), faces << 16 | chosen};

  static constexpr PlacedBox unmoved{};
  const PlacedBox& frame = face.box == 0 ? unmoved : b;
  const Vec3 along_x = frame.axes.columns[x], along_y = frame.axes.columns[y];
  const Vec3 outwards = frame.axes.columns[z] * face.side;
  const Vec3 center = frame.center + outwards * half[z];
  manifold.normal = outwards * (face.box == 0 ? 1.0F : -1.0F);
  int count = 0;
  for (int place = 0; place < max_manifold_points; ++place) {
    const int slot = slot_at(chosen, place);
    if (slot < 0) continue;
    const Vec3 midway = center + along_x * patch.x[slot] + along_y * patch.y[slot] + outwards * (0.5F * patch.z[slot]);
    manifold.points[count++] = {midway, patch.z[slot], faces | place};
  }
  manifold.point_count = count;
  return count > 0;
}

/// Three bits that tell the edges along one axis apart.
std::uint32_t edge_sides(const Segment& edge) {
  return (edge.center.x > 0 ? 1 : 0) | (edge.center.y > 0 ? 2 : 0) | (edge.center.z > 0 ? 4 : 0);
}

/// The face of either box that is closest to that box's `outwards` direction, or the `previous` one, if close enough.
std::optional<ReferenceFace> nearly_flat_face(const Vec3 (&outwards)[2], std::uint32_t previous) {
  std::optional<ReferenceFace> best;
  float best_cosine = min_flat_cosine;
  for (int box = 0; box < 2; ++box) {
    const int axis = largest_axis(abs(outwards[box]));
    const ReferenceFace face{box, axis, sign_of(outwards[box][axis])};
    const float cosine = abs(outwards[box][axis]);
    if (cosine >= min_flat_cosine && axis_number(face) == static_cast<int>(previous)) return face;
    if (cosine < best_cosine) continue;
    best = face;
    best_cosine = cosine;
  }
  return best;
}

void add_edge_points(const BoxPair& pair, const Box& a, const PlacedBox& b, Axis axis, float margin, PairCache& cache,
                     Manifold& manifold) {
  const int axis_a = (axis.number - first_edge_axis) / 3;
  const int axis_b = (axis.number - first_edge_axis) % 3;
  const Vec3 across = normalize(cross(unit_axis(axis_a), b.axes.columns[axis_b]), unit_axis(next_axis[axis_a]));
  const Vec3 normal = across * sign_of(dot(across, b.center));
  const Vec3 outwards[2] = {normal, transpose(b.axes) * -normal};

  const std::optional<ReferenceFace> flat = nearly_flat_face(outwards, cache.axis);
  if (flat && add_face_points(pair, b, *flat, margin, cache, manifold)) return;

  const Segment edge_a = farthest_edge(a.half_extents, axis_a, outwards[0]);
  const Segment own_edge_b = farthest_edge(b.half_extents, axis_b, outwards[1]);
  const Segment edge_b{b.center + b.axes * own_edge_b.center, b.axes.columns[axis_b], own_edge_b.half_length};
  const SegmentPlaces places = closest_places(edge_a, edge_b);
  const Vec3 on_a = point_at(edge_a, places.on_a);
  const Vec3 on_b = point_at(edge_b, places.on_b);
  cache = {static_cast<std::uint32_t>(axis.number)};
  const bool edges_cross = distance(on_a, on_b) <= axis.separation + pair.tolerance;
  if (axis.separation > 0 && !edges_cross) return;

  manifold.normal = normal;
  manifold.points[0] = {lerp(on_a, on_b, 0.5F), axis.separation,
                        cache.axis << 8 | edge_sides(edge_a) << 3 | edge_sides(own_edge_b)};
  manifold.point_count = 1;
}

/// Gives the widest gap that it finds on any axis.
float collide_on_axes(const BoxPair& pair, const Box& a, const PlacedBox& b, float margin, PairCache& cache,
                      Manifold& manifold) {
  const int previous = static_cast<int>(cache.axis % 16);
  const bool was_on_edges = previous >= first_edge_axis;
  if (was_on_edges && exceeds(edge_gap(pair, previous), margin)) return std::numeric_limits<float>::infinity();

  const Axis face = best_face_axis(pair, previous, margin);
  if (face.separation > margin) {
    cache = {};
    return face.separation;
  }

  // The common case of a lasting, shallow contact: no axis can show a wider gap than a pair of points has.
  const ReferenceFace reference = face_towards_other(pair, face.number);
  const float good_enough = face.separation + pair.tolerance;
  if (face.number == previous && good_enough >= 0) {
    if (add_face_points(pair, b, reference, margin, cache, manifold) && has_point_within(manifold, good_enough))
      return face.separation;
    manifold.point_count = 0;
  }

  // A face gives a steadier contact than two edges, so edges take over from one only when they are clearly better.
  const float face_lead = is_face_axis(previous) ? pair.tolerance
                          : was_on_edges         ? 0
                                                 : first_lead_share * pair.tolerance;
  Axis edges = best_edge_axis(pair, face.separation + face_lead);
  if (edges.number == no_axis) {
    if (add_face_points(pair, b, reference, margin, cache, manifold)) return face.separation;
    edges = best_edge_axis(pair, face.separation);
    if (edges.number == no_axis) return face.separation;
  }
  if (edges.separation > margin) {
    cache = {static_cast<std::uint32_t>(edges.number)};
  } else {
    add_edge_points(pair, a, b, edges, margin, cache, manifold);
  }
  return edges.separation;
}

}  // namespace

void collide_pair(const Box& a, const PlacedBox& b, float margin, PairCache& cache, Manifold& manifold) {
  const BoxPair pair = pair_up(a, b);
  const float gap = collide_on_axes(pair, a, b, margin, cache, manifold);
  if (gap > margin || (manifold.point_count > 0 && (gap <= 0 || has_point_within(manifold, gap + pair.tolerance))))
    return;

  // Boxes that are closest at a corner have no axis along their distance.
  const Convex convex_a = convex_of(a), convex_b = convex_of(Box{b.half_extents});
  Vec3 guess = manifold.normal;
  manifold.point_count = 0;
  collide_by_gjk({convex_a, convex_b, b.axes, b.center}, margin, guess, manifold);
}

}  // namespace sinew
