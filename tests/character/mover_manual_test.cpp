// The code in docs/mover.md and docs/spring_bones.md.
#include "scene_walker.hpp"

namespace {

sinew::Result<sinew::Vec3> walk_for_a_second(sinew::World& world) {
  auto mover = sinew::Mover::create(world, {.position = {0, 0, 0}});
  if (!mover) return mover.error();
  if (auto set = mover->set_input({.velocity = {3, 0, 0}, .heading = sinew::pi / 2}); !set) return set.error();
  for (int frame = 0; frame < 60; ++frame) {
    if (auto stepped = sinew::step_with_movers(world, {&*mover, 1}, 1.0F / 60); !stepped) return stepped.error();
  }
  return mover->position();
}

sinew::Result<void> let_clips_drive(sinew::Scene& scene, const sinew::Instance& hero, int root_joint) {
  if (auto mover = scene.create_mover(hero.id); !mover) return mover.error();
  if (auto feet = scene.create_foot_placement(hero.id); !feet) return feet.error();
  if (auto set = hero.player->set_root_motion({.joint = root_joint, .yaw = true}); !set) return set;
  return hero.player->play("stride");
}

sinew::Result<void> let_dangle(sinew::Scene& scene, sinew::InstanceId hero, const std::string& first_joint) {
  const auto springs = scene.create_spring_bones(hero, {.chains = {{.root = first_joint, .stiffness = 5, .drag = 2}}});
  if (!springs) return springs.error();
  return (*springs)->set_wind({0, 0, -4});
}

TEST(MoverManual, TheMoverWalks) {
  using namespace sinew::test;
  sinew::World world = grounded_world();
  EXPECT_TRUE(near(must(walk_for_a_second(world)), {2.875F, 0, 0}, 0.01F));
}

TEST(MoverManual, TheHeroClimbsWithAnArmInTheWind) {
  using namespace sinew::test;
  Yard yard;
  must(yard.scene.create_instance({stairs_prefab()}));
  const sinew::Instance hero = must(yard.scene.create_instance({walker_prefab()}));
  must(let_clips_drive(yard.scene, hero, *hero.prefab->skeleton->find_joint("root")));
  must(let_dangle(yard.scene, hero.id, "left_upper_arm"));
  yard.run(5);
  EXPECT_TRUE(near(yard.where(hero.root), {0, 1.8F, 7.5F}, 0.05F));
  EXPECT_LT(yard.where(hero, "left_hand").z, 7.3);
}

}  // namespace
