#include <limits>

#include "floors.hpp"
#include "support/counting_allocator.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test {
namespace {

void let_up_only(const PendingContact& contact, ContactResponse& response) {
  response.is_dropped = contact.normal.y < 0.7F || (contact.is_new && contact.depth > 0.02F);
}

/// Two ways to make a slab whose top is at y = 0.1.
std::vector<Shape> hooked_slabs() { return {Box{{9, 0.1F, 9}}, Soup().cube({}, {9, 0.1F, 9}).shape()}; }

/// The order of their ids decides which is the first of a pair.
BodyId add_rider_and_slab(World& world, const BodyDef& rider, const Shape& slab, bool is_slab_first) {
  if (is_slab_first) add(world, static_body, {.shape = slab, .has_contact_hook = true});
  const BodyId box = add(world, rider);
  if (!is_slab_first) add(world, static_body, {.shape = slab, .has_contact_hook = true});
  return box;
}

TEST(ContactHooks, PlatformLetsABoxUpAndCatchesItOnlyIfItClears) {
  for (const Shape& slab : hooked_slabs()) {
    for (const bool is_slab_first : {false, true}) {
      for (const float apex : {0.45F, 0.62F, 3.0F}) {
        World world = must(World::create({.contact_hook = let_up_only}));
        const BodyDef jumper{.position = {0, -1, 0}, .linear_velocity = y_axis * sqrt(2 * earth_gravity * (apex + 1))};
        const BodyId box = add_rider_and_slab(world, jumper, slab, is_slab_first);
        run(world, 150);
        EXPECT_NEAR(max(position(world, box).y, -5), apex > 0.6F ? 0.6 : -5, 2e-3) << apex;
      }
    }
  }
}

TEST(ContactHooks, BeltCarriesABoxAtAnySpeed) {
  for (const Shape& slab : hooked_slabs()) {
    for (const bool is_slab_first : {false, true}) {
      for (const Vec3 belt : {Vec3{1, 0, -2}, Vec3{0.01F, 0, 0}}) {
        const auto drive = [&](const PendingContact&, ContactResponse& response) {
          response.surface_velocity = belt + y_axis;
        };
        World world = must(World::create({.contact_hook = drive}));
        const BodyId box = add_rider_and_slab(world, {.position = {0, 0.6F, 0}}, slab, is_slab_first);
        run(world, 12);
        EXPECT_NEAR(length(velocity(world, box)), min(length(belt), 0.2F * 0.6F * earth_gravity), 0.02);
        run(world, 150);
        EXPECT_TRUE(near(velocity(world, box), belt, 1e-3F));
      }
    }
  }
}

TEST(ContactHooks, SeeTheContactAndCanMakeItBounceOffABelt) {
  std::vector<PendingContact> seen;
  World world = must(World::create({.gravity = {}, .contact_hook = [&](const auto& contact, ContactResponse& response) {
                                      seen.push_back(contact);
                                      EXPECT_FLOAT_EQ(response.friction, 0.6F);
                                      response = {.friction = 1, .restitution = 0.5F, .surface_velocity = x_axis};
                                    }}));
  const BodyId ball = add(world, {.position = {3, 0.51F, 0}, .linear_velocity = {0, -2, 0}}, {.user_value = 7});
  const BodyId floor = add(world, static_body, {.shape = Plane{}, .has_contact_hook = true});
  run(world, 1);
  ASSERT_EQ(seen.size(), 1U);
  EXPECT_EQ(seen[0].a.body, floor);
  EXPECT_EQ(seen[0].b.shape_value, 7U);
  EXPECT_TRUE(near(seen[0].normal, y_axis, 1e-6F));
  EXPECT_TRUE(near(seen[0].point, {3, 0.005F, 0}, 1e-5F));
  EXPECT_TRUE(near(seen[0].velocity, {0, -2, 0}, 1e-6F));
  EXPECT_NEAR(seen[0].depth, -0.01, 1e-5);
  EXPECT_TRUE(near(velocity(world, ball), {2.0F / 7, 1, 0}, 0.01F));
  must(world.step(0));
  EXPECT_EQ(seen.size(), 1U);
}

TEST(ContactHooks, SwitchOnAndOffAndDroppedContactsAreNotSeen) {
  World world = must(World::create({.contact_hook = [](const auto&, auto& response) { response.is_dropped = true; }}));
  const ShapeId floor = must(world.shapes_of(add(world, static_body, {.shape = Plane{}}))).front();
  const BodyId box = add(world, {.position = {0, 0.5F, 0}});
  run(world, 120);
  must(world.set_contact_hook(floor, true));
  EXPECT_TRUE(must(world.shape_def(floor)).has_contact_hook);
  run(world, 10);
  EXPECT_LT(position(world, box).y, 0.4F);
  std::vector<Contact> contacts;
  must(world.contacts_of(box, contacts));
  EXPECT_TRUE(contacts.empty());
  EXPECT_EQ(world.counts().contacts, 0);
  must(world.set_contact_hook(floor, false));
  run(world, 120);
  EXPECT_NEAR(position(world, box).y, 0.5, 2e-3);
}

TEST(ContactHooks, ValuesOutOfRangeAreIgnored) {
  const auto hash_with = [](const ContactHook& hook) {
    World world = grounded_world({.contact_hook = hook});
    add(world, {.position = {0, 1, 0}, .linear_velocity = x_axis}, {.shape = Box{}, .has_contact_hook = true});
    run(world, 60);
    return world.state_hash();
  };
  for (const float bad : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(), -1e30F}) {
    EXPECT_EQ(hash_with([&](const auto&, ContactResponse& response) {
                response = {false, bad, bad, bad, {bad, 0, 0}};
              }),
              hash_with({}));
  }
}

