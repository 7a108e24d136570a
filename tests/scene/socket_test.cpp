#include <random>

#include "arm_prefab.hpp"

namespace sinew::test {
namespace {

Mat3x4 socket_of(const Mat3x4& matrix, Inheritance inherits) {
  const Transform parts = to_transform(matrix);
  if (inherits == Inheritance::all) return matrix;
  return to_mat3x4(Transform{parts.translation, inherits == Inheritance::position ? Quat{} : parts.rotation});
}

TEST(Socket, TakesAJointsPositionItsRotationTooOrAll) {
  Scene scene = must(Scene::create());
  const auto prefab = make_arm();
  const Instance giant = must(scene.create_instance({prefab, {.local = {.scale = {100, 100, 100}}}}));
  must(giant.player->play("swing", {.time = 1, .speed = 0, .mode = PlayMode::hold}));
  const Instance prop = must(scene.create_instance({prefab, {.local = {x_axis}}}));
  run_ticks(scene, 2);
  const Vec3 joint = position_of(scene, giant.nodes[elbow]);
  for (const auto& [inherits, offset] : {std::pair{Inheritance::all, y_axis * 100},
                                         {Inheritance::position_and_rotation, y_axis},
                                         {Inheritance::position, x_axis}}) {
    must(scene.set_parent(prop.root, giant.nodes[elbow], inherits));
    EXPECT_TRUE(near(position_of(scene, prop.root) - joint, offset, 1e-3F * length(offset)));
    EXPECT_TRUE(near(scene.draw_items()[4 + sleeve_part].world, must(scene.world_matrix(prop.root)), 1e-3F));
  }
  const Mat3x4 before = must(scene.world_matrix(prop.root));
  must(scene.destroy_instance(giant.id));
  EXPECT_TRUE(near(must(scene.world_matrix(prop.root)), before, 1e-4F));
}

TEST(Socket, AnyNestingAgreesWithThePlainRule) {
  std::mt19937 engine(1);
  const auto number = [&] { return static_cast<float>(engine() % 1000) / 1000 - 0.5F; };
  const auto vector = [&] { return Vec3{number(), number(), number()}; };
  const auto prefab = make_arm();
  for (int round = 0; round < 60; ++round) {
    Scene scene = must(Scene::create());
    const RigidTransform place{vector(), from_rotation_vector(vector() * 5)};
    NodeDef def{.body = must(scene.world().create_body({.position = place.position, .rotation = place.rotation}))};
    Mat3x4 expected = to_mat3x4(place);
    for (int depth = 0; depth < 6; ++depth) {
      def.local = {vector(), from_rotation_vector(vector() * 5), Vec3{1, 1, 1} + vector()};
      def.inherits = static_cast<Inheritance>(engine() % 3);
      expected = socket_of(expected, def.inherits) * to_mat3x4(def.local);
      const NodeId node = must(scene.create_instance({prefab, def})).root;
      ASSERT_TRUE(near(must(scene.world_matrix(node)), expected, 1e-4F)) << round;
      ASSERT_TRUE(near(must(scene.displayed_matrix(node)), expected, 1e-4F));
      ASSERT_TRUE(near(scene.draw_items()[4 * depth + sleeve_part].world, expected, 1e-4F));
      def = {.parent = node};
    }
  }
}

TEST(Socket, TheKindIsStateAndAnUnknownOneIsRefused) {
  Scene scene = must(Scene::create());
  const NodeId parent = must(scene.create_node()), child = must(scene.create_node({.parent = parent}));
  const std::uint64_t before = scene.state_hash();
  EXPECT_TRUE(fails_with(scene.set_parent(child, parent, Inheritance{3}), ErrorCode::invalid_argument, "inheritance"));
  EXPECT_EQ(scene.state_hash(), before);
  must(scene.set_parent(child, parent, Inheritance::position));
  EXPECT_NE(scene.state_hash(), before);
}

}  // namespace
}  // namespace sinew::test
