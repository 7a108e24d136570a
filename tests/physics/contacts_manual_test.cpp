// The code in docs/contacts.md.
#include "worlds.hpp"

namespace {

enum Part : std::uint64_t { platform = 1, belt };

void edit_contact(const sinew::PendingContact& contact, sinew::ContactResponse& response) {
  if (contact.a.shape_value == platform) {
    const bool is_passing_through = contact.is_new && contact.depth > 0.02F;
    response.is_dropped = contact.normal.y < 0.7F || is_passing_through;
  }
  if (contact.a.shape_value == belt) response.surface_velocity = {2, 0, 0};
}

sinew::Result<sinew::World> build_level() {
  auto world = sinew::World::create({.contact_hook = edit_contact});
  if (!world) return world.error();
  for (const Part part : {platform, belt}) {
    const auto slab =
        world->create_body({.type = sinew::BodyType::static_body, .position = {0, part == belt ? 0.0F : 2.0F, 0}},
                           {.shape = sinew::Box{{20, 0.1F, 2}}, .has_contact_hook = true, .user_value = part});
    if (!slab) return slab.error();
  }
  return world;
}

TEST(ContactsManual, BoxRidesTheBeltAndJumpsOntoThePlatform) {
  using namespace sinew::test;
  sinew::World world = must(build_level());
  const sinew::BodyId box = add(world, {.position = {0, 0.6F, 0}});
  run(world, 60);
  EXPECT_TRUE(near(velocity(world, box), {2, 0, 0}, 1e-3F));
  must(world.set_linear_velocity(box, {0, 7, 0}));
  run(world, 120);
  EXPECT_NEAR(position(world, box).y, 2.6, 2e-3);

  const sinew::ShapeId shape = must(world.shapes_of(box)).front();
  const sinew::SurfaceMaterial mud{.friction = 1, .restitution = 0, .restitution_rule = sinew::CombineRule::minimum};
  const sinew::Result<void> changed = world.set_material(shape, mud);
  EXPECT_TRUE(changed);
}

}  // namespace
