#pragma once

#include <array>

#include "sinew/core/result.hpp"
#include "sinew/geometry/aabb.hpp"

namespace sinew {

/// What a camera sees: the points on the solid side of all six planes, whose normals face outwards.
struct Frustum {
  std::array<Plane, 6> planes;  ///< Left, right, bottom, top, near, far.
};

/// A camera that looks along its -Z axis with +Y up, as in glTF.
struct PerspectiveDef {
  RigidTransform transform;      ///< From the camera's space to the world.
  float field_of_view = pi / 3;  ///< From top to bottom, in radians between 0 and pi.
  float aspect_ratio = 1;        ///< Width over height.
  float near_distance = 0.1F;
  float far_distance = 1000;
};

/// The depths that a projection keeps: OpenGL's, or those of Direct3D, Metal and Vulkan.
enum class ClipDepth { minus_one_to_one, zero_to_one };

Result<Frustum> make_frustum(const PerspectiveDef& def);
/// From any matrix that takes the world to clip space: perspective or orthographic, with depth reversed or endless.
Result<Frustum> make_frustum(const Mat4& view_projection, ClipDepth depth);

/// Refuses NaN, and a normal that is not of unit length.
Result<void> validate(const Frustum& frustum);

/// False if `box` lies wholly outside one of the planes. So a box that is just beyond an edge may pass.
bool may_overlap(const Frustum& frustum, const Aabb& box);

}  // namespace sinew
