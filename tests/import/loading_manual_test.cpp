// The code in docs/loading.md.
#include "sinew/anim/masks.hpp"
#include "sinew/import/compile.hpp"
#include "sinew/scene/scene.hpp"
#include "support/results.hpp"
#include "support/temporary_folder.hpp"

namespace {

sinew::Result<sinew::LoadId> run_from_the_waist_up(sinew::Scene& scene, const sinew::Instance& hero,
                                                   const std::filesystem::path& motions) {
  const auto upper_body = sinew::make_joint_mask(*hero.prefab->skeleton, {{"spine"}});
  if (!upper_body) return upper_body.error();
  return scene.play_once(hero.id, {.clip = {motions, "run"}, .joint_mask = *upper_body});
}

TEST(LoadingManual, TheMannequinPlaysAOneOffStraightFromItsSources) {
  using sinew::test::must;
  const sinew::test::TemporaryFolder scratch;
  const std::filesystem::path& cache = scratch.path();
  const std::filesystem::path assets = SINEW_SOURCE_DIR "/assets";
  sinew::SourceFileSystem sources(cache);
  const sinew::SceneDef def{.library = {.files = &sources, .clip_budget = 64 << 20}};

  sinew::Scene scene = must(sinew::Scene::create(def));
  const sinew::Instance hero = must(scene.create_instance({must(scene.library().prefab(assets / "mannequin.glb"))}));
  const sinew::LoadId run = must(run_from_the_waist_up(scene, hero, assets / "mannequin.ani.glb"));
  while (scene.one_off_state(run) == sinew::OneOffState::loading) {
    scene.library().work();
    must(scene.step(def.tick_length));
  }
  EXPECT_EQ(scene.one_off_state(run), sinew::OneOffState::playing);
  EXPECT_EQ(scene.library().usage().clip_count, 1U);
}

}  // namespace
