#include "sinew/anim/state_machine.hpp"

#include "graph_clips.hpp"
#include "support/counting_allocator.hpp"

namespace sinew::test::state_machines {
namespace {

using Rig = GaugeRig<StateMachine>;

std::shared_ptr<const ClipSet> moves() {
  static const auto clips = gauge_clips({{"idle", 2, 0},
                                         {"walk", 1, 1, 1.5F, {{"planted", 0.25F, 0.5F}}},
                                         {"run", 0.5F, 2, 2, {{"airborne", 0.125F, 0.25F}}, true},
                                         {"jump", 0.7F, 3, 1, {{"leap", 0}, {"land", 0.7F}}},
                                         {"pose", 0, 4}});
  return clips;
}

// A state for each clip, starting in `first`.
StateGraphDef graph_of(std::vector<TransitionDef> transitions, const std::string& first = "idle") {
  StateGraphDef def{.parameters = {{"speed"}, {"go", 0, true}, {"rate", 1}},
                    .states = {{"idle", "idle"},
                               {"walk", "walk"},
                               {"run", "run"},
                               {.name = "jump", .clip = "jump", .mode = PlayMode::hold},
                               {"pose", "pose"},
                               {"nothing"},
                               {.name = "move", .samples = {{"walk", {1}}, {"run", {3}}}, .x_parameter = "speed"}},
                    .transitions = std::move(transitions),
                    .root_joint = "root"};
  std::swap(def.states.front(), *std::ranges::find(def.states, first, &StateDef::name));
  return def;
}

Rig running(const StateGraphDef& def, Allocator* allocator = nullptr, const LayerDef& layer = {}) {
  return {moves()->skeleton(), must(StateMachine::create(must(StateGraph::create(moves(), def)), allocator)), layer};
}

TEST(StateMachine, FadesWhenAllConditionsHoldAndUsesUpTheTrigger) {
  Rig rig = running(graph_of({{"idle", "run", {{"go"}, {"speed", Comparison::greater, 1}}, {}, 0.5F}}));
  must(rig.driver->set("go"));
  rig.step(0.1F);
  EXPECT_EQ(rig.driver->state().name, "idle");
  must(rig.driver->set("speed", 2));
  rig.step(0.25F);
  EXPECT_EQ(rig.driver->state().name, "run");
  EXPECT_TRUE(rig.driver->is_fading());
  EXPECT_NEAR(rig.level(), 1, 1e-5);
  EXPECT_EQ(must(rig.driver->get("go")), 0);
  EXPECT_EQ(must(rig.driver->get("speed")), 2);
  rig.step(0.25F);
  EXPECT_FALSE(rig.driver->is_fading());
  EXPECT_NEAR(rig.level(), 2, 1e-5);
}

TEST(StateMachine, MakesEachComparison) {
  const std::string_view expected[] = {"101", "010", "100", "110", "001", "011"};
  for (int comparison = 0; comparison < 6; ++comparison) {
    std::string taken;
    for (const float value : {1.0F, 2.0F, 3.0F}) {
      Rig rig = running(graph_of({{"idle", "run", {{"speed", static_cast<Comparison>(comparison), 2}}}}));
      must(rig.driver->set("speed", value));
      rig.step(0);
      taken += rig.driver->state().name == "run" ? '1' : '0';
    }
    EXPECT_EQ(taken, expected[comparison]);
  }
}

TEST(StateMachine, TheFirstTransitionWinsAndAnyStateDoesNotRestartItsTarget) {
  Rig rig = running(graph_of({{"", "walk", {{"rate"}}}, {"idle", "run", {{"rate"}}}}));
  rig.step(0.125F, 3);
  EXPECT_EQ(rig.driver->state().name, "walk");
  EXPECT_EQ(rig.driver->phase(), 0.375F);
}

TEST(StateMachine, AnExitTimeFallsAtTheSameMomentAtAnyFrameRate) {
  for (const PlayMode mode : {PlayMode::hold, PlayMode::loop, PlayMode::ping_pong}) {
    for (int steps = 1; steps < 60; ++steps) {
      StateGraphDef def = graph_of({{"jump", "walk", {}, 1, 0}}, "jump");
      def.states[0].mode = mode;
      Rig rig = running(def);
      rig.step(0.9F / static_cast<float>(steps), steps);
      ASSERT_EQ(rig.driver->state().name, "walk");
      ASSERT_NEAR(rig.shown_phase(), 0.2F, 1e-5);
      ASSERT_NEAR(rig.travel, 1 + 0.2F * 1.5F, 1e-4);
      ASSERT_EQ(rig.heard, "leap land ") << steps << " steps";
    }
  }
}

TEST(StateMachine, ALoopWaitsForItsExitToComeRoundButAHoldDoesNot) {
  Rig rig = running(graph_of({{"walk", "jump", {{"go"}}, 0.5F, 0}, {"jump", "idle", {{"go"}}, 0.5F, 0}}, "walk"));
  rig.step(0.75F);
  must(rig.driver->set("go"));
  rig.step(0.7F);
  EXPECT_EQ(rig.driver->state().name, "walk");
  rig.step(0.1F);
  EXPECT_EQ(rig.driver->state().name, "jump");
  rig.step(5);
  EXPECT_TRUE(rig.driver->is_idle());
  EXPECT_FALSE(rig.driver->is_finished());
  must(rig.driver->set("go"));
  rig.step(0.01F);
  EXPECT_EQ(rig.driver->state().name, "idle");
}

TEST(StateMachine, APoseCountsSecondsAndOneUpdateCanPassSeveralStates) {
  Rig rig = running(graph_of({{"pose", "run", {}, 1.5F, 0}, {"run", "walk", {}, 2, 0}}, "pose"));
  rig.step(0.25F, 5);
  EXPECT_EQ(rig.driver->state().name, "pose");
  rig.step(1.5F);
  EXPECT_EQ(rig.driver->state().name, "walk");
  EXPECT_EQ(rig.driver->phase(), 0.25F);
}

TEST(StateMachine, TransitionsThatGoRoundDoNotHang) {
  Rig contrary = running(graph_of({{"idle", "run", {{"rate"}}}, {"run", "idle", {{"rate"}}}}));
  for (int step = 0; step < 20; ++step) {
    contrary.step(0.01F);
    EXPECT_EQ(contrary.driver->state().name, step % 2 == 0 ? "run" : "idle");
  }
  Rig timed = running(graph_of({{"idle", "idle", {}, 1e-6F}}));
  timed.step(1e30F);
  EXPECT_TRUE(is_finite(timed.shown_phase()));
}

TEST(StateMachine, InterruptionsNeverMakeThePoseJump) {
  Dice dice(5);
  Rig rig = running(graph_of({}));
  constexpr float dt = 0.002F, shortest_fade = 0.3F;
  const std::vector<StateDef>& states = rig.driver->graph()->def().states;
  for (int step = 0; step < 3000; ++step) {
    const Pose before = rig.skin.pose();
    while (dice.below(step % 1000 < 500 ? 4 : 40) == 0) {
      must(rig.driver->enter(states[dice.below(7)].name, dice.between(shortest_fade, 2)));
    }
    rig.step(0);
    for (int joint = 0; joint < 3; ++joint) {
      ASSERT_LT(length(rig.skin.pose().joint(joint).translation - before.joint(joint).translation), 1e-5F);
    }
    rig.step(dt);
    // Levels span 4, an eased fade is at most 1.5 times as steep as a straight one, and three can run at once.
    ASSERT_NEAR(rig.level(), before.joint(gauge_joint).translation.x, 4 * 1.5F * 3 * dt / shortest_fade);
  }
  must(rig.driver->enter("pose", 0.5F));
  rig.step(0.5F);
  EXPECT_NEAR(rig.level(), 4, 1e-5);
}

TEST(StateMachine, AFadeCanRefuseInterruption) {
  Rig rig = running(graph_of({{"idle", "run", {{"rate"}}, {}, 0.5F, false}, {"run", "walk", {{"rate"}}, {}, 0}}));
  rig.step(0.125F, 3);
  EXPECT_EQ(rig.driver->state().name, "run");
  rig.step(0.25F);
  EXPECT_EQ(rig.driver->state().name, "walk");
  EXPECT_EQ(rig.driver->phase(), 0.125F);
}

TEST(StateMachine, KeepsThePhaseIfAskedAndBlendsTheTravel) {
  Rig rig =
      running(graph_of({{.from = "walk", .to = "run", .conditions = {{"go"}}, .fade = 1, .keep_phase = true}}, "walk"));
  rig.step(0.375F);
  must(rig.driver->set("go"));
  rig.step(0);
  EXPECT_EQ(rig.driver->phase(), 0.375F);
  rig.travel = 0;
  rig.step(0.125F, 8);
  EXPECT_NEAR(rig.travel, (1.5F + 4) / 2, 1e-4);
  EXPECT_NEAR(rig.skin.pose().joint(0).translation.z, 0, 1e-5);
}

TEST(StateMachine, ParametersDriveABlendSpaceAndItsSpeed) {
  StateGraphDef def = graph_of({}, "move");
  def.states[0].speed = -1;
  def.states[0].speed_parameter = "rate";
  Rig rig = running(def);
  must(rig.driver->set("speed", 2));
  must(rig.driver->set(must(rig.driver->graph()->find_parameter("rate")), 2));
  rig.step(0.075F);
  EXPECT_NEAR(rig.level(), 1.5F, 1e-5);
  EXPECT_NEAR(rig.shown_phase(), 0.8F, 1e-5);
  EXPECT_NEAR(rig.travel, -0.2F * 1.75F, 1e-5);
  must(rig.driver->set("rate", -1));
  rig.step(1);
  EXPECT_TRUE(rig.driver->is_idle());
  EXPECT_NEAR(rig.shown_phase(), 0.8F, 1e-5);
}

TEST(StateMachine, AnEmptyStateShowsTheControllersBelow) {
  Rig rig = running(graph_of({}, "walk"));
  const auto upper = must(StateMachine::create(must(StateGraph::create(moves(), graph_of({}, "nothing")))));
  must(rig.skin.attach(upper, {.order = 1}));
  rig.step(0.5F);
  EXPECT_NEAR(rig.level(), 1, 1e-5);
  EXPECT_NEAR(rig.travel, 0.75F, 1e-5);
  must(upper->enter("pose", 1));
  rig.step(0.5F);
  EXPECT_NEAR(rig.level(), 2.5F, 1e-5);
  rig.step(0.5F);
  EXPECT_NEAR(rig.travel, 1.5F, 1e-5);
}

TEST(StateMachine, FinishesInAHeldStateWithNoWayOut) {
  Rig rig = running(graph_of({}, "jump"), nullptr, {.detach_when_finished = true});
  rig.step(0.5F);
  EXPECT_TRUE(rig.skin.is_attached(*rig.driver));
  rig.step(0.5F, 2);
  EXPECT_FALSE(rig.skin.is_attached(*rig.driver));
}

TEST(StateMachine, EndsItsRangesOnLeavingAStateInNoTimeAndOnFadingOut) {
  Rig rig = running(graph_of({}, "walk"));
  rig.step(0.3F);
  must(rig.driver->enter("run"));
  rig.step(0);
  EXPECT_NEAR(rig.level(), 2, 1e-5);
  EXPECT_EQ(rig.heard, "+planted ");  // A handler may be in the middle of the last events.
  const std::vector<std::byte> saved = rig.saved();
  rig.step(1);
  must(rig.restore(saved));
  rig.heard.clear();
  rig.step(0.2F);
  must(rig.skin.fade_out(*rig.driver, 0));
  rig.step(0.01F);
  EXPECT_EQ(rig.heard, "-planted +airborne -airborne ");
}

StateGraphDef busy_graph() {
  return graph_of({{"", "jump", {{"go"}}, {}, 0.9F},
                   {"jump", "move", {}, 0.2F, 0.7F},
                   {"move", "run", {{"speed", Comparison::greater, 2}}, {}, 0.8F, true, true},
                   {"", "walk", {{"speed", Comparison::less, 0.5F}}, {}, 0.05F, false},
                   {"", "move", {}, 0.4F, 0.6F}});
}

void stir(Rig& rig, Dice& dice) {
  must(rig.driver->set("speed", dice.between(0.4F, 3)));
  if (dice.below(4) == 0) must(rig.driver->set("go"));
  rig.step(dice.between(0, 0.1F));
}

TEST(StateMachine, EveryRangeThatBeginsEndsAndNothingIsAllocated) {
  CountingAllocator allocator;
  {
    Dice dice(6);
    Rig rig = running(busy_graph(), &allocator);
    const std::size_t allocations = allocator.allocations();
    for (int step = 0; step < 1000; ++step) stir(rig, dice);
    must(rig.driver->set("go", 0));
    must(rig.driver->enter("pose"));
    rig.step(0.01F);
    EXPECT_GT(std::ranges::count(rig.heard, '+'), 50);
    EXPECT_EQ(std::ranges::count(rig.heard, '+'), std::ranges::count(rig.heard, '-'));
    EXPECT_GT(allocations, 0);
    EXPECT_EQ(allocator.allocations(), allocations);
  }
  EXPECT_EQ(allocator.bytes_in_use(), 0);
}

TEST(StateMachine, ContinuesBitForBitFromAnySavedMoment) {
  Dice dice(7);
  Rig rig = running(busy_graph()), twin = running(busy_graph());
  for (int round = 0; round < 200; ++round) {
    twin.step(1);
    must(twin.restore(rig.saved()));
    twin.heard = rig.heard = "";
    twin.travel = rig.travel = 0;
    Dice same_dice = dice;
    for (int step = 0; step < 3; ++step) {
      stir(rig, dice);
      stir(twin, same_dice);
      ASSERT_EQ(twin.skin.state_hash(), rig.skin.state_hash());
    }
    ASSERT_EQ(twin.heard, rig.heard);
    ASSERT_EQ(twin.travel, rig.travel);
  }
}

TEST(StateMachine, DamagedStateIsRefusedOrHarmless) {
  Rig rig = running(graph_of({}));
  for (const char* state : {"walk", "move", "nothing", "run", "jump", "pose"}) {
    must(rig.driver->enter(state, 1));
    rig.step(0.1F);
  }
  const std::vector<std::byte> saved = rig.saved();
  for (std::size_t at = 0; at < saved.size(); ++at) {
    must(rig.restore(saved));
    EXPECT_FALSE(rig.restore(std::span(saved).first(at)));
    std::vector<std::byte> damaged = saved;
    damaged[at] ^= std::byte{0x7F};
    if (!rig.restore(damaged)) {
      ASSERT_EQ(rig.saved(), saved);
    }
    rig.step(0.1F);
    ASSERT_TRUE(is_finite(rig.level()));
  }
  EXPECT_TRUE(fails_with(running(busy_graph()).restore(saved), ErrorCode::mismatch, "another state graph"));
}

TEST(StateMachine, RefusesBadCallsAndStaysAsItWas) {
  Rig rig = running(graph_of({}));
  const std::vector<std::byte> before = rig.saved();
  EXPECT_TRUE(fails_with(rig.driver->set("sped"), ErrorCode::not_found, "did you mean \"speed\""));
  EXPECT_TRUE(fails_with(rig.driver->set("speed", NAN), ErrorCode::invalid_argument, "\"speed\" is not a finite"));
  EXPECT_FALSE(rig.driver->set(3));
  EXPECT_FALSE(rig.driver->get(""));
  EXPECT_TRUE(fails_with(rig.driver->enter("jmup"), ErrorCode::not_found, "did you mean \"jump\""));
  EXPECT_FALSE(rig.driver->enter("jump", -1));
  Pose too_small(1);
  rig.driver->update(1, too_small, {});
  EXPECT_EQ(rig.saved(), before);
  EXPECT_FALSE(StateMachine::create(nullptr));
}

TEST(StateGraph, NamesThePlaceOfAFault) {
  const auto fault = [](void (*spoil)(StateGraphDef&)) {
    StateGraphDef def = graph_of({{"idle", "run", {{"go"}}}});
    spoil(def);
    const auto graph = StateGraph::create(moves(), def);
    return graph ? "none" : graph.error().message;
  };
  using testing::HasSubstr, testing::StartsWith;
  using Def = StateGraphDef;
  EXPECT_THAT(fault([](Def& def) { def.states.clear(); }), HasSubstr("at least one state"));
  EXPECT_THAT(fault([](Def& def) { def.states[2].name = "idle"; }), StartsWith("states[2].name: an earlier state"));
  EXPECT_THAT(fault([](Def& def) { def.states[1].clip = "wlak"; }), StartsWith("state \"walk\": "));
  EXPECT_THAT(fault([](Def& def) { def.states[1].speed = NAN; }), StartsWith("states[1].speed"));
  EXPECT_THAT(fault([](Def& def) { def.states[6].clip = "run"; }), HasSubstr("both a clip and samples"));
  EXPECT_THAT(fault([](Def& def) { def.states[6].x_parameter = ""; }), HasSubstr("needs an x_parameter"));
  EXPECT_THAT(fault([](Def& def) { def.states[6].x_parameter = "go"; }), HasSubstr("is a trigger"));
  EXPECT_THAT(fault([](Def& def) { def.parameters[2].name = ""; }), StartsWith("parameters[2].name"));
  EXPECT_THAT(fault([](Def& def) { def.transitions[0].to = "rnu"; }), HasSubstr("did you mean \"run\""));
  EXPECT_THAT(fault([](Def& def) { def.transitions[0].exit_time = 0; }), StartsWith("transitions[0].exit_time"));
  EXPECT_THAT(fault([](Def& def) { def.transitions[0].fade = NAN; }), StartsWith("transitions[0].fade"));
  EXPECT_THAT(fault([](Def& def) { def.transitions[0].conditions.clear(); }), HasSubstr("always be taken"));
  EXPECT_THAT(fault([](Def& def) { def.transitions[0].conditions.push_back({"og"}); }),
              StartsWith("transitions[0].conditions[1].parameter"));
  EXPECT_THAT(fault([](Def& def) { def.root_joint = "rot"; }), HasSubstr("did you mean \"root\""));
}

}  // namespace
}  // namespace sinew::test::state_machines
