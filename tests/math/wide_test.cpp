#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <set>

#include "cases.hpp"
#include "support/vector_targets.hpp"
#include "wide_kernel.hpp"

namespace sinew::test {
namespace {

// Processors agree on when a result is NaN, but not on which NaN.
void assert_same_bits(const char* operation, const float* wide, const float* plain, int count) {
  for (int i = 0; i < count; ++i) {
    if (std::bit_cast<std::uint32_t>(wide[i]) == std::bit_cast<std::uint32_t>(plain[i])) continue;
    if (std::isnan(wide[i]) && std::isnan(plain[i])) continue;
    RC_FAIL(std::string(operation) + " gives " + rc::toString(wide[i]) + ", not " + rc::toString(plain[i]));
  }
}

void check_every_target(float (*any_value)()) {
  std::set<int> lane_counts;
  for_each_vector_target([&] {
    const std::function<void()> property = [&] {
      std::array<float, sizeof(WideInput) / sizeof(float)> floats;
      for (float& value : floats) value = any_value();
      lane_counts.insert(compare_wide_with_plain(std::bit_cast<WideInput>(floats), assert_same_bits));
    };
    check_property(property, 100);
  });
  // Only the portable target can be as wide as another.
  EXPECT_GE(lane_counts.size() + 1, supported_vector_targets().size());
}

TEST(WideMath, GivesThePlainFunctionsBits) {
  check_every_target([] { return any_float(-3, 3); });
}

TEST(WideMath, GivesThePlainFunctionsBitsAtAnyScale) {
  check_every_target([] { return any_sign() * any_magnitude(-24, 20); });
}

TEST(WideMath, GivesThePlainFunctionsBitsForZerosAndNaN) {
  check_every_target([] {
    constexpr std::array values = {0.0F, 0.0F, 0.0F, 1.0F, 1e-40F, 1e-18F, 3e38F, INFINITY, NAN};
    return any_sign() * values[any_index(values.size())];
  });
}

}  // namespace
}  // namespace sinew::test
