#include "physics/solver.hpp"

#include <algorithm>

#include "physics/constraint_kernels.hpp"
#include "physics/integrator.hpp"

namespace sinew {
namespace {

constexpr int blocks_per_piece = 4;
constexpr int bodies_per_piece = 8 * block_width;

/// The part of [begin, end) that falls in `blocks`, in a numbering where `blocks` starts at `first`.
template <class Block>
std::span<Block> slice(std::span<Block> blocks, int first, int begin, int end) {
  const int count = static_cast<int>(blocks.size());
  const int from = std::clamp(begin - first, 0, count);
  return blocks.subspan(from, std::clamp(end - first, 0, count) - from);
}

void sweep_constraints(Pass pass, const SolverInput& input, BodyRows& rows, Team& team) {
  for (Color& color : input.colors) {
    const int joint_blocks = color.ball_joints.block_count();
    team.parallel_for(
        joint_blocks + color.contacts.block_count(), blocks_per_piece, [&](int begin, int end, int member) {
          solve_ball_joints(pass, slice(color.ball_joints.blocks(), 0, begin, end), rows, input.substep, member);
          solve_contacts(pass, slice(color.contacts.blocks(), joint_blocks, begin, end), rows, input.substep, member);
        });
  }
}

void sweep_bodies(Phase phase, const SolverInput& input, BodyRows& rows, Team& team) {
  team.parallel_for(static_cast<int>(input.moving_bodies.size()), bodies_per_piece, [&](int begin, int end, int) {
    integrate_bodies(phase, input.moving_bodies.subspan(begin, end - begin), rows, input.substep);
  });
}

}  // namespace

void solve_step(const SolverInput& input, BodyRows& rows, Team& team) {
  sweep_bodies(Phase::begin, input, rows, team);
  sweep_constraints(Pass::warm_start, input, rows, team);
  for (int left = input.substep_count; left > 0; --left) {
    sweep_constraints(Pass::solve, input, rows, team);
    sweep_bodies(left > 1 ? Phase::between : Phase::end, input, rows, team);
  }
  sweep_constraints(Pass::relax, input, rows, team);
  if (input.can_bounce) sweep_constraints(Pass::bounce, input, rows, team);
}

}  // namespace sinew
