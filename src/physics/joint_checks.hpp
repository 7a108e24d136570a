// The checks on what a caller says about a joint.
#pragma once

#include "sinew/core/result.hpp"
#include "sinew/physics/joint.hpp"

namespace sinew {

/// All but its bodies.
Result<void> check(const JointDef& def);
Result<void> check(const JointKind& kind);
Result<void> check(const JointFrames& frames);
Result<void> check(JointStrength strength);
Result<void> check_target(float position, float velocity);
Result<void> check_target(Quat rotation, Vec3 angular_velocity);

}  // namespace sinew
