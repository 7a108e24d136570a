// glTF's curves in double precision, from the specification. This judges the library, so it calls none of the
// library's sampling, compression or math.
#pragma once

#include <glm/mat4x4.hpp>
#include <span>
#include <vector>

#include "sinew/anim/clip.hpp"

namespace sinew::bench {

glm::dvec3 to_glm(Vec3 v);
glm::dmat4 to_glm(const Mat3x4& m);

/// A unit quaternion as x y z w, or a vector with w zero. Not for a morph weight.
glm::dvec4 exact_value(const ChannelDef& channel, double time);

/// Each joint's model matrix.
std::vector<glm::dmat4> exact_pose(const Skeleton& skeleton, std::span<const ChannelDef> channels, double time);

}  // namespace sinew::bench
