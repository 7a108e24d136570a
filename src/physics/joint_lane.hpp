// Filling a general joint's lane from its plan.
#pragma once

#include "physics/joint_axes.hpp"

namespace sinew {

/// Whether the block must have its annex before the plan is written.
bool needs_drives(const JointPlan& plan);

/// Keeps the impulses of whatever the joint still has.
void write_axes(Lane<GeneralJointBlock> lane, const JointPlan& plan);

/// Writes only what the motors seek, and returns whether that has changed.
bool write_targets(Lane<GeneralJointBlock> lane, const JointPlan& plan);

}  // namespace sinew
