// The contact of convex shapes that have no closed form.
#include "collision/convex_manifold.hpp"
#include "collision/pairs.hpp"
#include "collision/separating_axes.hpp"

namespace sinew {
namespace {

/// The last axis is trusted while the shapes overlap on it by less than this share of the thinner one's inner radius,
/// and this many metres. No other axis can be better by more than that.
constexpr float shallow_share = 0.02F;
constexpr float max_shallow_depth = 0.005F;

float inner_radius_of(const Convex& polyhedron) {
  return polyhedron.hull != nullptr ? polyhedron.hull->inner_radius : min_component(polyhedron.half_extents);
}

AxisName axis_in(const PairCache& cache) {
  return {static_cast<AxisKind>(cache.axis % 4), static_cast<std::uint16_t>(cache.points),
          static_cast<std::uint16_t>(cache.points >> 16)};
}

void remember(AxisName name, PairCache& cache) {
  cache.axis = static_cast<std::uint32_t>(name.kind);
  cache.points = name.of_a | static_cast<std::uint32_t>(name.of_b) << 16;
}

void collide_polyhedra(const ConvexPair& pair, float margin, PairCache& cache, Manifold& manifold) {
  const float tolerance = steady_tolerance(smaller_size(pair));
  if (cache.axis != 0) {
    const std::optional<SeparatingAxis> last = measure_axis(PolyhedronPair(pair), axis_in(cache));
    if (last && last->gap > margin) return;
    const float shallow = min(shallow_share * min(inner_radius_of(pair.a), inner_radius_of(pair.b)), max_shallow_depth);
    if (last && last->gap >= -shallow &&
        add_facing_points(pair, last->normal, last->gap, margin, tolerance, manifold)) {
      return;
    }
    if (last) cache.normal = last->normal;
    remember({}, cache);
    manifold.point_count = 0;
  }

  // GJK and EPA find a new axis several times sooner than a search of all the axes would.
  collide_by_gjk(pair, margin, cache.normal, manifold);
  if (manifold.point_count > 0) remember(name_axis(PolyhedronPair(pair), manifold.normal), cache);
}

/// Settles a sphere that is inside the hull, over one of its faces, or clear of a face's plane. False for any other.
bool collide_with_face(const HullData& hull, const PlacedSphere& sphere, float margin, Manifold& manifold) {
  const HighestFace face = highest_face(hull.faces, sphere.center);
  if (face.height - sphere.radius > margin) return true;
  const Vec3 normal = hull.faces[face.index].normal;
  const std::span<const std::uint16_t> corners = hull.corners_of(face.index);
  Vec3 start = hull.points[corners.back()];
  for (std::size_t i = 0; i < corners.size() && face.height > 0; ++i) {
    const Vec3 end = hull.points[corners[i]];
    if (dot(cross(end - start, normal), sphere.center - start) > 0) return false;
    start = end;
  }
  manifold.normal = normal;
  add_sphere_point(manifold, sphere, face.height, margin, 0);
  return true;
}

}  // namespace

void collide_by_gjk(const ConvexPair& pair, float margin, Vec3& guess, Manifold& manifold) {
  std::optional<Separation> separation = find_separation(pair, margin, guess);
  if (!separation || separation->distance > margin) return;
  sharpen(pair, *separation);
  add_points_around(pair, *separation, margin, steady_tolerance(smaller_size(pair)), manifold);
}

void collide_pair(const ConvexPair& pair, float margin, PairCache& cache, Manifold& manifold) {
  if (is_polyhedron(pair.a) && is_polyhedron(pair.b)) return collide_polyhedra(pair, margin, cache, manifold);
  const bool is_hull_and_sphere = pair.a.hull != nullptr && pair.b.core == CoreKind::point;
  if (is_hull_and_sphere && collide_with_face(*pair.a.hull, {pair.position, pair.b.radius}, margin, manifold)) return;
  collide_by_gjk(pair, margin, cache.normal, manifold);
}

}  // namespace sinew
