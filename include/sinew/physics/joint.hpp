#pragma once

#include "sinew/physics/body.hpp"

namespace sinew {

/// Pins two bodies together at a point, and leaves them free to turn. They still collide, unless their shapes share a
/// group.
struct BallJointDef {
  BodyId body_a;
  BodyId body_b;
  Vec3 anchor;  ///< In world space, as the bodies stand when the joint is made.
};

}  // namespace sinew
