// The code in docs/ragdolls.md.
#include "ragdoll_stage.hpp"

namespace {

sinew::Result<void> shoot(sinew::Scene& scene, const sinew::Ray& ray, bool is_fatal) {
  const auto hit = scene.world().queries().cast_ray(ray);
  if (!hit) return hit.error();
  const auto victim = *hit ? scene.find_ragdoll_part((*hit)->body) : std::nullopt;
  if (!victim) return {};
  if (is_fatal) {
    if (auto fell = victim->ragdoll->set_mode(sinew::RagdollMode::limp); !fell) return fell;
  }
  return victim->ragdoll->hit(
      {.part = victim->part, .impulse = normalize(ray.displacement) * 40, .point = (*hit)->point});
}

sinew::Result<void> rise_once_still(sinew::Scene& scene, sinew::InstanceId hero) {
  const auto ragdoll = scene.ragdoll(hero);
  if (!ragdoll) return ragdoll.error();
  if (*(*ragdoll)->mode() != sinew::RagdollMode::limp || (*ragdoll)->speed() > 0.2F) return {};
  return scene.get_up(hero, {.face_up_clip = "idle", .face_down_clip = "walk", .play = {}});
}

TEST(RagdollManual, AShotCharacterReelsOrFallsAndGetsUp) {
  using namespace sinew::test;
  for (const bool is_fatal : {false, true}) {
    Stage stage(mannequin_actor(), {.clip = "idle"});
    stage.tick();
    must(shoot(stage.scene, {{0, 1.3F, 5}, {0, 0, -10}}, is_fatal));
    float lowest = stage.body(0).position.y;
    for (int tick = 0; tick < 300; ++tick) {
      stage.tick();
      must(rise_once_still(stage.scene, stage.hero.id));
      lowest = std::min(lowest, stage.body(0).position.y);
    }
    EXPECT_EQ(lowest < 0.3F, is_fatal);
    EXPECT_GT(stage.body(0).position.y, 0.8F);
  }
}

}  // namespace
