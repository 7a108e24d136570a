#pragma once

#include "sinew/math/scalar.hpp"

namespace sinew {

/// How far a fade has got. A default one is over.
struct FadeClock {
  float seconds = 0;
  float elapsed = 0;

  bool is_over() const { return elapsed >= seconds; }
  bool is_valid() const { return is_finite(seconds) && elapsed >= 0 && elapsed <= seconds; }
  FadeClock after(float dt) const { return {seconds, min(elapsed + dt, seconds)}; }
  float fraction() const { return is_over() ? 1 : elapsed / seconds; }
  /// Starts and arrives with no speed, so that a fade adds no kink to a motion.
  float eased() const { return min(square(fraction()) * (3 - 2 * fraction()), 1); }
};

}  // namespace sinew
