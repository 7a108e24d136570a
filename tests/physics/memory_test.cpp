// What a world asks of its allocator for each thing in it, with the room that it keeps for more.
#include <utility>

#include "support/counting_allocator.hpp"
#include "worlds.hpp"

namespace sinew::test {
namespace {

class WorldMemory : public testing::Test {
 protected:
  static constexpr int side = 64, count = side * side;

  /// Balls on a level lattice, too far apart to be paired.
  std::vector<BodyId> add_lattice() {
    std::vector<BodyId> balls;
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) {
        const Vec3 place{2 * static_cast<float>(column), 0.5F, 2 * static_cast<float>(row)};
        balls.push_back(add(world, {.position = place}, {.shape = Sphere{0.5F}}));
      }
    }
    return balls;
  }

  /// Since it was last called.
  std::size_t growth_for_each() {
    run(world, 3);
    const std::size_t before = std::exchange(bytes, allocator.bytes_in_use());
    return (bytes - before) / count;
  }

  std::size_t growth_for_each_joint(const JointKind& kind) {
    const std::vector<BodyId> balls = add_lattice();
    growth_for_each();
    for (const BodyId ball : balls) {
      must(world.joints().create({.body_b = ball, .anchor = position(world, ball), .kind = kind}));
    }
    return growth_for_each();
  }

  CountingAllocator allocator;
  World world = must(World::create({.gravity = {0, -0.1F, 0}, .allocator = &allocator}));
  std::size_t bytes = allocator.bytes_in_use();
};

TEST_F(WorldMemory, ABodyWithAShape) {
  add_lattice();
  EXPECT_LE(growth_for_each(), 960U);
}

TEST_F(WorldMemory, AContactWithItsEvents) {
  add_lattice();
  growth_for_each();
  add(world, static_body, {.shape = Plane{y_axis, 0}});
  EXPECT_LE(growth_for_each(), 910U);
  EXPECT_EQ(world.counts().contacts, count);
}

TEST_F(WorldMemory, ABallJoint) { EXPECT_LE(growth_for_each_joint(BallJoint{}), 480U); }
TEST_F(WorldMemory, AHinge) { EXPECT_LE(growth_for_each_joint(HingeJoint{}), 730U); }
TEST_F(WorldMemory, AHingeWithFriction) { EXPECT_LE(growth_for_each_joint(HingeJoint{.friction = 1}), 950U); }

TEST_F(WorldMemory, FallingAsleepReusesTheBlocksOfContacts) {
  add_lattice();
  add(world, static_body, {.shape = Plane{y_axis, 0}});
  growth_for_each();
  run(world, 60);
  EXPECT_EQ(world.counts().sleeping_bodies, count);
  EXPECT_LE(growth_for_each(), 100U);
}

}  // namespace
}  // namespace sinew::test
