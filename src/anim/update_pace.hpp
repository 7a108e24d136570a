#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

#include "sinew/math/scalar.hpp"

namespace sinew {

/// Which of a skin's updates run its controllers. Saved as it stands.
struct UpdatePace {
  static constexpr int max_interval = 1024;

  std::uint16_t interval = 1;
  std::uint16_t skips_left = 0;
  float time_owed = 0;

  bool is_full() const { return interval == 1 && time_owed == 0; }
  bool is_sound() const {
    return interval <= max_interval && skips_left < interval && is_finite(time_owed) && time_owed >= 0;
  }

  /// Never puts off an update that is already being waited for, however often it is called.
  void set(int new_interval, std::uint32_t phase) {
    skips_left = static_cast<std::uint16_t>((is_full() ? phase : skips_left) % new_interval);
    interval = static_cast<std::uint16_t>(new_interval);
  }

  /// How far to move the controllers on, or none if this update is skipped. One of no length is never skipped.
  std::optional<float> advance(float dt) {
    if (dt == 0) return 0.F;
    time_owed = min(time_owed + dt, std::numeric_limits<float>::max());
    if (skips_left > 0) {
      --skips_left;
      return std::nullopt;
    }
    skips_left = interval - 1;
    return std::exchange(time_owed, 0.F);
  }
};

}  // namespace sinew
