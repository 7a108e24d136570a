#pragma once

#include <cstdint>
#include <span>

#include "core/team.hpp"
#include "physics/constraint_graph.hpp"
#include "physics/joint_trees.hpp"
#include "physics/landings.hpp"
#include "physics/particles.hpp"
#include "physics/substep.hpp"
#include "sinew/physics/contact.hpp"

namespace sinew {

struct SolverInput {
  std::span<const std::int32_t> moving_bodies;  ///< Whole blocks, filled up with nobody.
  std::span<Color> colors;
  JointTrees& trees;  ///< Already found among `colors`.
  Landings& landings;
  Particles* particles = nullptr;  ///< If there are any, they take part in every pass.
  Substep substep;
  int substep_count = 1;
  bool can_bounce = true;  ///< False if no contact has restitution.
  bool has_rolling_friction = false;
  OverlapRemoval overlap_removal = OverlapRemoval::velocity;
};

/// Resolves all constraints and moves the bodies through one step, with one pass for each of many small substeps
/// (Macklin et al., "Small Steps in Physics Simulation", 2019).
void solve_step(SolverInput input, BodyRows& rows, Team& team);

}  // namespace sinew
