#include "sinew/math/euler.hpp"

#include <string_view>

#include "cases.hpp"
#include "reference.hpp"

namespace sinew::test {
namespace {

struct NamedOrder {
  EulerOrder order;
  std::string_view name;
};

class EulerAngles : public testing::TestWithParam<NamedOrder> {
 protected:
  static EulerOrder order() { return GetParam().order; }
  static bool repeats() { return GetParam().name[0] == GetParam().name[2]; }
  /// The middle of the second angle's range, a quarter turn from both gimbal locks.
  static float middle() { return repeats() ? pi / 2 : 0; }

  static glm::dquat product(const Euler& angles) {
    const auto about = [](int place, double angle) {
      return glm::angleAxis(angle, glm::dmat3(1)[GetParam().name[place] - 'x']);
    };
    return about(0, angles.first) * about(1, angles.second) * about(2, angles.third);
  }

  static Quat rounded(const glm::quat& q) { return {q.x, q.y, q.z, q.w}; }

  static void assert_describes(const Euler& angles, Quat q) {
    ASSERT_CLOSE(q, product(angles), 1.5 * rounding);
    RC_ASSERT(angles.order == order());
    RC_ASSERT(abs(angles.first) <= pi && abs(angles.third) <= pi);
    RC_ASSERT(angles.second >= middle() - pi / 2 && angles.second <= middle() + pi / 2);
  }
};

TEST_P(EulerAngles, TurnAboutTheBodysOwnAxes) {
  for_all([] {
    const Euler angles{any_float(-7, 7), any_float(-7, 7), any_float(-7, 7), order()};
    ASSERT_CLOSE(to_quat(angles), product(angles), rounding);
    ASSERT_CLOSE(to_mat3(angles), glm::mat3_cast(product(angles)), rounding);
    ASSERT_CLOSE(to_axis_angle(angles), product(angles), rounding);
  });
}

TEST_P(EulerAngles, DescribeAnyRotation) {
  for_all([] {
    const Quat q = any_rotation();
    assert_describes(to_euler(q, order()), q);
    assert_describes(to_euler(to_mat3(q), order()), q);
    assert_describes(to_euler(to_axis_angle(q), order()), q);
  });
}

TEST_P(EulerAngles, ComeBackAwayFromGimbalLock) {
  for_all([] {
    const Euler angles{any_float(-3.1F, 3.1F), middle() + any_float(-1.4F, 1.4F), any_float(-3.1F, 3.1F), order()};
    const Euler back = to_euler(rounded(product(angles)), order());
    ASSERT_CLOSE(back.first, angles.first, 3 * rounding);
    ASSERT_CLOSE(back.second, angles.second, rounding);
    ASSERT_CLOSE(back.third, angles.third, 3 * rounding);
  });
}

TEST_P(EulerAngles, LoseNothingNearGimbalLock) {
  for_all([] {
    const float second = middle() + any_sign() * pi / 2 + any_sign() * any_magnitude(-8, -1);
    const Quat q = rounded(product({any_angle(), second, any_angle(), order()}));
    assert_describes(to_euler(q, order()), q);
    assert_describes(to_euler(to_mat3(q), order()), q);
  });
}

TEST_P(EulerAngles, HaveNoThirdAngleAtGimbalLock) {
  for_all([] {
    const Euler locked{any_angle(), middle() + any_sign() * pi / 2, any_angle(), order()};
    for (const Euler& angles : {to_euler(to_quat(locked), order()), to_euler(to_mat3(locked), order())}) {
      assert_describes(angles, rounded(product(locked)));
      RC_ASSERT(angles.third == 0);
    }
  });
}

TEST_P(EulerAngles, AreZeroForNoRotation) {
  const Euler angles = to_euler(Quat{}, order());
  EXPECT_TRUE(angles.first == 0 && angles.second == 0 && angles.third == 0);
}

INSTANTIATE_TEST_SUITE_P(Order, EulerAngles,
                         testing::Values(NamedOrder{EulerOrder::xyz, "xyz"}, NamedOrder{EulerOrder::xzy, "xzy"},
                                         NamedOrder{EulerOrder::yxz, "yxz"}, NamedOrder{EulerOrder::yzx, "yzx"},
                                         NamedOrder{EulerOrder::zxy, "zxy"}, NamedOrder{EulerOrder::zyx, "zyx"},
                                         NamedOrder{EulerOrder::xyx, "xyx"}, NamedOrder{EulerOrder::xzx, "xzx"},
                                         NamedOrder{EulerOrder::yxy, "yxy"}, NamedOrder{EulerOrder::yzy, "yzy"},
                                         NamedOrder{EulerOrder::zxz, "zxz"}, NamedOrder{EulerOrder::zyz, "zyz"}),
                         [](const auto& test) { return std::string(test.param.name); });

}  // namespace
}  // namespace sinew::test
