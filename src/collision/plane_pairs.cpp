#include "collision/pairs.hpp"

namespace sinew {
namespace {

void add_plane_point(const Plane& plane, const PlacedSphere& sphere, float margin, std::uint32_t feature,
                     Manifold& manifold) {
  manifold.normal = plane.normal;
  add_sphere_point(manifold, sphere, dot(plane.normal, sphere.center) - plane.offset, margin, feature);
}

}  // namespace

void collide_pair(const Plane& a, const PlacedSphere& b, float margin, Manifold& manifold) {
  add_plane_point(a, b, margin, 0, manifold);
}

void collide_pair(const Plane& a, const PlacedCapsule& b, float margin, Manifold& manifold) {
  add_plane_point(a, {point_at(b.core, -b.core.half_length), b.radius}, margin, 0, manifold);
  if (b.core.half_length == 0) return;
  add_plane_point(a, {point_at(b.core, b.core.half_length), b.radius}, margin, 1, manifold);
}

// The corners of the face that looks most squarely at the plane. Bit i of a corner's number is its side on axis i.
void collide_pair(const Plane& a, const PlacedBox& b, float margin, Manifold& manifold) {
  const Vec3 down = transpose(b.axes) * -a.normal;
  const int face_axis = largest_axis(abs(down));
  const std::uint32_t face_side = down[face_axis] > 0 ? 1 : 0;
  for (std::uint32_t corner = 0; corner < 8; ++corner) {
    if ((corner >> face_axis & 1) != face_side) continue;
    const Vec3 sides{(corner & 1) != 0 ? 1.0F : -1.0F, (corner & 2) != 0 ? 1.0F : -1.0F,
                     (corner & 4) != 0 ? 1.0F : -1.0F};
    add_plane_point(a, {b.center + b.axes * (b.half_extents * sides), 0}, margin, corner, manifold);
  }
}

}  // namespace sinew
