// A cart drives over a row of bumps on four sprung wheels, which keep their places under it.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

#include "sinew/physics/world.hpp"

namespace {

constexpr float wheel_radius = 0.35F;
constexpr float chassis_mass = 200;

/// Joins a wheel to the chassis at `hub`. Its axle lies along Z, and its spring carries a quarter of the cart.
sinew::Result<sinew::JointId> add_wheel(sinew::World& world, sinew::BodyId chassis, sinew::Vec3 hub) {
  const auto wheel =
      world.create_body({.position = hub}, {.shape = sinew::Sphere{wheel_radius}, .density = 100, .friction = 1});
  if (!wheel) return wheel.error();

  sinew::WheelJoint kind;
  kind.suspension.limit = {-0.25F, 0.25F};
  kind.suspension.motor.spring = {.frequency = 2, .damping_ratio = 0.6F, .mass = chassis_mass / 4};
  kind.spin.motor = {.mode = sinew::MotorMode::velocity, .velocity = -4 / wheel_radius, .max_force = 80};
  return world.joints().create(
      {.body_a = chassis, .body_b = *wheel, .anchor = hub, .axis = sinew::z_axis, .kind = kind});
}

sinew::Result<void> add_road(sinew::World& world) {
  const auto road = world.create_body({.type = sinew::BodyType::static_body}, {.shape = sinew::Plane{}});
  if (!road) return road.error();
  for (const float x : {6.0F, 9.0F, 12.0F}) {
    const auto bump = world.create_shape(*road, {.shape = sinew::Box{{0.2F, 0.1F, 5}}, .offset = {{x, 0, 0}, {}}});
    if (!bump) return bump.error();
  }
  return {};
}

sinew::Result<void> drive() {
  auto world = sinew::World::create();
  if (!world) return world.error();
  if (auto built = add_road(*world); !built) return built;

  const sinew::Box body{{1, 0.125F, 0.5F}};
  const auto chassis = world->create_body({.position = {0, 0.7F, 0}}, {.shape = body, .density = chassis_mass / 0.5F});
  if (!chassis) return chassis.error();
  std::vector<sinew::JointId> wheels;
  for (const float x : {-0.9F, 0.9F}) {
    for (const float z : {-0.8F, 0.8F}) {
      const auto wheel = add_wheel(*world, *chassis, {x, wheel_radius, z});
      if (!wheel) return wheel.error();
      wheels.push_back(*wheel);
    }
  }

  float travel = 0, stray = 0;
  for (int frame = 0; frame < 360; ++frame) {
    if (auto stepped = world->step(1.0F / 60); !stepped) return stepped;
    for (const sinew::JointId wheel : wheels) {
      const sinew::Vec3 offset = world->joints().state(wheel)->transform.position;
      travel = std::max(travel, std::abs(offset.y));
      stray = std::max(stray, std::hypot(offset.x, offset.z));
    }
  }
  std::printf("The cart went %.0f m. Its springs gave %.0f cm, and its wheels strayed %.1f mm from their struts.\n",
              static_cast<double>(world->transform(*chassis)->position.x), static_cast<double>(100 * travel),
              static_cast<double>(1000 * stray));
  return {};
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): results are tested before use.
  const sinew::Result<void> driven = drive();
  if (!driven) std::fprintf(stderr, "%s\n", driven.error().message.c_str());
  return driven ? 0 : 1;
}
