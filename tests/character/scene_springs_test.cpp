// Spring bones on real models in a scene.
#include <gtest/gtest.h>

#include "scene_walker.hpp"
#include "sinew/collision/shape_queries.hpp"
#include "support/shared_files.hpp"

namespace sinew::test {
namespace {

/// How far a point is outside the shapes of a ragdoll's first parts.
float gap_to_parts(const World& world, std::span<const BodyId> parts, Vec3 point) {
  const QueryFilter filter{.accept = [&](const ShapeRef& shape) { return std::ranges::count(parts, shape.body) > 0; }};
  return must(world.queries().closest_point(point, 100, filter))->distance;
}

/// How near a dangling arm comes to the trunk of one who runs, turns, and is felled by a shove to the left.
float nearest_approach_of_arm(bool collides, float shove) {
  Yard yard;
  put(yard.scene.world(), Plane{});
  const Instance hero = yard.spawn({{100, 0, 0}}, "run");
  Mover& mover = *must(yard.scene.create_mover(hero.id));
  const std::shared_ptr<Ragdoll> ragdoll = must(yard.scene.create_ragdoll(hero.id));
  const std::vector<BodyId> trunk{ragdoll->bodies()[0], ragdoll->bodies()[must(ragdoll->find_part("upper_chest"))],
                                  ragdoll->bodies()[must(ragdoll->find_part("left_upper_leg"))]};
  must(yard.scene.create_spring_bones(
      hero.id, {.chains = {{.root = "left_upper_arm", .stiffness = 1, .radius = 0.04F, .collides = collides}}}));
  float least = 1;
  for (int leg = 0; leg < 6; ++leg) {
    must(mover.set_input({.velocity = {leg % 2 == 0 ? 3.0F : -3.0F, 0, 2}, .heading = leg * 0.5F}));
    if (leg == 5) {
      must(ragdoll->set_mode(RagdollMode::limp));
      const Vec3 leftward = yard.where(hero, "left_upper_arm") - yard.where(hero, "right_upper_arm");
      must(yard.scene.world().apply_impulse(trunk[1], normalize(leftward) * shove));
    }
    yard.run(0.8F, [&] {
      for (const char* joint : {"left_lower_arm", "left_hand"}) {
        least = min(least, gap_to_parts(yard.scene.world(), trunk, yard.where(hero, joint)));
      }
    });
  }
  return least;
}

TEST(SceneSprings, KeepADanglingArmOutOfTheBodyAsItRunsTurnsAndFalls) {
  float least = 1;  // Not every fall brings the arm to the trunk.
  for (const float shove : {-100.0F, -50.0F, 0.0F, 50.0F, 100.0F})
    least = min(least, nearest_approach_of_arm(true, shove));
  EXPECT_GT(least, 0.02F);
  EXPECT_LT(least, 0.045F);
  EXPECT_LT(nearest_approach_of_arm(false, 0), -0.03F);
}

TEST(SceneSprings, AreToldWhereTheyAreAndTheWorldsGravityHoweverTheyWereAttached) {
  Yard yard({.world = {.gravity = {0, 0, 3}}});
  const Instance hero = yard.spawn({{7, 0, 0}, from_rotation_vector({1, 2, 0})});
  hero.player->stop();
  const auto springs = must(SpringBones::create({hero.prefab->skeleton, {{.root = "left_lower_arm", .stiffness = 0}}}));
  must(must(yard.scene.skin(hero.skin))->attach(springs));
  yard.run(10);
  EXPECT_TRUE(near(normalize(yard.where(hero, "left_hand") - yard.where(hero, "left_lower_arm")), z_axis, 0.01F));
  EXPECT_TRUE(springs->is_idle());

  const Instance level = must(yard.scene.create_instance({stairs_prefab()}));
  EXPECT_TRUE(fails_with(yard.scene.create_spring_bones(level.id, {.chains = {{"flag"}}}), ErrorCode::invalid_argument,
                         "no body"));
  EXPECT_TRUE(
      fails_with(yard.scene.create_spring_bones(hero.id, {.chains = {{"tail"}}}), ErrorCode::not_found, "tail"));
}

TEST(SceneSprings, SwingTheFoxsTailOutOfATurn) {
  SINEW_SKIP_WITHOUT_SHARED();
  const auto fox = std::make_shared<const Prefab>(must(import_prefab(shared_file("corpus/characters/Fox.glb"))).prefab);
  Yard yard;
  put(yard.scene.world(), Plane{});
  const Instance hero = must(yard.scene.create_instance({fox, {{.scale = {0.01F, 0.01F, 0.01F}}}}));
  must(yard.scene.create_spring_bones(hero.id, {.chains = {{.root = "b_Tail01_012", .gravity_scale = 0}}}));
  Mover& mover = *must(yard.scene.create_mover(hero.id, {.height = 0.7F}));
  const auto tail = [&] {
    return transform_point(inverse(must(yard.scene.world_matrix(hero.root))), yard.where(hero, "b_Tail03_014"));
  };
  const Vec3 rest = tail();
  yard.run(0.5F);
  EXPECT_TRUE(near(tail(), rest, 0.1F));
  must(mover.set_input({.heading = 2}));
  yard.run(0.1F);
  EXPECT_GT(tail().x, rest.x + 5);
  yard.run(3);
  EXPECT_TRUE(near(tail(), rest, 0.1F));
}

}  // namespace
}  // namespace sinew::test
