#pragma once

#include "stairs.hpp"

namespace sinew::test {

/// A hard landing may take a part further into a step for a frame or two. `warping` is how far, in metres, the
/// mesh may change its shape as its parts turn.
inline void expect_a_sound_fall(const FallReport& report, float warping = 0) {
  EXPECT_TRUE(report.is_asleep);
  EXPECT_GT(report.descent, 2 * step_rise);
  EXPECT_LT(report.falling.gap, 0.005F * figure_size);
  EXPECT_LT(degrees(report.falling.past_limit), 5);
  EXPECT_LT(report.lying.under_floor, 0.0015F * figure_size);
  EXPECT_LT(report.falling.under_floor, 0.015F * figure_size);
  EXPECT_LT(report.skin_depth, 0.015F * figure_size + warping);
  EXPECT_LT(report.stretch, 0.15F * figure_size);
}

}  // namespace sinew::test