/// Hooks, materials and bodies change at random in a heap on a belt. The hook's calls join the hash.
std::uint64_t hash_of_edited_heap(JobSystem* jobs, OverlapRemoval removal) {
  std::uint64_t calls = 0;
  const auto hook = [&](const PendingContact& contact, ContactResponse& response) {
    calls = calls * 31 + contact.b.shape.index;
    response.is_dropped = calls % 16 == 0;
    response.surface_velocity = cross(y_axis, contact.point);
    if (contact.b.shape.index % 4 == 0) response.rolling_friction = 0.1F;
  };
  World world = grounded_world({.jobs = jobs, .contact_hook = hook, .overlap_removal = removal});
  add(world, static_body, {.shape = Soup().cube({}, {2, 0.3F, 2}).shape(), .has_contact_hook = true});
  Dice dice(5);
  const auto drop = [&] {
    return add(world, {.position = Vec3{0, 1.5F, 0} + dice.vector(1) * Vec3{3, 1, 3}}, {.shape = dice.solid(0.3F)});
  };
  std::vector<BodyId> heap(160);
  for (BodyId& body : heap) body = drop();
  const auto any_shape = [&] { return must(world.shapes_of(heap[dice.below(heap.size())])).front(); };
  for (int frame = 0; frame < 60; ++frame) {
    must(world.set_contact_hook(any_shape(), dice.below(3) != 0));
    must(world.set_material(any_shape(), {dice.between(0, 1), dice.between(0, 1), dice.between(0, 0.1F),
                                          static_cast<CombineRule>(dice.below(6))}));
    BodyId& replaced = heap[dice.below(heap.size())];
    must(world.destroy_body(replaced));
    replaced = drop();
    run(world, 1);
  }
  EXPECT_LT(top_speed(world, heap), 15);
  return world.state_hash() ^ calls;
}

TEST(ContactHooks, RandomEditsGiveTheSameBitsOnEveryTargetAndThreadCount) {
  ThreadPool pool(4);
  using enum OverlapRemoval;
  for (const OverlapRemoval removal : {velocity, linear_projection, nonlinear_projection}) {
    const std::uint64_t expected = hash_of_edited_heap(&pool, removal);
    for_each_vector_target([&] { EXPECT_EQ(hash_of_edited_heap(nullptr, removal), expected); });
  }
}

TEST(ContactHooks, SteadyStepAllocatesNothing) {
  CountingAllocator allocator;
  World world = grounded_world(
      {.allocator = &allocator, .contact_hook = let_up_only, .overlap_removal = OverlapRemoval::nonlinear_projection});
  add(world, {.type = BodyType::static_body, .position = {0, 2, 0}}, {.shape = Box{}, .has_contact_hook = true});
  const BodyId ball = add(world, {.position = {0, 4, 0}}, {.restitution = 1, .rolling_friction = 0.1F});
  run(world, 240);
  const std::size_t before = allocator.allocations();
  run(world, 240);
  EXPECT_EQ(allocator.allocations(), before);
  EXPECT_GT(position(world, ball).y, 2.9F);
}

TEST(Patches, BallInAFunnelKeepsAContactWithEverySide) {
  constexpr int sides = 40;
  Soup funnel;
  const auto rim = [](int side) { return rotate(from_rotation_vector(y_axis * (2 * pi * side / sides)), {2, 2, 0}); };
  for (int side = 0; side < sides; ++side) funnel.corners.insert(funnel.corners.end(), {{}, rim(side), rim(side + 1)});
  CountingAllocator allocator;
  World world = must(World::create({.allocator = &allocator}));
  add(world, static_body, {.shape = funnel.shape()});
  const BodyId ball = add(world, {.position = {0, 0.72F, 0}}, {});
  run(world, 10);
  const std::size_t before = allocator.allocations();
  for (int frame = 0; frame < 10; ++frame) {
    must(world.set_transform(ball, must(world.transform(ball))));
    run(world, 1);
  }
  EXPECT_EQ(allocator.allocations(), before);
  std::vector<Contact> contacts;
  must(world.contacts_of(ball, contacts));
  EXPECT_EQ(std::ssize(contacts), sides);
  EXPECT_EQ(world.counts().contacts, 1);
  EXPECT_TRUE(near(position(world, ball), {0, 0.708F, 0}, 2e-3F));
}

}  // namespace
}  // namespace sinew::test
