#include "demo/parade.hpp"

#include "pictures.hpp"
#include "support/math.hpp"
#include "support/shared_files.hpp"

namespace sinew::test {
namespace {

void run_for(Parade& parade, float seconds) {
  for (float done = 0; done < seconds; done += 0.1F) parade.step(0.1F);
}

TEST(Gait, TheMannequinIsMeasuredAtItsOwnGroundSpeeds) {
  const auto model = open_mannequin();
  const Gait walk = measure_gait(model, {});
  EXPECT_EQ(model->clips[walk.clip]->name(), "walk");
  EXPECT_NEAR(walk.speed, 1.4F, 0.01F);
  EXPECT_EQ(walk.fit.scale.y, 1);
  EXPECT_EQ(walk.playback, 1);
  EXPECT_TRUE(near(walk.fit.rotation, {}, 0));

  const Gait run = measure_gait(model, "run");
  EXPECT_NEAR(run.speed, 3.6F, 0.1F);
}

TEST(Gait, AModelOfAnotherScaleIsBroughtToPersonSize) {
  SINEW_SKIP_WITHOUT_SHARED();
  const Gait fox = measure_gait(open_model(shared_file("corpus/characters/Fox.glb")), {});
  EXPECT_TRUE(fox.fit.scale.y > 0.01F && fox.fit.scale.y < 0.025F) << fox.fit.scale.y;  // It is 155 units long.
}

TEST(Parade, TheStacksStandUntilTheCrowdKnocksThemOver) {
  const auto model = open_mannequin();
  Gait gait = measure_gait(model, {});
  Parade walking(model, gait, nullptr);
  run_for(walking, walking.best_moment());
  EXPECT_GT(walking.fallen_crates(), 20);

  gait.speed = 0;
  Parade standing(model, gait, nullptr);
  run_for(standing, walking.best_moment());
  EXPECT_EQ(standing.fallen_crates(), 0);
}

TEST(Parade, ItNeverRunsOutOfCratesOrLeavesTheOrigin) {
  const auto model = open_mannequin();
  Gait gait = measure_gait(model, {});
  gait.speed = 8;
  Parade parade(model, gait, nullptr);
  run_for(parade, 7);  // Past the last of the rows that it started with.

  const Shot shot = parade.shot({}, {});
  EXPECT_LT(shot.camera.target.z, 10);
  int stacked_ahead = 0;
  for (const DrawItem& item : shot.items) {
    const Vec3 place = translation_of(item.world);
    stacked_ahead += place.z > shot.camera.target.z && place.y > 1 && place.y < 4;
  }
  EXPECT_GT(stacked_ahead, 50);
}

}  // namespace
}  // namespace sinew::test
