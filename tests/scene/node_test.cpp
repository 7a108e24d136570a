#include <limits>
#include <random>

#include "arm_prefab.hpp"

namespace sinew::test {
namespace {

struct Nodes : testing::Test {
  Scene scene = must(Scene::create({.world = {.gravity = {}}}));
  std::shared_ptr<Prefab> prefab = make_arm();
  Instance arm = must(scene.create_instance({.prefab = prefab, .root = {.local = {.translation = {0, 0, 10}}}}));

  Vec3 drawn_at(int item) { return translation_of(scene.draw_items()[item].world); }
};

TEST_F(Nodes, JointsAndWhatTheyCarryFollowThePose) {
  must(scene.set_local_transform(arm.root, {.translation = {0, 0, 10}, .scale = {2, 2, 2}}));
  must(arm.player->play("swing", {.time = 1, .mode = PlayMode::hold}));
  must(scene.step(0));
  EXPECT_TRUE(near(position_of(scene, arm.nodes[elbow]), {0, 2, 10}, 2e-3F));
  EXPECT_TRUE(near(position_of(scene, arm.nodes[sword]), {0, 5, 10}, 2e-3F));
  EXPECT_TRUE(near(drawn_at(sword_part), {0, 5, 10}, 2e-3F));
  EXPECT_TRUE(near(drawn_at(stand_part), {0, -2, 10}, 0));
  EXPECT_TRUE(
      near(must(scene.local_transform(arm.nodes[shoulder])).rotation, to_quat(AxisAngle{z_axis, pi / 2}), 1e-3F));
}

TEST_F(Nodes, DrawItemsCarryMaterialsSharedMatricesAndMorphWeights) {
  must(arm.player->play("swing", {.time = 0.25F, .speed = 0}));
  must(scene.step(0));
  const std::span<const DrawItem> items = scene.draw_items();
  ASSERT_EQ(items.size(), 4U);
  EXPECT_EQ(items[sword_part].material->name, "steel");
  EXPECT_EQ(items[sword_part].node, arm.nodes[sword]);
  EXPECT_EQ(items[sword_part].instance, arm.id);
  EXPECT_TRUE(items[sword_part].skin_matrices.empty() && items[cuff_part].morph_weights.empty());
  EXPECT_THAT(items[sleeve_part].morph_weights, testing::Pointwise(testing::FloatNear(1e-3F), {0.25F}));
  ASSERT_EQ(items[sleeve_part].skin_matrices.size(), 3U);
  EXPECT_EQ(items[sleeve_part].skin_matrices.data(), items[cuff_part].skin_matrices.data());
  EXPECT_TRUE(near(items[sleeve_part].world * items[sleeve_part].skin_matrices[wrist],
                   must(scene.world_matrix(arm.nodes[wrist])), 1e-5F));
}

TEST_F(Nodes, ReparentingASkinnedMeshChangesNothingAboutIt) {
  const Instance other = must(scene.create_instance({.prefab = prefab}));
  must(scene.step(0));
  const DrawItem before = scene.draw_items()[sleeve_part];
  must(scene.set_parent(arm.nodes[sleeve], other.nodes[wrist]));
  EXPECT_EQ(must(scene.parent(arm.nodes[sleeve])), other.nodes[wrist]);

  must(arm.player->play("swing", {.time = 1, .mode = PlayMode::hold}));
  run_ticks(scene, 2);
  const DrawItem after = scene.draw_items()[sleeve_part];
  EXPECT_EQ(after.world, before.world);
  EXPECT_EQ(after.skin_matrices.data(), before.skin_matrices.data());
  EXPECT_TRUE(near(translation_of(after.skin_matrices[wrist]), {0, 2, 0}, 1e-3F));
}

TEST_F(Nodes, ASwordChangesHandsAndStaysWhenTheHolderGoes) {
  const Instance thief = must(scene.create_instance({.prefab = prefab}));
  must(thief.player->play("swing", {.time = 1, .mode = PlayMode::hold}));
  must(scene.step(0));
  must(scene.set_parent(arm.nodes[sword], thief.nodes[elbow]));
  EXPECT_TRUE(near(drawn_at(sword_part), {0, 1.5F, 0}, 1e-3F));

  const Mat3x4 held = must(scene.world_matrix(arm.nodes[sword]));
  must(scene.destroy_instance(thief.id));
  EXPECT_FALSE(must(scene.parent(arm.nodes[sword])));
  EXPECT_TRUE(near(scene.draw_items()[sword_part].world, held, 1e-5F));
}

TEST_F(Nodes, ANodeFollowsABodyUntilThatIsDestroyed) {
  const BodyId body = must(scene.world().create_body(
      {.position = y_axis, .rotation = to_quat(AxisAngle{z_axis, pi}), .linear_velocity = {6, 0, 0}}));
  must(scene.set_local_transform(arm.root, {.translation = x_axis}));
  must(scene.follow_body(arm.root, body));
  EXPECT_TRUE(near(drawn_at(sleeve_part), {-1, 1, 0}, 1e-5F));
  run_ticks(scene, 30);
  EXPECT_TRUE(near(position_of(scene, arm.nodes[wrist]), {0, 1, 0}, 1e-4F));

  must(scene.world().destroy_body(body));
  must(scene.world().create_body({.position = {9, 9, 9}}));
  run_ticks(scene, 2);
  EXPECT_TRUE(near(position_of(scene, arm.root), {2, 1, 0}, 1e-4F));
  EXPECT_TRUE(near(drawn_at(sleeve_part), {2, 1, 0}, 1e-4F));
}

TEST_F(Nodes, CyclesJointsAndNanAreRefusedAndChangeNothing) {
  const NodeId lamp = must(scene.create_node({.parent = arm.nodes[sword]}));
  const BodyId body = must(scene.world().create_body({}));
  const std::uint64_t hash = scene.state_hash();
  const auto refused = [](const auto& result, const char* words) {
    return fails_with(result, ErrorCode::invalid_argument, words);
  };

  EXPECT_TRUE(refused(scene.set_parent(arm.root, lamp), "cycle"));
  EXPECT_TRUE(refused(scene.set_parent(lamp, lamp), "cycle"));
  EXPECT_TRUE(refused(scene.set_parent(arm.nodes[elbow], {}), "joint \"elbow\""));
  EXPECT_TRUE(refused(scene.follow_body(arm.nodes[elbow], body), "joint \"elbow\""));
  EXPECT_TRUE(refused(scene.set_local_transform(arm.nodes[elbow], {}), "joint \"elbow\""));
  EXPECT_TRUE(refused(scene.destroy_node(arm.root), "part of an instance"));
  EXPECT_TRUE(refused(scene.create_node({.parent = lamp, .body = body}), "not from both"));
  for (const float bad : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
    EXPECT_TRUE(refused(scene.set_local_transform(lamp, {.translation = {0, bad, 0}}), "finite"));
    EXPECT_TRUE(refused(scene.create_node({.local = {.rotation = {bad, 0, 0, 1}}}), "finite"));
    EXPECT_TRUE(refused(scene.create_instance({prefab, {.local = {.scale = {1, 1, bad}}}}), "finite"));
  }
  EXPECT_TRUE(refused(scene.set_local_transform(lamp, {.rotation = {0, 0, 0, 0}}), "rotation"));
  EXPECT_EQ(scene.state_hash(), hash);

  must(scene.set_local_transform(lamp, {.rotation = {0, 0, 3, 0}}));
  EXPECT_TRUE(near(must(scene.local_transform(lamp)).rotation, {0, 0, 1, 0}, 1e-6F));
  EXPECT_NE(scene.state_hash(), hash);
}

TEST_F(Nodes, AVeryDeepChainNeedsNoStack) {
  NodeId tip;
  for (int depth = 0; depth < 100'000; ++depth) tip = must(scene.create_node({{.translation = y_axis}, tip}));
  must(scene.set_parent(arm.root, tip));
  EXPECT_TRUE(near(drawn_at(sleeve_part), {0, 100'000, 10}, 0));
}

TEST_F(Nodes, WhatIsDrawnAgreesWithTheTreeThroughRandomEdits) {
  std::mt19937 random(5);
  std::vector<InstanceId> instances;
  std::vector<NodeId> nodes{arm.root};
  const auto any_node = [&] { return nodes[random() % nodes.size()]; };
  int compared = 0;

  for (int edit = 0; edit < 600; ++edit) {
    const unsigned choice = random() % 10;
    if (choice < 2) {
      const Instance instance = must(scene.create_instance({prefab, {{.translation = y_axis}, any_node()}}));
      must(instance.player->play(0));
      instances.push_back(instance.id);
      nodes.push_back(instance.root);
      nodes.insert(nodes.end(), instance.nodes.begin(), instance.nodes.end());
    } else if (choice == 2) {
      nodes.push_back(must(scene.create_node({.body = must(scene.world().create_body({.angular_velocity = y_axis}))})));
    } else if (choice == 3 && !instances.empty()) {
      static_cast<void>(scene.destroy_instance(instances[random() % instances.size()]));
    } else if (choice == 4) {
      static_cast<void>(scene.destroy_node(any_node()));
    } else {
      const NodeId child = any_node();
      static_cast<void>(scene.set_parent(child, any_node()));
    }
    std::erase_if(nodes, [&](NodeId node) { return !scene.contains(node); });
    if (edit % 3 == 0) must(scene.step(0.7F * tick));

    for (const DrawItem& item : scene.draw_items()) {
      const NodeId node = item.skin_matrices.empty() ? item.node : must(scene.instance(item.instance)).root;
      ASSERT_TRUE(near(item.world, must(scene.displayed_matrix(node)), 1e-4F)) << "after edit " << edit;
      ++compared;
    }
  }
  EXPECT_GT(compared, 10'000);
}

}  // namespace
}  // namespace sinew::test
