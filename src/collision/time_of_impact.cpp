// Splits an obstacle into convex pieces, which SweptPair takes one at a time.
#include "collision/time_of_impact.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <limits>

#include "collision/manifold_geometry.hpp"
#include "collision/pairs.hpp"
#include "collision/seams.hpp"
#include "collision/time_of_impact_pair.hpp"
#include "geometry/extent.hpp"
#include "geometry/triangles.hpp"

namespace sinew {
namespace {

/// However far something turns, it ends no further off than this many radians would take it in a line.
constexpr float max_chord = 2;

/// The normal of the face of a box that `point` is furthest in front of.
Vec3 facing(Vec3 half_extents, Vec3 point) {
  const int axis = largest_axis(abs(point) - half_extents);
  Vec3 normal;
  normal[axis] = sign_of(point[axis]);
  return normal;
}

/// Tells at a glance that a mover stays in front of a plane, as most do that land or slide.
struct Clearance {
  const Convex& convex;
  RigidTransform ends[2];
  float least_height;  ///< At both ends.

  HWY_FLATTEN bool stays_clear_of(Vec3 point, Vec3 normal) const {
    return std::ranges::all_of(ends, [&](const RigidTransform& end) {
      return dot(end.position - point, normal) + bottom_of(convex, rotate(inverse(end.rotation), normal)) >
             least_height;
    });
  }
};

/// A convex shape and an obstacle, measured from where the first starts, so that rounding is the same all over the
/// world.
class Encounter {
 public:
  Encounter(const SweptShape& convex, const SweptShape& obstacle)
      : shape_(convex.shape), extent_(extent_of(convex.shape)), obstacle_(obstacle) {
    mover_ = {convex_of(convex.shape), convex.local, convex.sweep, extent_.reach};
    mover_.sweep.start.position = {};
    obstacle_.sweep.start.position -= convex.sweep.start.position;
  }

  /// From the mover's frame to the obstacle's space, at the start and at the end.
  using Frames = std::array<RigidTransform, 2>;
  Frames frames() const { return {frame_at(0), frame_at(1)}; }

  /// For an obstacle with no triangles.
  template <class Ask>
  auto with_solid(const Ask& ask) const {
    SweptConvex piece{{}, obstacle_.local, obstacle_.sweep};
    if (const Plane* plane = obstacle_.shape.plane()) {
      piece.local = piece.local * RigidTransform{plane->normal * plane->offset, {}};
      piece.reach = farthest_apart() + length(piece.local.position) + mover_reach() + mover_.convex.radius;
      piece.is_half_space = true;
      return ask(SweptPair(mover_, extent_.thickness, piece, plane->normal));
    }
    piece.convex = convex_of(obstacle_.shape);
    piece.reach = extent_of(obstacle_.shape).reach;
    return ask(SweptPair(mover_, extent_.thickness, piece, facing(piece.convex.half_extents, middle_at(0))));
  }

  template <class Ask>
  auto with_triangle(const Triangle& triangle, const Ask& ask) const {
    const Vec3 origin = triangle.corners[0];
    const Vec3 corners[3] = {{}, triangle.corners[1] - origin, triangle.corners[2] - origin};
    const SweptConvex piece{convex_of(corners), obstacle_.local * RigidTransform{origin, {}}, obstacle_.sweep,
                            sqrt(max(length_squared(corners[1]), length_squared(corners[2])))};
    return ask(SweptPair(mover_, extent_.thickness, piece, normal_of(triangle)));
  }

  /// Visits the triangles that the mover may meet, as search_triangles_along() does.
  void search_triangles(const Frames& frames, TriangleSearch visit) const {
    const float host_angle = length(obstacle_.sweep.turn);
    const float angle = min(length(mover_.sweep.turn) + host_angle, max_chord);
    // Seen from a host that turns, a line bends. It leaves its chord by an eighth of its second derivative at most.
    const float bend = min(host_angle * (host_angle * farthest_apart() + 2 * relative_travel()) / 8,  //
                           max_chord * farthest_apart());
    const float room = angle * mover_reach() + bend + seam_tolerance(extent_.thickness);
    search_triangles_along(obstacle_.shape, expand(bounds_of(shape_, frames[0] * mover_.local), room),
                           frames[1].position - frames[0].position, 1, visit);
  }

