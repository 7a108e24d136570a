// The layouts in which pairs and contacts live. Vectors are in world space unless a field says otherwise.
#pragma once

#include "collision/manifold.hpp"
#include "physics/block_array.hpp"

namespace sinew {

/// How a pair of shapes stood when it was last collided. Its answer is kept until the bodies move away from this.
struct PairWatch {
  FloatLanes offset[3];  ///< From A's centre of mass to B's.
  FloatLanes rotation_a[4];
  FloatLanes rotation_b[4];
  FloatLanes reach_a;  ///< How far the shape's surface moves for each radian that its body turns.
  FloatLanes reach_b;
  FloatLanes travel;     ///< How much the gap could close in one step, which the answer allowed for.
  FloatLanes tolerance;  ///< The motion, in metres, that the answer is good for. Zero means that there is no answer.
};

/// Pairs whose bounds overlap, but which are too far apart to need solving.
struct NearbyBlock {
  BlockHead head;
  PairWatch watch;
};

/// How manifolds answer impulses on their axes.
struct ManifoldMasses {
  FloatLanes point_mass[max_manifold_points];
  FloatLanes point_coupling[6];    ///< One point's speed for a unit of impulse at another.
  FloatLanes press_to_slip[3][3];  ///< Slip velocities for a unit of impulse on each press axis.
  FloatLanes slide_mass;
  FloatLanes slide_to_twist[2];
  FloatLanes twist_mass;
};

/// Manifolds. Each has a frame of normal, tangent and bitangent at its centre, in which two triples of axes act:
///
///   press: along the normal, about the tangent, about the bitangent
///   slip:  along the tangent, along the bitangent, about the normal
///
/// A point's impulse presses by (1, lever[0], lever[1]). Friction acts once for the whole manifold, on the slip axes.
struct ContactBlock {
  BlockHead head;

  // From the narrow phase.
  FloatLanes normal[3];  ///< From A to B.
  FloatLanes tangent[3];
  FloatLanes arm_a[3];  ///< From the centre of mass to the manifold's centre.
  FloatLanes arm_b[3];
  FloatLanes lever[max_manifold_points][2];
  FloatLanes separation[max_manifold_points];  ///< At the start of the step, less `lift`.
  FloatLanes friction;
  FloatLanes twist_radius;
  FloatLanes restitution;

  // Carried from step to step. Impulses are those of one substep.
  FloatLanes impulse[max_manifold_points];
  FloatLanes slip_impulse[3];
  FloatLanes steady_slip_impulse[3];  ///< A running mean of the above.

  // Computed at the start of each step.
  ManifoldMasses masses;
  FloatLanes total_impulse[max_manifold_points];  ///< Over the substeps so far.
  FloatLanes landing;  ///< For how many more substeps it needs Pass::settle. Outlasts the step.

  // The passes of a substep do not load what follows.
  FloatLanes lift;            ///< How far the surface is raised against its sag. Carried from step to step.
  FloatLanes bounce_impulse;  ///< In this step, besides `total_impulse`.
  IntLanes is_touching;       ///< As of the last step: 0 or 1.
  PairWatch watch;

  // Loaded only in worlds that have any.
  FloatLanes rolling_friction;
  FloatLanes rolling_impulse[3];   ///< Angular, on B, in one substep. Carried from step to step.
  FloatLanes surface_velocity[2];  ///< The slip, along the tangent and the bitangent, that friction aims for.
};

/// The separation of a point that its manifold does not have. No step can close it.
inline constexpr float absent_point = 1e15F;

/// All that the last step gave along the normal.
inline float step_impulse(const ContactBlock& block, int lane) {
  const auto& points = block.total_impulse;
  return (points[0][lane] + points[1][lane]) + (points[2][lane] + points[3][lane]) + block.bounce_impulse[lane];
}

}  // namespace sinew
