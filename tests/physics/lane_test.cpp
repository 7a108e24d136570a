// Constraints that change lanes: the contacts that are packed while they land, and those that are put back in order.
#include <gtest/gtest.h>

#include "physics/lane_order.hpp"
#include "support/vector_targets.hpp"
#include "worlds.hpp"

namespace sinew::test {
namespace {

World world_with_a_belt(JobSystem* jobs) {
  const auto drive = [](const PendingContact&, ContactResponse& response) { response.surface_velocity = x_axis; };
  World world = must(World::create({.jobs = jobs, .contact_hook = drive}));
  add(world, static_body, {.shape = Plane{}, .has_contact_hook = true});
  return world;
}

TEST(Landings, ABoxThatLandsAmongManyAtRestGetsTheBitsThatItGetsAlone) {
  constexpr int box_count = 400, spacing = 9, frames = 30;
  // Each takes its lane in the first step, and a few land on another corner a little later.
  const auto add_box = [](World& world, int number) {
    const bool topples = number % spacing == 0;
    return add(world, {.position = {0, topples ? 0.6F : 0.5F, 3.0F * static_cast<float>(number)},
                       .rotation = from_rotation_vector({0, 0, topples ? 0.23F : 0}),
                       .angular_velocity = topples ? Dice(number).vector(0.3F) : Vec3{}});
  };
  std::vector<Vec3> alone;
  for (int number = 0; number < box_count; number += spacing) {
    World world = world_with_a_belt(nullptr);
    const BodyId box = add_box(world, number);
    run(world, frames);
    alone.push_back(position(world, box));
  }
  ThreadPool pool(3);
  for_each_vector_target([&] {
    World world = world_with_a_belt(&pool);
    std::vector<BodyId> boxes(box_count);
    for (int number = 0; number < box_count; ++number) boxes[number] = add_box(world, number);
    run(world, frames);
    for (int number = 0; number < box_count; number += spacing)
      EXPECT_EQ(position(world, boxes[number]), alone[number / spacing]) << number;
  });
}

TEST(LaneOrder, MergesTwoRunsThatAreEachInOrder) {
  constexpr int body_count = 600, ground = body_count;
  Allocator* const allocator = allocator_or_default(nullptr);
  ConstraintGraph graph(allocator);
  BodyRows rows(1, allocator);
  for (int body = 0; body <= ground; ++body) {
    graph.add_body(body, body != ground);
    rows.reset(body);
    rows.masses[body].inverse_moments.w = body != ground ? 1 : 0;
  }
  for (const int first : {0, 1}) {
    for (int body = first; body < body_count; body += 2) graph.add(LinkKind::contact, ground, body);
  }

  LaneOrder(allocator).improve(graph, rows, 0);
  for (int body = 0; body < body_count; ++body) {
    const auto [block, lane] = graph.colors()[0].contacts[body];
    EXPECT_EQ(block.head.body_b[lane], body);
    EXPECT_EQ(graph[block.head.link[lane]].place, body);
  }
}

}  // namespace
}  // namespace sinew::test
