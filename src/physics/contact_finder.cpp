#include "physics/contact_finder.hpp"

#include "collision/collide.hpp"
#include "collision/flat_faces.hpp"
#include "collision/surface_contacts.hpp"

namespace sinew {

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
bool ContactFinder::smooth_seam_under(std::int32_t slider, std::int32_t floor, Vec3 origin, float margin,
                                      Manifold& manifold) {
  const Collider &own = bodies_.colliders()[slider], &tile = bodies_.colliders()[floor];
  if (!own.is_dynamic || flat_face_count(tile.shape) == 0) return false;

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
  const bool found = graph_.any_link(bodies_.colliders()[slide.slider].body, [&](std::int32_t link) {
    if (graph_[link].joint != none || pairs_[link].head != none || pairs_[link].is_dropped) return false;
    const auto [a, b] = pairs_[link].colliders;
    const std::int32_t other = a == slide.slider ? b : a;
    if ((a != slide.slider && b != slide.slider) || other == slide.floor) return false;
    if (!overlaps(broad_phase_.bounds(other), {point, point})) return false;
    const Collider& neighbor = bodies_.colliders()[other];
    return overtops(neighbor.shape, placement_in(slide.slider_pose, bodies_.pose(neighbor)), brink);
  });
  used_neighbors_ = used_neighbors_ || found;
  return found;
}

}  // namespace sinew
