#include <map>

#include "playback_rig.hpp"

namespace sinew::test {
namespace {

class ClipEventTest : public testing::Test {
 protected:
  std::shared_ptr<const Skeleton> skeleton = must(Skeleton::create({.joints = {{"hips"}}}));
  std::shared_ptr<const ClipSet> clips = compress_into_set({
      {.name = "swing",
       .skeleton = skeleton,
       .events = {{"last", 1}, {"cut", 0.25F, 0.5F}, {"hit", 0.5F}, {"first", 0}}},
      {.name = "still", .skeleton = skeleton, .events = {{"only", 0}}},
      {.name = "combo", .skeleton = skeleton, .events = {{"a", 0, 0.5F}, {"b", 0.5F, 0.5F}, {"whole", 0, 1}}},
  });
  PlayingSkin actor{clips};
  ClipPlayer& player = *actor.player;
};

TEST_F(ClipEventTest, AClipSortsItsEventsAndGrowsToHoldThem) {
  const Clip& swing = *clips->clips()[0].clip();
  EXPECT_EQ(swing.duration(), 1);
  ASSERT_EQ(swing.events().size(), 4U);
  EXPECT_EQ(swing.events()[1].name, "cut");
  EXPECT_EQ(swing.events()[1].duration, 0.5F);
  const auto plain = must(Clip::create({.name = "swing", .skeleton = skeleton, .duration = 1}));
  EXPECT_NE(plain->content_hash(), swing.content_hash());
  EXPECT_LT(plain->size_in_bytes(), swing.size_in_bytes());
}

TEST_F(ClipEventTest, BadEventsAreRefusedByName) {
  const auto with = [&](const ClipEvent& event) { return Clip::create({.skeleton = skeleton, .events = {event}}); };
  EXPECT_TRUE(fails_with(with({"", 1}), ErrorCode::invalid_argument, "no name"));
  EXPECT_TRUE(fails_with(with({"step", -1}), ErrorCode::invalid_argument, "step"));
  EXPECT_TRUE(fails_with(with({"step", 0, std::nanf("")}), ErrorCode::invalid_argument, "step"));
  EXPECT_TRUE(fails_with(with({"step", 3000, 3000}), ErrorCode::limit_exceeded, "3600"));
}

TEST_F(ClipEventTest, EventsFireInTheOrderMetInEveryModeAndDirection) {
  must(player.play("swing"));
  EXPECT_EQ(actor.step(2.5F), "first [cut hit cut] last first [cut hit cut] last first [cut hit");
  EXPECT_EQ(actor.step(0.125F), "");
  must(player.set_speed(-1));
  EXPECT_EQ(actor.step(0.75F), "hit cut] first last");
  must(player.play("swing", {.mode = PlayMode::ping_pong}));
  EXPECT_EQ(actor.step(2.125F), "first [cut hit cut] last [cut hit cut] first");
  must(player.play("swing", {.time = 1, .speed = -1, .mode = PlayMode::hold}));
  EXPECT_EQ(actor.step(5), "last [cut hit cut] first");
  EXPECT_EQ(actor.step(5), "");
  must(player.play("combo"));
  EXPECT_EQ(actor.step(0.75F), "[a [whole a] [b");
  must(player.set_speed(-1));
  EXPECT_EQ(actor.step(0.5F), "b] [a");
}

TEST_F(ClipEventTest, AnEventOnTheLastFrameFiresOnceThoughItsHandlerPlaysAndStepsByNothing) {
  for (const PlayDef next : {PlayDef{}, PlayDef{.time = 1}, PlayDef{.time = 1, .speed = -1}}) {
    for (const PlayMode mode : {PlayMode::loop, PlayMode::hold, PlayMode::ping_pong}) {
      must(player.play("swing", {.time = 0.375F, .mode = mode}));
      must(actor.skin.update(0.625F));
      std::string handled;
      for (const FiredEvent& event : actor.skin.events()) {
        must(player.play("swing", next, {.seconds = 0.1F}));
        EXPECT_EQ(actor.step(0), "");
        handled += std::string(event.name) + " ";
      }
      EXPECT_EQ(handled, "cut hit cut last ");
    }
  }
  must(player.play("swing"));
  EXPECT_EQ(actor.step(0), "");
  EXPECT_EQ(actor.step(0.125F), "first");
}

TEST_F(ClipEventTest, ARangeThatIsBrokenOffEndsAndOneThatIsStartedInBegins) {
  must(player.play("swing", {.time = 0.625F}));
  EXPECT_EQ(actor.step(0.0625F), "[cut");
  must(player.seek(0.3125F));
  must(player.seek(0.375F));
  EXPECT_EQ(actor.step(0.0625F), "cut] [cut");
  must(player.play("still", {}, {.seconds = 0.5F}));
  EXPECT_EQ(actor.step(0.25F), "cut] only");
  EXPECT_EQ(actor.step(0.25F), "");
  must(player.play("swing", {.time = 0.625F}));
  EXPECT_EQ(actor.step(0.0625F), "[cut");
  must(player.set_clips(clips));
  EXPECT_EQ(actor.step(0.03125F), "");
  player.stop();
  EXPECT_EQ(actor.step(0), "");
  EXPECT_EQ(actor.step(1), "cut]");
  EXPECT_TRUE(player.is_idle());
  EXPECT_EQ(actor.step(1), "");
}

TEST_F(ClipEventTest, ALayerThatFadesOutEndsItsRanges) {
  const auto layer = actor.add_layer("combo", {});
  must(actor.skin.fade_out(*layer, 0.25F));
  EXPECT_EQ(actor.step(0.25F), "[a [whole a] whole]");
  must(actor.skin.attach(layer));
  EXPECT_EQ(actor.step(0.125F), "[a [whole");
}

TEST_F(ClipEventTest, HowTimeIsCutIntoStepsChangesNoEvent) {
  Dice dice(5);
  for (int trial = 0; trial < 300; ++trial) {
    const PlayDef def{static_cast<float>(dice.below(9)) / 8, dice.below(2) == 0 ? 1.0F : -2.0F,
                      static_cast<PlayMode>(trial % 3)};
    const int clip = dice.below(3);
    PlayingSkin whole(clips), cut(clips);
    must(whole.player->play(clip, def));
    must(cut.player->play(clip, def));
    std::string pieces;
    float total = 0;
    for (int step = 0; step < 12; ++step) {
      const float dt = static_cast<float>(dice.below(dice.below(4) == 0 ? 50 : 5)) / 16;
      const std::string fired = cut.step(dt);
      pieces += pieces.empty() || fired.empty() ? fired : " " + fired;
      total += dt;
    }
    ASSERT_EQ(pieces, whole.step(total)) << "trial " << trial;
    ASSERT_EQ(cut.player->time(), whole.player->time());
  }
}

TEST_F(ClipEventTest, BeginsAndEndsPairUpWhateverThePlayerIsTold) {
  Dice dice(6);
  std::map<std::string, int> open;
  const auto eighths = [&](int low, int high) { return static_cast<float>(low + dice.below(high - low + 1)) / 8; };
  const auto step = [&](float dt) {
    must(actor.skin.update(dt));
    for (const FiredEvent& event : actor.skin.events()) {
      if (event.kind == ClipEventKind::point) continue;
      const int depth = open[std::string(event.name)] += event.kind == ClipEventKind::begin ? 1 : -1;
      ASSERT_TRUE(depth == 0 || depth == 1) << event.name;
    }
  };
  must(player.play(0));
  for (int turn = 0; turn < 5000; ++turn) {
    const int action = dice.below(8);
    const PlayDef def{eighths(-8, 16), eighths(-16, 16), static_cast<PlayMode>(dice.below(3))};
    if (action == 0) must(player.play(dice.below(3), def, {eighths(0, 2)}));
    if (action == 1) must(player.seek(def.time));
    if (action == 2) must(player.set_speed(def.speed));
    if (action > 2) step(eighths(0, 10));
  }
  player.stop();
  step(1);
  EXPECT_EQ(open, (std::map<std::string, int>{{"a", 0}, {"b", 0}, {"cut", 0}, {"whole", 0}}));
}

TEST_F(ClipEventTest, EventsComeByLayerWithTheirWeightsAndKeepTheirClip) {
  const auto added = actor.add_layer("still", {.order = 2, .weight = 0.25F, .mode = LayerMode::additive});
  const auto over = actor.add_layer("still", {.order = 1, .weight = 0.5F});
  must(player.play("swing"));
  EXPECT_EQ(actor.step(0.125F), "first only only");
  const std::span<const FiredEvent> events = actor.skin.events();
  EXPECT_EQ(events[0].weight, 1);
  EXPECT_EQ(events[0].clip, clips->clips()[0].clip());
  EXPECT_EQ(events[1].weight, 0.5F);
  EXPECT_EQ(events[1].controller, over.get());
  EXPECT_EQ(events[2].weight, 0.25F);
  EXPECT_EQ(events[2].controller, added.get());
}

TEST_F(ClipEventTest, AnAbsurdSpeedFiresABoundedNumber) {
  for (const PlayMode mode : {PlayMode::loop, PlayMode::ping_pong}) {
    must(player.play("swing", {.speed = -3e38F, .mode = mode}));
    must(actor.skin.update(3e38F));
    EXPECT_GT(actor.skin.events().size(), 3000U);
    EXPECT_LT(actor.skin.events().size(), 5U * (ControllerOutput::max_event_laps + 2));
    EXPECT_TRUE(player.time() >= 0 && player.time() <= 1);
  }
}

TEST_F(ClipEventTest, APhaseDrivesAClipOfAnyLengthAndAnInnerPlayerAnyOutput) {
  const auto slow = must(Clip::create({.skeleton = skeleton, .events = {{"end", 2.3F}}}));
  Playhead phase = must(Playhead::create({}, 1));
  ControllerOutput output;
  for (int step = 0; step < 8; ++step) output.add_events(slow, scaled(phase.advance(0.25F, 1), 2.3F), 1, nullptr);
  EXPECT_EQ(output.events().size(), 2U);

  output.clear();
  ClipPlayer inner(clips);
  Pose pose = skeleton->rest_pose();
  must(inner.play("swing"));
  inner.update_into(0.125F, pose, {}, &output);
  inner.update(1, pose, {});
  EXPECT_EQ(output.events().size(), 1U);
}

TEST(PlayheadTest, PingPongReflectsAndOnlyAHeldClipFinishes) {
  Playhead playhead = must(Playhead::create({.time = 2.5F, .mode = PlayMode::ping_pong}, 2));
  EXPECT_EQ(playhead.time(), 1.5F);
  EXPECT_EQ(playhead.advance(2, 2).laps, 1);
  EXPECT_EQ(playhead.time(), 0.5F);
  EXPECT_EQ(playhead.advance(std::nanf(""), 2).to, 0.5);
  EXPECT_EQ(playhead.advance(1.5F, 2).laps, 0);
  EXPECT_FALSE(playhead.is_finished(2));

  playhead = must(Playhead::create({.time = 1, .speed = -1, .mode = PlayMode::hold}, 2));
  playhead.advance(1, 2);
  EXPECT_TRUE(playhead.is_finished(2) && playhead.is_still(2));
  EXPECT_TRUE(fails_with(Playhead::create({}, -1), ErrorCode::invalid_argument, "duration"));
  EXPECT_TRUE(fails_with(Playhead::create({.mode = PlayMode{3}}, 1), ErrorCode::invalid_argument, "mode"));
}

}  // namespace
}  // namespace sinew::test
