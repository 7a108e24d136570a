#pragma once

#include <optional>

#include "sinew/geometry/aabb.hpp"
#include "sinew/geometry/ray.hpp"
#include "viewer/picture.hpp"

namespace sinew {

struct Input;

/// Looks at a target from a distance. Nothing in it has a scale of its own, so it suits a model of any size.
struct OrbitCamera {
  Vec3 target;
  float distance = 5;
  float yaw = radians(28);            ///< About +Y. At zero the camera is on the target's +Z side.
  float pitch = radians(14);          ///< Above the horizon.
  float field_of_view = radians(34);  ///< From top to bottom.

  /// From the camera's space, where it looks along -Z, to the world's.
  RigidTransform placement() const;
  /// From the world to OpenGL's clip space. `aspect` is width over height.
  Mat4 view_projection(float aspect) const;
  /// From the eye through a pixel of the picture, as far as the camera sees.
  Ray ray_through(Vec2 pixel, PixelSize size) const;
  /// Where a point is in the picture, or beside it. None if it is behind the eye.
  std::optional<Vec2> pixel_of(Vec3 point, PixelSize size) const;

  /// Moves, without turning, to where `bounds` just fills the picture.
  void frame(const Aabb& bounds, float aspect);
  /// Turns, pans and zooms as the user asks.
  void steer(const Input& input);
};

}  // namespace sinew
