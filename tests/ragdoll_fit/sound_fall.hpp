#pragma once

#include "stairs.hpp"

namespace sinew::test {

/// A hard landing may take a part further into a step for a frame or two.
inline void expect_a_sound_fall(const FallReport& report) {
  EXPECT_TRUE(report.is_asleep);
  EXPECT_GT(report.descent, 2 * step_rise);
  EXPECT_LT(report.falling.gap, 0.005F * figure_size);
  EXPECT_LT(degrees(report.falling.past_limit), 5);
  EXPECT_LT(report.lying.under_floor, 0.002F * figure_size);
  EXPECT_LT(report.falling.under_floor, 0.02F * figure_size);
  EXPECT_LT(report.skin_depth, 0.04F * figure_size);
  EXPECT_LT(report.stretch, 0.15F * figure_size);
}

}  // namespace sinew::test
