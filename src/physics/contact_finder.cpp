#include "physics/contact_finder.hpp"

#include <hwy/base.h>

#include <algorithm>

#include "collision/collide.hpp"
#include "collision/flat_faces.hpp"
#include "collision/surface_contacts.hpp"

namespace sinew {
namespace {

/// With one branch in place of six, none of which could be foretold.
bool holds(const Aabb& box, Vec3 point) { return max_component(max(box.lower - point, point - box.upper)) <= 0; }

/// A loose shape that turns faster than this, in rad/s, does not stay level with its neighbours, so it is no floor.
constexpr float max_floor_spin = 1;

bool is_tumbling(std::int32_t index, const Bodies& bodies, const ConstraintGraph& graph) {
  const Collider& collider = bodies.colliders()[index];
  return collider.is_dynamic && collider.next == none &&
         length_squared(xyz(bodies.rows().velocities[collider.body].angular)) > square(max_floor_spin) &&
         bodies[collider.body].first_collider == index && !graph.has_joints(collider.body);
}

}  // namespace

// Along the line between their middles.
HWY_FLATTEN float ContactFinder::least_gap(ColliderPair pair) const {
  const Collider &a = bodies_.colliders()[pair.a], &b = bodies_.colliders()[pair.b];
  if (!a.shape.is_convex() || !b.shape.is_convex()) return -1;
  const RigidTransform pose_a = bodies_.pose(a), pose_b = bodies_.pose(b);
  const Vec3 offset = pose_b.position - pose_a.position, axis = normalize(offset, y_axis);
  return dot(offset, axis) + bottom_of(convex_of(a.shape), rotate(inverse(pose_a.rotation), -axis)) +
         bottom_of(convex_of(b.shape), rotate(inverse(pose_b.rotation), axis));
}

Manifold ContactFinder::find(Pair& pair, float margin) {
  const auto [index_a, index_b] = pair.colliders;
  const Collider &a = bodies_.colliders()[index_a], &b = bodies_.colliders()[index_b];
  const RigidTransform pose_a = bodies_.pose(a);
  Manifold manifold = collide(a.shape, pose_a, b.shape, bodies_.pose(b), margin, pair.cache);
  if (manifold.point_count == 0 || smooth_seam_under(index_a, index_b, pose_a.position, margin, manifold)) {
    return manifold;
  }
  manifold = reversed(manifold);
  smooth_seam_under(index_b, index_a, pose_a.position, margin, manifold);
  return reversed(manifold);
}

void ContactFinder::find(ColliderPair pair, float margin, ManifoldSet& contacts) {
  const Collider &convex = bodies_.colliders()[pair.a], &surface = bodies_.colliders()[pair.b];
  const Slide slide{pair.a, pair.b, bodies_.pose(convex)};
  collide_surface(
      convex.shape, slide.slider_pose, surface.shape, bodies_.pose(surface), margin,
      [&](const Brink& brink) { return is_overtopped(slide, brink); }, contacts);
}

// `manifold` runs from the slider to the floor, and its offsets are from `origin`.
HWY_FLATTEN bool ContactFinder::smooth_seam_under(std::int32_t slider, std::int32_t floor, Vec3 origin, float margin,
                                                  Manifold& manifold) {
  const Collider &own = bodies_.colliders()[slider], &tile = bodies_.colliders()[floor];
  if (!own.is_dynamic || flat_face_count(tile.shape) == 0 || is_tumbling(floor, bodies_, graph_)) return false;

  const Slide slide{slider, floor, bodies_.pose(own)};
  const RigidTransform to_offsets{slide.slider_pose.position - origin, slide.slider_pose.rotation};
  const Convex convex = convex_of(own.shape);
  const TilePair pair{convex, tile.shape, placement_in(slide.slider_pose, bodies_.pose(tile)), margin,
                      seam_tolerance(own.thickness)};
  Manifold local = transformed(manifold, inverse(to_offsets));
  if (!smooth_seam(
          pair, [&](const Brink& brink) { return is_overtopped(slide, brink); }, local))
    return false;
  manifold = transformed(local, to_offsets);
  return true;
}

// Whatever touches the floor under the slider is near the slider too, so its own pairs name every candidate.
bool ContactFinder::is_overtopped(const Slide& slide, const Brink& brink) {
  const Vec3 point = transform_point(slide.slider_pose, brink.point);
  const auto rises_there = [&](std::int32_t other) {
    if (!holds(broad_phase_.bounds(other), point) || other == slide.floor) return false;
    const Collider& neighbor = bodies_.colliders()[other];
    return overtops(neighbor.shape, placement_in(slide.slider_pose, bodies_.pose(neighbor)), brink) &&
           !is_dropped(slide.slider, other);
  };
  const auto leads_to_one = [&](std::int32_t link) {
    if (graph_[link].joint != none || pairs_[link].head != none) return false;
    const auto [a, b] = pairs_[link].colliders;
    return (a == slide.slider && rises_there(b)) || (b == slide.slider && rises_there(a));
  };
  const Neighbors& neighbors = known_.neighbors(slide.slider);
  const bool found = neighbors.is_complete() ? std::ranges::any_of(neighbors.listed(), rises_there)
                                             : graph_.any_link(bodies_.colliders()[slide.slider].body, leads_to_one);
  used_neighbors_ = used_neighbors_ || found;
  return found;
}

bool ContactFinder::is_dropped(std::int32_t slider, std::int32_t other) const {
  const Collider& own = bodies_.colliders()[slider];
  if (!own.has_contact_hook && !bodies_.colliders()[other].has_contact_hook) return false;
  const ColliderPair pair{std::min(slider, other), std::max(slider, other)};
  return graph_.any_link(own.body, [&](std::int32_t link) {
    return graph_[link].joint == none && pairs_[link].is_dropped && pairs_[link].colliders == pair;
  });
}

}  // namespace sinew
