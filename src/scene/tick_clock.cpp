#include "scene/tick_clock.hpp"

#include "core/float_mode.hpp"
#include "sinew/math/scalar.hpp"

namespace sinew {

int TickClock::advance(float dt) {
  const StandardFloatMode float_mode;
  unspent_ticks_ += static_cast<double>(dt) / static_cast<double>(tick_length_);
  if (unspent_ticks_ + hair >= max_ticks_ + 1.0) {
    unspent_ticks_ = 0;
    return max_ticks_;
  }
  const int due = static_cast<int>(unspent_ticks_ + hair);
  unspent_ticks_ -= due;
  return due;
}

float TickClock::fraction() const { return clamp(static_cast<float>(unspent_ticks_), 0, 1); }

}  // namespace sinew
