// Into a frame's own space. Subtracting before turning loses fewer digits far from the origin than inverse() would.
#pragma once

#include "sinew/geometry/ray.hpp"

namespace sinew {

inline Vec3 point_in_frame(const RigidTransform& frame, Vec3 point) {
  return rotate(inverse(frame.rotation), point - frame.position);
}

inline Ray ray_in_frame(const RigidTransform& frame, const Ray& ray) {
  return {point_in_frame(frame, ray.origin), rotate(inverse(frame.rotation), ray.displacement)};
}

inline RigidTransform frame_in_frame(const RigidTransform& frame, const RigidTransform& other) {
  return {point_in_frame(frame, other.position), inverse(frame.rotation) * other.rotation};
}

}  // namespace sinew
