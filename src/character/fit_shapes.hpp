#pragma once

#include <span>
#include <vector>

#include "character/fit_plan.hpp"
#include "sinew/asset/ragdoll_description.hpp"

namespace sinew::fitting {

/// For each part, the points that its shape is to cover; never none.
std::vector<std::vector<Vec3>> gather_points(const Flesh& flesh, const Plan& plan);

/// A capsule if that is close enough to the points, or else a box along `axes`, or else a hull. All are in the model's
/// space, of which `size` is the measure.
RagdollShape fit_shape(std::span<const Vec3> points, Quat axes, float size);

}  // namespace sinew::fitting
