#include "arm_prefab.hpp"

namespace sinew::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct Instances : testing::Test {
  Scene scene = must(Scene::create());
  std::shared_ptr<Prefab> prefab = make_arm();
  Instance arm = must(scene.create_instance({.prefab = prefab}));
};

TEST_F(Instances, OneWithoutClipsStillGetsAControllerThatTakesOthers) {
  const auto bare = make_arm("bare.glb");
  bare->clips.clear();
  bare->clip_set = must(ClipSet::create(bare->skeleton, {}));
  const Instance instance = must(scene.create_instance({.prefab = bare}));
  EXPECT_FALSE(instance.player->play("swing"));

  must(scene.replace_clips(instance.id, *prefab));
  must(instance.player->play("swing", {.time = 1, .mode = PlayMode::hold}));
  must(scene.step(0));
  EXPECT_TRUE(near(position_of(scene, instance.nodes[wrist]), {0, 2, 0}, 1e-3F));
  EXPECT_TRUE(near(position_of(scene, arm.nodes[wrist]), {2, 0, 0}, 0));
}

TEST_F(Instances, AThousandShareThePrefabAndOneBindingOfNewClips) {
  const long users = prefab.use_count();
  const auto other = make_arm("other.ani.glb", -pi / 2);
  must(scene.replace_clips(arm.id, *other));
  EXPECT_NE(arm.player->clips(), prefab->clip_set);

  for (int count = 1; count < 1000; ++count) {
    const Instance instance = must(scene.create_instance({.prefab = prefab}));
    ASSERT_EQ(instance.player->clips(), prefab->clip_set);
    must(scene.replace_clips(instance.id, *other));
    ASSERT_EQ(instance.player->clips(), arm.player->clips());
  }
  EXPECT_EQ(prefab.use_count(), users);
  ASSERT_EQ(scene.draw_items().size(), 4000U);
  EXPECT_EQ(scene.draw_items().back().mesh, prefab->parts.back().mesh.get());
}

TEST_F(Instances, ReplacedClipsPlayOnAndOutliveTheirPrefab) {
  must(arm.player->play("swing", {.mode = PlayMode::hold}));
  run_ticks(scene, 30);
  must(scene.replace_clips(arm.id, *make_arm("other.ani.glb", -pi / 2)));
  run_ticks(scene, 30);
  EXPECT_TRUE(near(position_of(scene, arm.nodes[wrist]), {0, -2, 0}, 1e-3F));
}

TEST_F(Instances, AFailedReplacementLeavesTheOldClipsPlaying) {
  must(arm.player->play("swing", {.mode = PlayMode::hold}));
  run_ticks(scene, 30);
  const std::uint64_t hash = scene.state_hash();

  const auto stranger = make_arm("fox.glb", 1, "fox_");
  EXPECT_TRUE(fails_with(scene.replace_clips(arm.id, *stranger), ErrorCode::mismatch, "fox.glb"));
  stranger->clips.clear();
  EXPECT_TRUE(
      fails_with(scene.replace_clips(arm.id, *stranger), ErrorCode::not_found, "fox.glb: the file has no clips"));

  EXPECT_EQ(scene.state_hash(), hash);
  run_ticks(scene, 30);
  EXPECT_TRUE(near(position_of(scene, arm.nodes[wrist]), {0, 2, 0}, 1e-3F));
}

TEST_F(Instances, FurtherControllersAttachToTheSkin) {
  const auto layer = std::make_shared<ClipPlayer>(prefab->clip_set);
  must(layer->play("swing", {.time = 1, .mode = PlayMode::hold}));
  Skin* skin = must(scene.skin(arm.skin));
  for (int count = 0; count < 40; ++count) must(scene.create_instance({.prefab = prefab}));
  must(skin->attach(layer, {.order = 1}));
  run_ticks(scene, 1);
  EXPECT_TRUE(near(position_of(scene, arm.nodes[elbow]), y_axis, 1e-3F));
}

