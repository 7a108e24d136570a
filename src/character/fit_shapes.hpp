#pragma once

#include <span>
#include <vector>

#include "character/fit_plan.hpp"
#include "sinew/asset/ragdoll_description.hpp"

namespace sinew::fitting {

/// What one shape is to cover, in the model's space with its part in the bind pose.
struct Cloud {
  int part = 0;
  std::vector<Vec3> points;   ///< Never none.
  std::vector<int> vertices;  ///< Those of the flesh that are among the points.
};

/// One cloud for each part, in their order, and then one for each thing that a part holds.
std::vector<Cloud> gather_clouds(const Flesh& flesh, const Plan& plan);

/// The model matrix of each joint at one moment.
using Posture = std::vector<Mat3x4>;

/// Adds where the postures take each cloud's vertices, as seen from its part: fingers open, and shoulders shrug.
void add_postures(const Flesh& flesh, const Plan& plan, std::span<const Posture> postures, std::span<Cloud> clouds);

struct Extreme {
  Vec3 direction;
  Vec3 point;
  std::size_t index = 0;  ///< Of the point.
};

/// The farthest point towards each cell on the surface of a cube that is `2 * rings + 1` cells wide.
std::vector<Extreme> find_extremes(std::span<const Vec3> points, int rings);

/// A capsule if that is close enough to the points, or else a box along `axes`, or else a hull. All are in the model's
/// space, of which `size` is the measure.
RagdollShape fit_shape(std::span<const Vec3> points, Quat axes, float size);

}  // namespace sinew::fitting
