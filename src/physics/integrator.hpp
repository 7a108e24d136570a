#pragma once

#include <cstdint>
#include <span>

#include "physics/body_rows.hpp"
#include "physics/substep.hpp"

namespace sinew {

/// Where a sweep over the bodies stands in its step.
enum class Phase {
  begin,    ///< Before the first substep: turns inertia into world space, and applies forces.
  between,  ///< Moves the bodies, then applies the next substep's forces and warm start.
  end,      ///< After the last substep: moves the bodies, and updates their poses.
};

/// `bodies` is a whole number of blocks, filled up with nobody.
void integrate_bodies(Phase phase, std::span<const std::int32_t> bodies, BodyRows& rows, const Substep& substep);

}  // namespace sinew