TEST_F(Instances, DestroyingOneMakesItsIdsStaleAndFreesThePrefab) {
  must(arm.player->play("swing"));
  const NodeId node = arm.nodes[sword];
  must(scene.destroy_instance(arm.id));
  EXPECT_EQ(prefab.use_count(), 1);
  EXPECT_THAT(scene.draw_items(), IsEmpty());

  const Instance successor = must(scene.create_instance({.prefab = prefab}));
  ASSERT_EQ(successor.id.index, arm.id.index);
  run_ticks(scene, 2);
  EXPECT_EQ(arm.player->time(), 0);
  EXPECT_FALSE(scene.contains(arm.id) || scene.contains(arm.skin) || scene.contains(arm.root) || scene.contains(node));

  const auto stale = [](const auto& result) { return fails_with(result, ErrorCode::stale_id, "was destroyed"); };
  EXPECT_TRUE(stale(scene.destroy_instance(arm.id)));
  EXPECT_TRUE(stale(scene.instance(arm.id)));
  EXPECT_TRUE(stale(scene.instance({})));
  EXPECT_TRUE(stale(scene.replace_clips(arm.id, *prefab)));
  EXPECT_TRUE(stale(scene.skin(arm.skin)));
  EXPECT_TRUE(stale(scene.find_tagged(arm.id, "prop")));
  EXPECT_TRUE(stale(scene.find_node(arm.id, "prop")));
  EXPECT_TRUE(stale(scene.add_tag(arm.id, "mine", successor.root)));
  EXPECT_TRUE(stale(scene.add_tag(successor.id, "mine", node)));
  EXPECT_TRUE(stale(scene.remove_tag(arm.id, "mine", successor.root)));
  EXPECT_TRUE(stale(scene.create_instance({.prefab = prefab, .root = {.parent = node}})));
  EXPECT_TRUE(stale(scene.create_node({.body = {3, 1}})));
  EXPECT_TRUE(stale(scene.destroy_node(node)));
  EXPECT_TRUE(stale(scene.set_local_transform(node, {})));
  EXPECT_TRUE(stale(scene.set_parent(node, {})));
  EXPECT_TRUE(stale(scene.set_parent(successor.root, node)));
  EXPECT_TRUE(stale(scene.follow_body(successor.root, {})));
  EXPECT_TRUE(stale(scene.parent(node)));
  EXPECT_TRUE(stale(scene.local_transform(node)));
  EXPECT_TRUE(stale(scene.world_matrix(node)));
  EXPECT_TRUE(stale(scene.displayed_matrix(node)));
}

TEST_F(Instances, ABadPrefabIsRefused) {
  const std::uint64_t hash = scene.state_hash();
  EXPECT_TRUE(fails_with(scene.create_instance({}), ErrorCode::invalid_argument, "needs a prefab"));
  const auto broken = make_arm();
  broken->parts[0].material = 7;
  EXPECT_FALSE(scene.create_instance({.prefab = broken}));
  EXPECT_EQ(scene.state_hash(), hash);
}

TEST_F(Instances, TagsComeFromNamesAndThePrefabAndNameTheDefaultController) {
  EXPECT_EQ(must(scene.find_node(arm.id, "elbow")), arm.nodes[elbow]);
  EXPECT_THAT(must(scene.find_tagged(arm.id, "sword")).nodes, ElementsAre(arm.nodes[sword]));
  EXPECT_THAT(must(scene.find_tagged(arm.id, "prop")).nodes, ElementsAre(arm.nodes[sword], arm.nodes[stand]));
  EXPECT_THAT(must(scene.find_tagged(arm.id, "prop")).controllers, IsEmpty());
  EXPECT_THAT(must(scene.find_tagged(arm.id, "animation")).controllers, ElementsAre(arm.player));
  EXPECT_THAT(must(scene.find_tagged(arm.id, "")).nodes, IsEmpty());
  EXPECT_TRUE(fails_with(scene.find_node(arm.id, "tail"), ErrorCode::not_found, "arm.glb: no node is named"));
}

TEST_F(Instances, AJointAnswersToItsNameInTheSkeletonThoughItsNodeHasAnother) {
  const auto unnamed = make_arm("unnamed.glb", 1, "left_");
  unnamed->nodes[elbow].name.clear();
  const Instance other = must(scene.create_instance({.prefab = unnamed}));
  EXPECT_THAT(must(scene.find_tagged(other.id, "left_elbow")).nodes, ElementsAre(other.nodes[elbow]));
  EXPECT_THAT(must(scene.find_tagged(arm.id, "elbow")).nodes, ElementsAre(arm.nodes[elbow]));
}

TEST_F(Instances, AddedTagsBelongToOneInstanceAndGoWithTheirNode) {
  const Instance other = must(scene.create_instance({.prefab = prefab}));
  const NodeId lamp = must(scene.create_node());
  for (const NodeId node : {lamp, arm.root, lamp, arm.nodes[sword]}) must(scene.add_tag(arm.id, "sword", node));
  EXPECT_THAT(must(scene.find_tagged(arm.id, "sword")).nodes, ElementsAre(arm.nodes[sword], lamp, arm.root));
  EXPECT_THAT(must(scene.find_tagged(other.id, "sword")).nodes, ElementsAre(other.nodes[sword]));

  must(scene.destroy_node(lamp));
  must(scene.remove_tag(arm.id, "sword", arm.root));
  EXPECT_THAT(must(scene.find_tagged(arm.id, "sword")).nodes, ElementsAre(arm.nodes[sword]));
  EXPECT_TRUE(fails_with(scene.remove_tag(arm.id, "sword", arm.root), ErrorCode::not_found, "was not added"));
  EXPECT_TRUE(fails_with(scene.add_tag(arm.id, "", arm.root), ErrorCode::invalid_argument, "empty"));
}

}  // namespace
}  // namespace sinew::test
