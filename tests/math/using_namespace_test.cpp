// A program that says `using namespace sinew` can still call the C library's functions of the same names.
#include <gtest/gtest.h>

#include <cmath>

#include "sinew/math/vector.hpp"

namespace game {
namespace {

using namespace sinew;

TEST(UsingNamespace, LeavesNoCallAmbiguous) {
  const float half = 0.5F;
  // NOLINTBEGIN(performance-type-promotion-in-math-fn): <math.h> has the overloads for floats.
  EXPECT_FLOAT_EQ(asin(sin(half)) + acos(cos(half)) + atan2(tan(half), 1.0F), 1.5F);
  EXPECT_EQ(abs(-half) + sqrt(half * half) + floor(half) + lerp(0.0F, 4.0F, half), 3);
  // NOLINTEND(performance-type-promotion-in-math-fn)
  EXPECT_EQ(abs(Vec3{-1, 2, -3}), (Vec3{1, 2, 3}));
  static_assert(std::is_same_v<decltype(sin(0.5)), double> && std::is_same_v<decltype(abs(-1)), int>);
}

}  // namespace
}  // namespace game