  /// The mover's middle, in the obstacle's space.
  Vec3 middle_in(const RigidTransform& frame) const {
    return transform_point(frame * mover_.local, middle_of(mover_.convex));
  }
  Vec3 middle_at(float fraction) const { return middle_in(frame_at(fraction)); }

  /// Each of the mover's points goes in a line and an arc, and an arc leaves its chord by an eighth of its second
  /// derivative at most. No impact is found on a path that goes no deeper than max_stop_depth(). Nothing is clear of an
  /// obstacle that turns.
  Clearance clearance(const Frames& frames) const {
    const float bulge = length_squared(mover_.sweep.turn) * mover_reach() / 8;
    return {mover_.convex,
            {frames[0] * mover_.local, frames[1] * mover_.local},
            obstacle_.sweep.turn != Vec3{} ? std::numeric_limits<float>::infinity()
                                           : bulge - max_stop_depth(extent_.thickness)};
  }

 private:
  float mover_reach() const { return length(mover_.local.position) + extent_.reach; }
  /// From the mover's frame to the obstacle's space.
  RigidTransform frame_at(float fraction) const {
    return placement_in(obstacle_.sweep.at(fraction) * obstacle_.local, mover_.sweep.at(fraction));
  }
  float relative_travel() const { return distance(mover_.sweep.shift, obstacle_.sweep.shift); }
  float farthest_apart() const { return length(obstacle_.sweep.start.position) + relative_travel(); }

  const Shape& shape_;
  Extent extent_;
  SweptConvex mover_;
  SweptShape obstacle_;
};

std::optional<Impact> impact_of(const SweptPair& pair) { return pair.find_impact(); }
bool overlap_of(const SweptPair& pair) { return pair.overlap_on_the_way(); }

std::optional<Impact> first_impact_with_triangles(const Encounter& encounter) {
  const Encounter::Frames frames = encounter.frames();
  const Vec3 middle = encounter.middle_in(frames[0]);
  const Clearance clearance = encounter.clearance(frames);
  std::optional<Impact> first;
  encounter.search_triangles(frames, [&](const Triangle& triangle) {
    const Vec3 corner = triangle.corners[0], normal = normal_of(triangle);
    const auto is_in_front = [&](Vec3 point) { return dot(point - corner, normal) >= 0; };
    const bool may_hit = is_in_front(middle) && !clearance.stays_clear_of(corner, normal);
    const std::optional<Impact> impact = may_hit ? encounter.with_triangle(triangle, impact_of) : std::nullopt;
    if (impact && (!first || impact->fraction < first->fraction) &&
        is_in_front(encounter.middle_at(impact->fraction))) {
      first = impact;
    }
    return first ? first->fraction : 1;
  });
  return first;
}

}  // namespace

Aabb turning_bounds(const SweptShape& swept) {
  const Extent extent = extent_of(swept.shape);
  const float turning = min(length(swept.sweep.turn), max_chord) * (length(swept.local.position) + extent.reach);
  return expand(bounds_of(swept.shape, swept.sweep.start * swept.local), turning + seam_tolerance(extent.thickness));
}

std::optional<Impact> find_impact(const SweptShape& convex, const SweptShape& obstacle) {
  const Encounter encounter(convex, obstacle);
  std::optional<Impact> impact =
      obstacle.shape.has_triangles() ? first_impact_with_triangles(encounter) : encounter.with_solid(impact_of);
  if (impact) impact->point += convex.sweep.start.position;
  return impact;
}

float max_stop_depth(float thickness) { return 0.75F * sinking_tolerances * seam_tolerance(thickness); }

bool overlap_on_the_way(const SweptShape& convex, const SweptShape& other) {
  const Encounter encounter(convex, other);
  if (!other.shape.has_triangles()) return encounter.with_solid(overlap_of);
  bool found = false;
  encounter.search_triangles(encounter.frames(), [&](const Triangle& triangle) {
    found = found || encounter.with_triangle(triangle, overlap_of);
    return found ? -1.0F : 1.0F;
  });
  return found;
}

}  // namespace sinew
