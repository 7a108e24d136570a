#include "physics/solver.hpp"

#include <algorithm>
#include <atomic>

#include "physics/constraint_kernels.hpp"
#include "physics/integrator.hpp"
#include "physics/limits.hpp"

namespace sinew {
namespace {

constexpr int blocks_per_piece = 2;
constexpr int bodies_per_piece = 4 * block_width;

/// A sweep carries a blow past at least one body. What is left after the last is absorbed.
constexpr int max_bounce_sweeps = 16;
constexpr int settle_sweeps = 4;
constexpr int projection_sweeps = 4;

/// Calls `visit(part, member)` in parallel, where `part(blocks)` gives a share of any array of a colour.
/// It is the same share of each array, so that a member meets much the same bodies in all of them. `block_count` says
/// how much work there is.
template <class Visit>
void for_parts(int block_count, Team& team, const Visit& visit) {
  const int pieces = (block_count + blocks_per_piece - 1) / blocks_per_piece;
  team.parallel_for(pieces, 1, [pieces, visit](int begin, int end, int member) {
    const auto part = [&](auto blocks) {
      const std::size_t count = blocks.size(), first = count * begin / pieces;
      return blocks.subspan(first, count * end / pieces - first);
    };
    visit(part, member);
  });
}

void sweep_constraints(Pass pass, const SolverInput& input, BodyRows& rows, Team& team) {
  if (input.particles != nullptr) input.particles->sweep(pass, team);
  for (Color& color : input.colors) {
    for_parts(color.joints.block_count() + color.contacts.block_count(), team, [&, pass](const auto& part, int member) {
      color.joints.for_each([&](auto& joints) {
        if (joints.size() > 0) solve_joints(pass, part(joints.blocks()), rows, input.substep, member);
      });
      const BlockSpan contacts = part(color.contacts.blocks());
      solve_contacts(pass, contacts, part(std::span(color.landing_lanes)), rows, input.substep, member);
      if (input.has_rolling_friction) resist_rolling(pass, contacts, rows, input.substep, member);
    });
  }
  if (pass != Pass::warm_start) input.trees.solve(pass, rows, input.substep, team);
}

void settle(const SolverInput& input, BodyRows& rows, Team& team) {
  const bool has_landings = input.landings.gather(input.colors, team);
  if (!input.trees.note_blows(rows, input.substep, team) && !has_landings) return;
  for (int sweep = 0; sweep < settle_sweeps; ++sweep) {
    for (std::size_t color = 0; color < input.colors.size(); ++color) {
      const BlockSpan blocks = input.landings.of_color(color);
      for_parts(static_cast<int>(blocks.size()), team, [&](const auto& part, int member) {
        solve_contacts(Pass::settle, part(blocks), {}, rows, input.substep, member);
      });
    }
    input.trees.settle({.is_first = sweep == 0, .is_last = sweep == settle_sweeps - 1}, rows, input.substep, team);
  }
  input.landings.put_back();
}

/// A sweep changes nothing where nothing bounces, so one heap of bodies cannot affect another by asking for more.
void bounce(const SolverInput& input, BodyRows& rows, Team& team) {
  std::atomic<bool> has_bounced = true;
  for (int sweep = 0; sweep < max_bounce_sweeps && has_bounced.exchange(false); ++sweep) {
    for (Color& color : input.colors) {
      for_parts(color.contacts.block_count(), team, [&](const auto& part, int member) {
        if (bounce_contacts(part(color.contacts.blocks()), rows, input.substep, member))
          has_bounced.store(true, std::memory_order_relaxed);
      });
    }
  }
}

void project_overlaps(const SolverInput& input, BodyRows& rows, Team& team) {
  const bool may_turn = input.overlap_removal == OverlapRemoval::nonlinear_projection;
  const float max_move = max_projection_speed * input.substep.duration * static_cast<float>(input.substep_count);
  for (int sweep = 0; sweep < projection_sweeps; ++sweep) {
    for (Color& color : input.colors) {
      for_parts(color.contacts.block_count(), team, [&](const auto& part, int /*member*/) {
        project_contacts(part(color.contacts.blocks()), rows, may_turn, max_move);
      });
    }
  }
}

void sweep_bodies(Phase phase, const SolverInput& input, BodyRows& rows, Team& team) {
  team.parallel_for(static_cast<int>(input.moving_bodies.size()), bodies_per_piece, [&](int begin, int end, int) {
    integrate_bodies(phase, input.moving_bodies.subspan(begin, end - begin), rows, input.substep);
  });
}

}  // namespace

void solve_step(SolverInput input, BodyRows& rows, Team& team) {
  const bool projects = input.overlap_removal != OverlapRemoval::velocity;
  if (projects) make_contacts_rigid(input.substep);
  for (Color& color : input.colors) color.landing_lanes.resize(color.contacts.block_count());
  sweep_bodies(Phase::begin, input, rows, team);
  sweep_constraints(Pass::warm_start, input, rows, team);
  if (projects) project_overlaps(input, rows, team);
  for (int left = input.substep_count; left > 0; --left) {
    if (input.can_bounce) bounce(input, rows, team);
    sweep_constraints(Pass::solve, input, rows, team);
    settle(input, rows, team);
    sweep_bodies(left > 1 ? Phase::between : Phase::end, input, rows, team);
  }
  sweep_constraints(Pass::relax, input, rows, team);
}

}  // namespace sinew
