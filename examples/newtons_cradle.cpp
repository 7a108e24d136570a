// Five steel balls hang in a row. Those that are lifted and let go stop dead, and as many fly off the far end.
#include <array>
#include <cstdio>

#include "sinew/physics/world.hpp"

namespace {

constexpr int ball_count = 5;
constexpr float radius = 0.05F;
constexpr float pitch = 2 * radius + 0.0005F;  // As in a real one, the balls do not quite touch.
constexpr float string_length = 1;
constexpr float lift_angle = 0.5F;

using Balls = std::array<sinew::BodyId, ball_count>;

sinew::Vec3 hook_of(int ball) { return {static_cast<float>(ball) * pitch, string_length, 0}; }

sinew::Result<Balls> hang_balls(sinew::World& world, int lifted_count) {
  const auto frame = world.create_body({.type = sinew::BodyType::static_body});
  if (!frame) return frame.error();
  Balls balls;
  for (int i = 0; i < ball_count; ++i) {
    const sinew::Quat swing = sinew::from_rotation_vector({0, 0, i < lifted_count ? -lift_angle : 0});
    const auto ball =
        world.create_body({.position = hook_of(i) + rotate(swing, {0, -string_length, 0})},
                          {.shape = sinew::Sphere{radius}, .density = 7800, .friction = 0, .restitution = 1});
    if (!ball) return ball.error();
    const auto string = world.joints().create({.body_a = *frame, .body_b = *ball, .anchor = hook_of(i)});
    if (!string) return string.error();
    balls[i] = *ball;
  }
  return balls;
}

sinew::Result<void> swing(int lifted_count) {
  auto world = sinew::World::create();
  if (!world) return world.error();
  const auto balls = hang_balls(*world, lifted_count);
  if (!balls) return balls.error();

  // Half a period later, the far balls are at the top of their swing.
  for (int frame = 0; frame < 61; ++frame) {
    if (const auto stepped = world->step(1.0F / 60); !stepped) return stepped.error();
  }

  std::printf("%d lifted; sideways, in cm:", lifted_count);
  for (int i = 0; i < ball_count; ++i) {
    const auto place = world->transform((*balls)[i]);
    if (!place) return place.error();
    std::printf(" %.0f", 100 * sinew::abs(place->position.x - hook_of(i).x));
  }
  std::puts("");
  return {};
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): results are tested before use.
  for (const int lifted_count : {1, 2, 3}) {
    if (const sinew::Result<void> status = swing(lifted_count); !status) {
      std::fprintf(stderr, "%s\n", status.error().message.c_str());
      return 1;
    }
  }
  return 0;
}
