// The static bodies that instances get from their prefabs' colliders.
#include <gtest/gtest.h>

#include "scene_walker.hpp"

namespace sinew::test {
namespace {

/// A mesh and a hull, each a cube of 1 m, that stand on y = 0 at x = 2 and at x = 4.
std::shared_ptr<const Prefab> two_blocks() {
  const auto block = [](float x) { return Soup().cube({x, 0.5F, 0}, {0.5F, 0.5F, 0.5F}); };
  return solid_prefab({block(2).shape(), must(ConvexHull::create(block(4).corners))});
}

void expect_blocks_at(const Yard& yard, const Instance& blocks) {
  for (const float x : {2.0F, 4.0F}) {
    const Vec3 top = transform_point(must(yard.scene.world_matrix(blocks.root)), {x + 0.45F, 1, 0.4F});
    const std::optional<QueryHit> hit = yard.look_down(top + y_axis);
    ASSERT_TRUE(hit && hit->body == blocks.body) << x;
    EXPECT_TRUE(near(hit->point, top, 1e-4F));
    EXPECT_EQ(hit->shape_value, 7U);
  }
  EXPECT_EQ(yard.scene.world().counts().shapes, 2);
}

TEST(SceneSolid, IsWhereTheRootIsHoweverThatIsMovedScaledOrMirrored) {
  const Transform places[] = {
      {}, {{5, 1, 0}, from_rotation_vector(y_axis), {2, 3, 0.5F}}, {.scale = {1, 1, -2}}, {.scale = {-1, 1, -1}}};
  for (const Transform& first : places) {
    Yard yard;
    const NodeId parent = must(yard.scene.create_node({first}));
    const Instance blocks = must(yard.scene.create_instance(
        {.prefab = two_blocks(), .root = {.parent = parent}, .collider = {.user_value = 7}}));
    expect_blocks_at(yard, blocks);
    for (const Transform& next : places) {
      must(yard.scene.set_local_transform(parent, next));
      yard.run(frame_time);
      expect_blocks_at(yard, blocks);
    }
    must(yard.scene.destroy_instance(blocks.id));
    EXPECT_EQ(yard.scene.world().counts().bodies, 0);
  }
}

TEST(SceneSolid, IsOutOfTheWorldWhileTheRootHangsFromABodyOrHasNoSize) {
  Yard yard;
  const Instance blocks = must(yard.scene.create_instance({two_blocks(), {{.scale = {}}}}));
  const auto is_there = [&] {
    yard.run(frame_time);
    return yard.look_down({2, 5, 0}).has_value();
  };
  EXPECT_FALSE(is_there());
  must(yard.scene.set_local_transform(blocks.root, {}));
  EXPECT_TRUE(is_there());
  must(yard.scene.follow_body(blocks.root, must(yard.scene.world().create_body(static_body))));
  EXPECT_FALSE(is_there());
  must(yard.scene.set_parent(blocks.root, {}));
  EXPECT_TRUE(is_there());

  must(yard.scene.world().destroy_body(blocks.body));
  must(yard.scene.set_local_transform(blocks.root, {.scale = {1, 2, 1}}));
  EXPECT_FALSE(is_there());
  must(yard.scene.destroy_instance(blocks.id));
}

TEST(SceneSolid, IsNotMadeUnaskedOrFromABadDefinition) {
  Yard yard;
  const BodyId crate = must(yard.scene.world().create_body({}));
  EXPECT_FALSE(must(yard.scene.create_instance({two_blocks(), {.body = crate}})).body);
  EXPECT_FALSE(must(yard.scene.create_instance({.prefab = two_blocks(), .is_solid = false})).body);
  EXPECT_FALSE(must(yard.scene.create_instance({solid_prefab({})})).body);
  const std::uint64_t hash = yard.scene.state_hash();
  EXPECT_TRUE(fails_with(yard.scene.create_instance({.prefab = two_blocks(), .collider = {.friction = -1}}),
                         ErrorCode::invalid_argument, "friction"));
  EXPECT_EQ(yard.scene.state_hash(), hash);
}

TEST(SceneSolid, LetsWhatRestsOnItSleep) {
  Yard yard;
  must(yard.scene.create_instance({stairs_prefab(), {{.rotation = from_rotation_vector(y_axis), .scale = {2, 2, 2}}}}));
  const BodyId box = add(yard.scene.world(), {.position = y_axis});
  yard.run(2);
  EXPECT_TRUE(must(yard.scene.world().is_asleep(box)));
  EXPECT_NEAR(position(yard.scene.world(), box).y, 0.5, 0.01);
}

}  // namespace
}  // namespace sinew::test
