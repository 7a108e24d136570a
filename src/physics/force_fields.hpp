// The generators that act on one recipient at a time. Each returns what to add to `load`, which it bears already.
#pragma once

#include "physics/force_recipient.hpp"

namespace sinew {

Wrench drag_on(const Recipient& recipient, const Wrench& load, const DragDef& def, float dt);

/// What lies under the water. `arm` runs from the centre of mass to the centre of the volume.
struct Displacement {
  float volume = 0;
  Vec3 arm;
  float depth = 0;
};

Displacement displacement_of_body(const Recipient& recipient, const Bodies& bodies, const Plane& surface);
Displacement displacement_of_ball(const Recipient& recipient, float radius, const Plane& surface);

/// `spin_momentum` is the recipient's angular momentum about its centre of mass.
Wrench buoyancy_on(Recipient recipient, const Wrench& load, const Displacement& displacement, Vec3 spin_momentum,
                   const BuoyancyDef& def, Vec3 gravity, float dt);

}  // namespace sinew
