// One pass over blocks of one kind of constraint. The blocks are of one colour, so no dynamic body is in them twice,
// and the order of lanes and threads cannot matter. `member` is the caller's place in its team.
#pragma once

#include "physics/blocks.hpp"
#include "physics/joint_blocks.hpp"
#include "physics/substep.hpp"

namespace sinew {

/// Pass::solve marks the lanes of each block that need Pass::settle in `landing_lanes`. No other pass looks at it.
void solve_contacts(Pass pass, BlockSpan<ContactBlock> blocks, std::span<std::uint16_t> landing_lanes, BodyRows& rows,
                    const Substep& substep, int member);

/// Bounces the contacts with restitution that would land in this substep, and returns whether there were any.
bool bounce_contacts(BlockSpan<ContactBlock> blocks, BodyRows& rows, const Substep& substep, int member);

/// Follows solve_contacts() on the same blocks, in any pass but Pass::settle.
void resist_rolling(Pass pass, BlockSpan<ContactBlock> blocks, BodyRows& rows, const Substep& substep, int member);

/// Moves bodies out of each other, by up to `max_move` a contact over all sweeps. Call between the warm start and the
/// first substep.
void project_contacts(BlockSpan<ContactBlock> blocks, BodyRows& rows, bool may_turn, float max_move);

void solve_joints(Pass pass, BlockSpan<BallJointBlock> blocks, BodyRows& rows, const Substep& substep, int member);
void solve_joints(Pass pass, BlockSpan<GeneralJointBlock> blocks, BodyRows& rows, const Substep& substep, int member);

}  // namespace sinew
