#include "collision/seams.hpp"

#include <hwy/base.h>

#include "collision/flat_faces.hpp"
#include "collision/triangle_contact.hpp"
#include "geometry/triangles.hpp"

namespace sinew {
namespace {

/// A normal this far from a floor's, in radians, lifts what slides at 10 m/s by a twentieth of a millimetre.
constexpr float harmless_angle = 3e-4F;
/// A normal this near to a face's came from that face.
constexpr float wall_angle = 0.02F;

bool are_within(float angle, Vec3 a, Vec3 b) { return length_squared(a - b) < angle * angle; }

bool overtops_as_convex(const Convex& piece, const Brink& brink) {
  const float least_rise = brink.tolerance / 32 + 1e-6F * (abs(brink.height) + piece.size);
  return -bottom_of(piece, -brink.up) > brink.height + least_rise &&
         find_separation(piece, Convex{}, {.position = brink.point}, brink.tolerance).has_value();
}

bool overtops_as_triangles(const Shape& surface, const Brink& brink) {
  bool is_overtopped = false;
  for_each_triangle(surface, expand({brink.point, brink.point}, brink.tolerance), [&](const Triangle& triangle) {
    is_overtopped = is_overtopped || overtops_as_convex(convex_of(triangle.corners), brink);
  });
  return is_overtopped;
}

/// A face of the tile at the contact, which the shape is above or has barely sunk into.
struct FloorFace {
  int face = 0;
  Plane plane;  ///< In the shape's space.
  float clearance = 0;
};

/// What the flat faces of a tile say about a contact.
struct Survey {
  static constexpr int max_floors = 8;

  bool is_on_a_face = false;
  int floor_count = 0;
  FloorFace floors[max_floors];  ///< Never the face that it is on.
};

HWY_FLATTEN void note_floor(const TilePair& pair, int face, const Plane& plane, Survey& survey) {
  const Vec3 normal = transform_direction(pair.placement, plane.normal);
  const Plane placed{normal, plane.offset + dot(normal, pair.placement.position)};
  const float clearance = bottom_of(pair.shape, normal) - placed.offset;
  if (clearance > -sinking_tolerances * pair.tolerance && survey.floor_count < Survey::max_floors) {
    survey.floors[survey.floor_count++] = {face, placed, clearance};
  }
}

Survey survey_faces(const TilePair& pair, const Manifold& manifold) {
  const RigidTransform to_tile = inverse(pair.placement);
  const Vec3 up = -transform_direction(to_tile, manifold.normal);
  // Always four, by their coordinates, so that each face takes one vector and no branch.
  float x[max_manifold_points], y[max_manifold_points], z[max_manifold_points];
  Vec3 point;
  for (int i = 0; i < max_manifold_points; ++i) {
    if (i < manifold.point_count) point = transform_point(to_tile, point_on_b(manifold, i));
    x[i] = point.x;
    y[i] = point.y;
    z[i] = point.z;
  }

  Survey survey;
  for_each_flat_face(pair.tile, [&](int face, const Plane& plane) {
    float heights[max_manifold_points];
    for (int i = 0; i < max_manifold_points; ++i) heights[i] = dot(plane.normal, Vec3{x[i], y[i], z[i]});
    survey.is_on_a_face |= are_within(wall_angle, plane.normal, up);
    const float highest = max(max(heights[0], heights[1]), max(heights[2], heights[3]));
    if (highest >= plane.offset - pair.tolerance && !are_within(harmless_angle, plane.normal, up))
      note_floor(pair, face, plane, survey);
  });
  return survey;
}

/// To stay steady, a manifold may keep a point that has slipped a little off the tile.
Vec3 back_on_tile(Vec3 point, std::span<const FloorFace> floors) {
  for (const FloorFace& floor : floors) {
    point -= floor.plane.normal * max(dot(floor.plane.normal, point) - floor.plane.offset, 0);
  }
  return point;
}

bool is_ghost(const TilePair& pair, std::span<const FloorFace> floors, Surroundings surroundings,
              const Manifold& manifold) {
  const Vec3 up = -manifold.normal;
  const float height = dot(up, pair.placement.position) -
                       bottom_of(convex_of(pair.tile), rotate(inverse(pair.placement.rotation), manifold.normal));
  return all_nearest_points(manifold, pair.tolerance, [&](Vec3 point) {
    return surroundings({back_on_tile(point, floors), up, height, pair.tolerance});
  });
}

/// The face with the most clearance, but one that no neighbour overtops if there is any: at a tile's corner the shape
/// may be clear of a buried side as well as of the top.
const FloorFace* best_floor(const TilePair& pair, const Survey& survey, Surroundings surroundings, Vec3 point) {
  const FloorFace *best = nullptr, *best_bare = nullptr;
  for (const FloorFace& floor : std::span(survey.floors, survey.floor_count)) {
    const bool is_bare = !surroundings({point, floor.plane.normal, floor.plane.offset, pair.tolerance});
    const FloorFace*& rival = is_bare ? best_bare : best;
    if (rival == nullptr || floor.clearance > rival->clearance) rival = &floor;
  }
  return best_bare != nullptr || survey.is_on_a_face ? best_bare : best;
}

Manifold collide_floor(const TilePair& pair, const FloorFace& floor) {
  FaceCorners storage;
  const std::span<Vec3> polygon = flat_face_corners(pair.tile, floor.face, storage);
  for (Vec3& corner : polygon) corner = transform_point(pair.placement, corner);
  return collide_face(pair.shape, polygon, floor.plane.normal, pair.tolerance, pair.margin);
}

}  // namespace

bool overtops(const Shape& shape, const RigidTransform& placement, const Brink& brink) {
  const Quat turn = inverse(placement.rotation);
  const Brink local{rotate(turn, brink.point - placement.position), rotate(turn, brink.up),
                    brink.height - dot(brink.up, placement.position), brink.tolerance};
  if (const Plane* plane = shape.plane()) {
    return dot(plane->normal, local.point) <= plane->offset + local.tolerance &&
           !are_within(harmless_angle, plane->normal, local.up);
  }
  return shape.has_triangles() ? overtops_as_triangles(shape, local) : overtops_as_convex(convex_of(shape), local);
}

bool smooth_seam(const TilePair& pair, Surroundings surroundings, Manifold& manifold) {
  const Survey survey = survey_faces(pair, manifold);
  const std::span<const FloorFace> floors(survey.floors, survey.floor_count);
  // With no floor to stand in for it, a contact is kept if it is a wall's, or if the shape is already well inside.
  if (floors.empty() && (survey.is_on_a_face || least_separation(manifold) < -pair.tolerance)) return false;
  if (!is_ghost(pair, floors, surroundings, manifold)) return false;
  const Vec3 point = back_on_tile(point_on_b(manifold, nearest_point(manifold)), floors);
  const FloorFace* floor = best_floor(pair, survey, surroundings, point);
  if (floor == nullptr && survey.is_on_a_face) return false;
  manifold = floor != nullptr ? collide_floor(pair, *floor) : Manifold{};
  return true;
}

}  // namespace sinew
