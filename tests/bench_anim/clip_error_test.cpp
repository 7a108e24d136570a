// The benchmark's judge, against answers worked out by hand.
#include "anim/clip_error.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "anim/exact_pose.hpp"
#include "support/results.hpp"

namespace sinew::bench {
namespace {

TEST(ExactCurves, HoldTheirEndsAndStepOnTheKey) {
  ChannelDef channel{.property = ChannelProperty::translation, .times = {1, 3}, .values = {2, 0, 0, 6, 0, 0}};
  EXPECT_EQ(exact_value(channel, 0).x, 2);
  EXPECT_EQ(exact_value(channel, 1.5).x, 3);
  EXPECT_EQ(exact_value(channel, 9).x, 6);
  channel.interpolation = Interpolation::step;
  EXPECT_EQ(exact_value(channel, 2.999).x, 2);
  EXPECT_EQ(exact_value(channel, 3).x, 6);
}

TEST(ExactCurves, ASplineReproducesACubic) {
  // x = t^3, whose slopes at 1 and 3 are 3 and 27. The outer tangents play no part.
  const ChannelDef channel{.property = ChannelProperty::scale,
                           .interpolation = Interpolation::cubic_spline,
                           .times = {1, 3},
                           .values = {99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0}};
  EXPECT_DOUBLE_EQ(exact_value(channel, 1.5).x, 3.375);
}

TEST(ExactCurves, RotationsTurnTheShortWayAtAConstantRate) {
  // A quarter turn about z, whose second key is negated and off unit length.
  const ChannelDef channel{.times = {0, 1}, .values = {0, 0, 0, 1, 0, 0, -3, -3}};
  const glm::dvec4 q = exact_value(channel, 0.25);
  EXPECT_NEAR(2 * std::atan2(q.z, q.w), std::atan(1.0) / 2, 1e-12);
}

// Gives whatever matrix a function of time says.
class ScriptedAnimator final : public Animator {
 public:
  explicit ScriptedAnimator(std::function<Mat3x4(float)> script) : script_(std::move(script)) {}

  std::size_t clip_bytes(int /*clip*/) const override { return 0; }
  void set_cast(const Cast& /*cast*/) override {}
  void seek(std::span<const float> times) override { times_.assign(times.begin(), times.end()); }
  void update(float /*dt*/) override {}
  std::vector<Mat3x4> matrices(int character) const override { return {script_(times_.at(character))}; }

 private:
  std::function<Mat3x4(float)> script_;
  std::vector<float> times_;
};

constexpr float still_seconds = 1.003F;

// The error of a model 180 units tall, whose one joint is scaled by 100 and stays at the origin.
double error_of(const std::function<Mat3x4(float)>& script) {
  const auto skeleton =
      test::must(Skeleton::create({.joints = {{.name = "root", .rest = {.scale = {100, 100, 100}}}}}));
  const Mat3x4 inverse_bind = to_mat3x4(diagonal({0.01F, 0.01F, 0.01F}));
  const Model model{.skeleton = skeleton,
                    .binding = test::must(SkinBinding::create({skeleton, {0}, {inverse_bind}})),
                    .clips = {{.skeleton = skeleton, .duration = still_seconds}},
                    .height = 180};
  ScriptedAnimator animator(script);
  return clip_error_mm(model, 0, animator);
}

TEST(ClipError, IsNothingForTheRightMatrices) {
  EXPECT_NEAR(error_of([](float) { return Mat3x4{}; }), 0, 1e-5);
}

TEST(ClipError, SeesASlipOnAnyOneSample) {
  for (const float when : {0.0F, 77.0F / 120, still_seconds}) {
    EXPECT_NEAR(error_of([when](float time) { return to_mat3x4(Mat3{}, {0, time == when ? 0.5F : 0, 0}); }), 5, 1e-5);
  }
}

TEST(ClipError, SeesATurnThreeCentimetresOut) {
  EXPECT_NEAR(error_of([](float) { return to_mat3x4(to_mat3(AxisAngle{z_axis, 0.01F})); }), 0.3, 1e-4);
}

TEST(ClipError, RefusesNaN) {
  EXPECT_THROW(error_of([](float) { return to_mat3x4(Mat3{}, {NAN, 0, 0}); }), std::runtime_error);
}

}  // namespace
}  // namespace sinew::bench
