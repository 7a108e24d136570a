// A contact hook lets a ball jump up through a platform, and then holds it on top.
#include <cstdio>

#include "sinew/physics/world.hpp"

namespace {

// The normal points away from the shape that asked for the hook.
void hold_only_from_above(const sinew::PendingContact& contact, sinew::ContactResponse& response) {
  const bool is_passing_through = contact.is_new && contact.depth > 0.02F;
  response.is_dropped = contact.normal.y < 0.7F || is_passing_through;
}

sinew::Result<sinew::RigidTransform> jump() {
  auto world = sinew::World::create({.contact_hook = hold_only_from_above});
  if (!world) return world.error();
  const auto platform = world->create_body({.type = sinew::BodyType::static_body, .position = {0, 2, 0}},
                                           {.shape = sinew::Box{{2, 0.1F, 2}}, .has_contact_hook = true});
  if (!platform) return platform.error();
  const auto ball = world->create_body({.linear_velocity = {0, 8, 0}}, {.shape = sinew::Sphere{0.2F}});
  if (!ball) return ball.error();

  for (int frame = 0; frame < 180; ++frame) {
    if (const auto stepped = world->step(1.0F / 60); !stepped) return stepped.error();
  }
  return world->transform(*ball);
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): results are tested before use.
  const auto ball = jump();
  if (!ball) {
    std::fprintf(stderr, "%s\n", ball.error().message.c_str());
    return 1;
  }
  std::printf("The ball rests at a height of %.2f m.\n", ball->position.y);
}
