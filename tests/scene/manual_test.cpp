// The code in docs/scene.md, and that for scenes in docs/snapshots.md.
#include "arm_prefab.hpp"
#include "stage.hpp"

namespace {

sinew::Result<void> add_walker(sinew::Scene& scene, const std::shared_ptr<const sinew::Prefab>& model,
                               const sinew::Prefab& motions) {
  const auto body = scene.world().create_body(
      {.type = sinew::BodyType::kinematic, .linear_velocity = {0, 0, 1.4F}},
      {.shape = sinew::Capsule{.radius = 0.3F, .half_height = 0.6F}, .offset = {.position = {0, 0.9F, 0}}});
  if (!body) return body.error();
  const auto walker = scene.create_instance({.prefab = model, .root = {.body = *body}});
  if (!walker) return walker.error();
  if (auto replaced = scene.replace_clips(walker->id, motions); !replaced) return replaced;
  return walker->player->play("walk");
}

TEST(Manual, TheWalkerWalks) {
  using namespace sinew::test;
  const auto model = make_arm();
  const sinew::Prefab motions{.clips = {make_swing(model->skeleton, "walk", 1)}};
  sinew::Scene scene = must(sinew::Scene::create());
  must(add_walker(scene, model, motions));
  run_ticks(scene, 31);
  EXPECT_TRUE(near(translation_of(scene.draw_items()[sleeve_part].world), {0, 0, 0.7F}, 1e-4F));
  EXPECT_NEAR(scene.draw_items()[sleeve_part].morph_weights[0], 0.5F, 1e-3F);
}

sinew::Result<void> load_game(sinew::Scene& scene, std::span<const std::byte> file) {
  const auto snapshot = sinew::Snapshot::from_bytes(file);
  if (!snapshot) return snapshot.error();
  return scene.restore(*snapshot);
}

TEST(Manual, ASavedGameGoesOn) {
  using namespace sinew::test;
  Stage yesterday, today;
  yesterday.add_walker();
  yesterday.play(10);
  must(load_game(today.scene, saved(yesterday.scene).bytes()));
  EXPECT_EQ(today.play(10), yesterday.play(10));
}

}  // namespace
