#include "sinew/anim/blend_space.hpp"

#include <map>

#include "graph_clips.hpp"

namespace sinew::test::blend_spaces {
namespace {

std::shared_ptr<const ClipSet> gaits() {
  static const auto clips = gauge_clips({{"walk", 1, 1, 1.5F, {{"step", 0.5F}, {"planted", 0.25F, 0.5F}}},
                                         {"run", 0.5F, 2, 2, {{"step", 0.25F}, {"airborne", 0.125F, 0.25F}}, true},
                                         {"pose", 0, 3}});
  return clips;
}

std::shared_ptr<const BlendSpace> space_over(const std::vector<Vec2>& points) {
  BlendSpaceDef def;
  for (const Vec2 point : points) def.samples.push_back({"walk", point});
  return must(BlendSpace::create(gaits(), def));
}

std::vector<float> weights_at(const BlendSpace& space, Vec2 position) {
  std::vector<float> weights(space.clips().size());
  for (const auto [sample, weight] : space.shares_at(position)) weights[sample] += weight;
  return weights;
}

BlendSpaceDef walk_to_run() { return {{{"walk", {0}}, {"run", {1}}}, {.joint = 0}}; }

GaugeRig<BlendSpacePlayer> playing(const BlendSpaceDef& def, float position, const LayerDef& layer = {}) {
  GaugeRig rig(gaits()->skeleton(), must(BlendSpacePlayer::create(must(BlendSpace::create(gaits(), def)))), layer);
  must(rig.driver->set_position({position}));
  return rig;
}

TEST(BlendSpace, WeighsTheNeighboursOnALineInAnyOrder) {
  const auto space = space_over({{4}, {0}, {2}});
  EXPECT_THAT(weights_at(*space, {0.5F}), testing::ElementsAre(0, 0.75F, 0.25F));
  EXPECT_THAT(weights_at(*space, {3, 7}), testing::ElementsAre(0.5F, 0, 0.5F));
  EXPECT_THAT(weights_at(*space, {-1}), testing::ElementsAre(0, 1, 0));
  EXPECT_THAT(weights_at(*space, {3e38F}), testing::ElementsAre(1, 0, 0));
  EXPECT_THAT(weights_at(*space, {NAN}), testing::ElementsAre(1, 0, 0));
  EXPECT_THAT(weights_at(*space_over({{5, 5}}), {1, 2}), testing::ElementsAre(1));
}

TEST(BlendSpace, SkipsNoSampleOnALineThatRoundingHasBent) {
  const auto space = space_over({{0.1F, 0.3F}, {0.2F, 0.6F}, {0.3F, 0.9F}, {0.7F, 2.1F}});
  EXPECT_NEAR(weights_at(*space, {0.2F + 0.06F, 0.6F - 0.18F})[1], 1, 1e-5);
  EXPECT_NEAR(weights_at(*space, {0.2F - 0.06F, 0.6F + 0.18F})[1], 1, 1e-5);
}

std::vector<std::vector<Vec2>> layouts(Dice& dice) {
  std::vector<std::vector<Vec2>> all(2);
  for (int cell = 0; cell < 64; ++cell) all[0].push_back({45.0F * (cell % 8), 0.1F * static_cast<float>(cell >> 3)});
  all[1].push_back({});
  for (int spoke = 0; spoke < 16; ++spoke) {
    all[1].push_back(Vec2{cos(pi / 4 * spoke), sin(pi / 4 * spoke)} * (spoke < 8 ? 1.4F : 3.6F));
  }
  for (int count = 3; count < 40; ++count) {
    std::vector<Vec2>& points = all.emplace_back();
    while (std::ssize(points) < count) points.push_back({dice.between(-3, 3), dice.between(0, 500)});
  }
  return all;
}

TEST(BlendSpace, WeightsInAPlaneGiveBackThePosition) {
  Dice dice(1);
  for (const std::vector<Vec2>& points : layouts(dice)) {
    const auto space = space_over(points);
    const int count = static_cast<int>(points.size());
    const Vec2 first = points[0];
    Vec2 reach;
    for (const Vec2 point : points)
      reach = {max(reach.x, abs(point.x - first.x)), max(reach.y, abs(point.y - first.y))};
    for (int sample = 0; sample < count; ++sample) EXPECT_EQ(weights_at(*space, points[sample])[sample], 1);
    for (int trial = 0; trial < 100; ++trial) {
      const Vec2 between = lerp(points[dice.below(count)], points[dice.below(count)], dice.between(0, 1));
      const Vec2 position = lerp(between, points[dice.below(count)], dice.between(0, 1));
      Vec2 mean;
      float total = 0;
      for (const auto [sample, weight] : space->shares_at(position)) {
        ASSERT_GE(weight, 0);
        mean += points[sample] * weight;
        total += weight;
      }
      // The outline may be dented by the slivers that are left out, whose slope is under a hundredth.
      ASSERT_NEAR(total, 1, 1e-6);
      ASSERT_NEAR(mean.x, position.x, reach.x * 0.005F);
      ASSERT_NEAR(mean.y, position.y, reach.y * 0.005F);
    }
  }
}

TEST(BlendSpace, WeightsNeverJumpInsideOrOutside) {
  Dice dice(2);
  const auto space = space_over(layouts(dice)[1]);
  constexpr float least_height = 0.77F;  // Of a triangle between the two rings; a weight changes by 1 across it.
  for (int path = 0; path < 10; ++path) {
    const Vec2 from{dice.between(-6, 6), dice.between(-6, 6)}, to{dice.between(-6, 6), dice.between(-6, 6)};
    std::vector<float> before = weights_at(*space, from);
    for (int step = 1; step <= 500; ++step) {
      const std::vector<float> after = weights_at(*space, lerp(from, to, static_cast<float>(step) / 500));
      for (int sample = 0; sample < 17; ++sample)
        ASSERT_NEAR(after[sample], before[sample], length(to - from) / 500 / least_height);
      before = after;
    }
  }
}

TEST(BlendSpace, RefusesBadDefinitions) {
  const auto refuses = [](const BlendSpaceDef& def, const char* words, ErrorCode code = ErrorCode::invalid_argument) {
    return fails_with(BlendSpace::create(gaits(), def), code, words);
  };
  EXPECT_TRUE(refuses({}, "at least one sample"));
  EXPECT_TRUE(refuses({{{"walk"}, {"run"}}}, "samples 0 and 1 are both at (0, 0)"));
  EXPECT_TRUE(refuses({{{"walk"}, {"run", {NAN}}}}, "samples[1].position"));
  EXPECT_TRUE(refuses({{{.clip = "walk", .speed = 0}}}, "samples[0].speed"));
  EXPECT_TRUE(refuses({{{.clip = "walk", .phase = 1}}}, "samples[0].phase"));
  EXPECT_TRUE(refuses({{{"walk"}}, {.joint = 3}}, "root motion"));
  EXPECT_TRUE(refuses({{{"wlak"}}}, "\"walk\"", ErrorCode::not_found));
  EXPECT_TRUE(refuses({std::vector<BlendSampleDef>(65)}, "the limit is 64", ErrorCode::limit_exceeded));
  EXPECT_FALSE(BlendSpace::create(nullptr, walk_to_run()));
  EXPECT_FALSE(BlendSpacePlayer::create(nullptr));
}

TEST(BlendSpacePlayer, KeepsClipsInStepAndBlendsTheirStrides) {
  auto rig = playing(walk_to_run(), 0.5F);
  rig.step(0.075F, 3);
  EXPECT_NEAR(rig.driver->phase(), 0.3F, 1e-6);
  EXPECT_NEAR(rig.shown_phase(), 0.3F, 1e-5);
  EXPECT_NEAR(rig.level(), 1.5F, 1e-5);
  EXPECT_NEAR(rig.skin.pose().joint(0).translation.z, 0, 1e-5);
  rig.step(0.75F * 2.7F);
  EXPECT_NEAR(rig.travel, 3 * 1.75F, 1e-4);
  must(rig.driver->set_speed(-2));
  rig.step(0.075F, 15);
  EXPECT_NEAR(rig.travel, 0, 1e-4);
}

TEST(BlendSpacePlayer, AtASampleGivesThatClipToTheBit) {
  Dice dice(3);
  const auto skeleton = random_skeleton(dice, 20, 2);
  const std::shared_ptr<const Clip> clips[] = {must(Clip::create(random_clip_def(dice, skeleton, false, "walk"))),
                                               must(Clip::create(random_clip_def(dice, skeleton, false, "run")))};
  const auto set = must(ClipSet::create(skeleton, clips));
  const auto space = must(BlendSpace::create(set, {walk_to_run().samples}));
  GaugeRig rig(skeleton, must(BlendSpacePlayer::create(space)));
  must(rig.driver->set_position({1}));
  rig.step(0.125F);
  EXPECT_TRUE(same_pose(rig.skin.pose(), sampled(set->clips()[1], 0.125F)));

  must(rig.driver->set_position({0.25F}));
  rig.step(0);
  Pose expected = sampled(set->clips()[0], 0.125F);
  must(blend_poses(sampled(set->clips()[1], 0.125F), expected, {0.25F}));
  EXPECT_TRUE(same_pose(rig.skin.pose(), expected));
  EXPECT_TRUE(fails_with(rig.driver->check_fit(*gaits()->skeleton()), ErrorCode::mismatch, "skeleton"));
}

TEST(BlendSpacePlayer, FadesAJointThatOnlyTheFirstClipAnimates) {
  auto rig = playing({{{"run", {0}}, {"walk", {1}}}}, 0.75F);
  rig.step(0);
  EXPECT_NEAR(rig.skin.pose().joint(extra_joint).translation.y, 0.25F, 1e-5);
}

TEST(BlendSpacePlayer, ObeysItsLayer) {
  auto rig = playing(walk_to_run(), 0.5F, {.weight = 0.5F, .joint_mask = {0.5F, 1, 0}});
  rig.step(0.75F);
  EXPECT_NEAR(rig.level(), 0.75F, 1e-5);
  EXPECT_EQ(rig.skin.pose().joint(extra_joint).translation.y, 0);
  EXPECT_NEAR(rig.travel, 1.75F / 4, 1e-5);
}

TEST(BlendSpacePlayer, ASampleCanHaveItsOwnPhaseAndSpeed) {
  for (const float speed : {1.0F, -1.0F}) {
    auto rig = playing({{{.clip = "walk", .speed = 2, .phase = 0.875F}}, {.joint = 0}}, 0);
    must(rig.driver->set_speed(speed));
    rig.step(1.0F / 64, 64 + 16);
    EXPECT_NEAR(rig.shown_phase(), 0.375F, 1e-5);
    EXPECT_NEAR(rig.travel, speed * 2.5F * 1.5F, 1e-4);
    const std::string lap = "+planted step -planted ";
    EXPECT_EQ(rig.heard, lap + lap + (speed > 0 ? "+planted " : "+planted step "));
  }
}

TEST(BlendSpacePlayer, TheStrongestClipFiresAndItsRangesAlwaysEnd) {
  auto rig = playing(walk_to_run(), 0.4F);
  rig.step(0.32F);
  must(rig.driver->set_position({0.6F}));
  rig.step(0.35F);
  EXPECT_EQ(rig.heard, "+planted -planted +airborne step -airborne ");
  must(rig.driver->seek(0.4F));
  rig.heard.clear();
  rig.step(0.01F);
  must(rig.driver->seek(0));
  rig.step(0.01F);
  EXPECT_EQ(rig.heard, "+airborne -airborne ");
}

TEST(BlendSpacePlayer, EndsItsRangesOnFadingOutAndBeginsThemOnComingBack) {
  auto rig = playing(walk_to_run(), 0);
  rig.step(0.3F);
  must(rig.skin.fade_out(*rig.driver, 0));
  rig.step(0.01F);
  must(rig.skin.attach(rig.driver));
  rig.step(0.01F);
  EXPECT_EQ(rig.heard, "+planted -planted +planted ");
}

TEST(BlendSpacePlayer, RangesPairUpHoweverThePositionMoves) {
  Dice dice(4);
  for (const bool all_events : {false, true}) {
    BlendSpaceDef def = walk_to_run();
    def.all_events = all_events;
    def.samples[1].phase = 0.25F;
    auto rig = playing(def, 0);
    std::map<std::string_view, int> open;
    for (int step = 0; step < 2000; ++step) {
      // Round steps land on the very ends of the ranges.
      must(rig.driver->set_position({static_cast<float>(dice.below(2))}));
      if (dice.below(4) == 0) must(rig.driver->set_speed(static_cast<float>(dice.below(3) - 1)));
      rig.step(static_cast<float>(dice.below(4)) / 8);
      for (const FiredEvent& event : rig.skin.events()) {
        if (event.kind != ClipEventKind::point) open[event.name] += event.kind == ClipEventKind::begin ? 1 : -1;
        ASSERT_THAT(open[event.name], testing::AnyOf(0, 1)) << event.name << " in step " << step;
      }
    }
    EXPECT_EQ(open.size(), 3);
  }
}

TEST(BlendSpacePlayer, CanFireEveryClipsEventsWithItsWeight) {
  BlendSpaceDef def = walk_to_run();
  def.all_events = true;
  auto rig = playing(def, 0.25F);
  rig.step(0.5F);
  std::vector<float> weights;
  for (const FiredEvent& event : rig.skin.events()) {
    if (event.name == "step") weights.push_back(event.weight);
  }
  EXPECT_THAT(weights, testing::ElementsAre(0.75F, 0.25F));
}

TEST(BlendSpacePlayer, APoseDoesNotHurryTheCycleAndIsIdleAlone) {
  auto rig = playing({{{"pose", {0}}, {"run", {1}}}}, 0.1F);
  rig.step(0.125F);
  EXPECT_NEAR(rig.driver->phase(), 0.25F, 1e-6);
  EXPECT_FALSE(rig.driver->is_idle());
  must(rig.driver->set_position({0}));
  rig.step(0.125F);
  EXPECT_TRUE(rig.driver->is_idle());
  must(rig.driver->set_position({1}));
  EXPECT_FALSE(rig.driver->is_idle());
}

TEST(BlendSpacePlayer, RestoresAndRefusesWithoutChanging) {
  auto rig = playing(walk_to_run(), 0.3F), twin = playing(walk_to_run(), 1);
  rig.step(0.3F);
  const std::vector<std::byte> saved = rig.saved();
  must(twin.restore(saved));
  for (std::size_t size = 0; size < saved.size(); ++size) EXPECT_FALSE(twin.restore(std::span(saved).first(size)));
  EXPECT_FALSE(twin.driver->set_position({0, INFINITY}));
  EXPECT_FALSE(twin.driver->set_speed(NAN));
  EXPECT_FALSE(twin.driver->seek(NAN));
  rig.heard.clear();
  rig.step(0.1F, 9);
  twin.step(0.1F, 9);
  EXPECT_EQ(twin.skin.state_hash(), rig.skin.state_hash());
  EXPECT_EQ(twin.heard, rig.heard);
  EXPECT_TRUE(fails_with(playing({{{"run"}}}, 0).restore(saved), ErrorCode::mismatch, "another blend space"));
}

}  // namespace
}  // namespace sinew::test::blend_spaces
