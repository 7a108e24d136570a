#pragma once

#include "physics/bodies.hpp"
#include "physics/pair_set.hpp"
#include "sinew/physics/contact_hook.hpp"

namespace sinew {

/// Where two colliders meet, in world space.
struct Meeting {
  ColliderPair colliders;
  Vec3 normal;  ///< From `a` to `b`.
  Vec3 point;
  float depth = 0;
  bool is_new = true;
};

/// What `hook`, which may be empty, makes of two colliders of which at least one asks for it. Every value of the answer
/// is in range, and its surface velocity is that of collider `a` against `b`. One thread at a time.
ContactResponse ask_hook(const ContactHook& hook, const Bodies& bodies, const Meeting& meeting);

}  // namespace sinew
