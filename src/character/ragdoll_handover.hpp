// How a part gets from where it is to the animation, with no jump in place or velocity.
#pragma once

#include <cstdint>

#include "anim/fade_clock.hpp"
#include "sinew/math/transform.hpp"

namespace sinew {

/// A velocity, or a difference between two places; the angular part is a rotation vector.
struct Screw {
  Vec3 linear, angular;

  friend bool operator==(const Screw&, const Screw&) = default;
};

Screw difference(const RigidTransform& to, const RigidTransform& from);
RigidTransform shifted(const RigidTransform& place, const Screw& velocity, float seconds);
Screw rotate(Quat rotation, const Screw& screw);

/// Where something was at the end of the last two ticks.
struct Stride {
  RigidTransform before, now;

  void advance(const RigidTransform& next) { *this = {now, next}; }
  Screw velocity(float dt) const;
  Stride seen_from(const Stride& space) const;
};

struct Handover {
  /// For a part that was following the animation. Its gap from it dies away, as in inertialisation (Bollo, 2018).
  static Handover closing_gap(const Stride& part, const Stride& animation, float dt, float seconds);
  /// For one that was not. It coasts to a stop while the animation fades in, so it needs to know nothing of that yet.
  static Handover fading_in(const Stride& part, float dt, float seconds);

  /// Where the part should be `dt` seconds on, if the animation is then at `animation`.
  RigidTransform advance(const RigidTransform& animation, float dt);
  /// After a jump of the space that it is measured in.
  void carry(const RigidTransform& jump);

  FadeClock clock;
  std::uint32_t is_fade = 0;
  RigidTransform start;  ///< The part's place for a fade, and otherwise its gap.
  Screw velocity;        ///< Of that.
  Quat heading;          ///< The animation's last rotation, whose sign says which way round a fade goes.
};

}  // namespace sinew
