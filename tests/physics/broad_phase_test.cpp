#include <algorithm>

#include "worlds.hpp"

namespace sinew::test {
namespace {

// Bodies outrun the boxes that were made for them before the step: some are very fast, and others are struck.
TEST(BroadPhase, EveryKindFindsBodiesWhereTheyAreNow) {
  for (int kind = 0; kind <= static_cast<int>(SpatialIndexKind::bsp_tree); ++kind) {
    World world = grounded_world({.broad_phase = static_cast<SpatialIndexKind>(kind)});
    Dice dice(5);
    std::vector<BodyId> bodies = add_pyramid(world, 3);
    for (int i = 0; i < 40; ++i) {
      const BodyDef def{.position = dice.vector(3) + y_axis * 4, .linear_velocity = dice.vector(i % 2 == 0 ? 200 : 15)};
      bodies.push_back(add(world, def, {.shape = dice.solid(0.2F)}));
    }
    bodies.push_back(add(world, static_body));

    std::vector<ShapeRef> found;
    for (int frame = 0; frame < 20; ++frame, run(world, 1)) {
      must(world.set_transform(bodies[bodies.size() - 1 - frame % 4], {dice.vector(20)}));
      for (const BodyId body : bodies) {
        must(world.queries().overlap(Sphere{0.01F}, {position(world, body)}, found));
        ASSERT_NE(std::ranges::find(found, body, &ShapeRef::body), found.end()) << "kind " << kind;
      }
    }
  }
}

}  // namespace
}  // namespace sinew::test
