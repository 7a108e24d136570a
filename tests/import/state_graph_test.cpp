#include "sinew/import/state_graph.hpp"

#include <cstring>

#include "sinew/anim/skin.hpp"
#include "sinew/asset/state_graph.hpp"
#include "sinew/core/hash.hpp"
#include "sinew/import/import.hpp"
#include "support/results.hpp"
#include "support/temporary_folder.hpp"

namespace sinew::test::state_graphs {
namespace {

constexpr std::string_view every_field = R"({
  "version": 1,
  "root_motion": {"joint": "hips", "x": false, "y": true, "yaw": true},
  "parameters": [{"name": "x", "value": 0.5}, {"name": "y", "value": true}, {"name": "跳", "trigger": true}],
  "states": [
    {"name": "strafe", "x_parameter": "x", "y_parameter": "y", "all_events": true,
     "samples": [{"clip": "a", "position": [1, 2], "speed": 2, "phase": 0.5}, {"clip": "b", "position": -1}]},
    {"name": "jump", "clip": "c", "mode": "ping_pong", "speed": -2, "speed_parameter": "x"}],
  "transitions": [
    {"to": "jump", "conditions": ["跳", {"parameter": "y", "comparison": ">=", "value": 3}]},
    {"from": "jump", "to": "strafe", "exit_time": 2, "fade": 0.5, "interruptible": false, "keep_phase": true}]
})";

void expect_every_field(const StateGraphDef& def) {
  using testing::ElementsAre, testing::FieldsAre, testing::IsEmpty;
  EXPECT_EQ(def.root_joint, "hips");
  EXPECT_THAT(def.root_motion, FieldsAre(-1, false, true, true, true));
  EXPECT_THAT(def.parameters,
              ElementsAre(FieldsAre("x", 0.5F, false), FieldsAre("y", 1, false), FieldsAre("跳", 0, true)));
  const auto samples = ElementsAre(FieldsAre("a", FieldsAre(1, 2), 2, 0.5F), FieldsAre("b", FieldsAre(-1, 0), 1, 0));
  EXPECT_THAT(def.states, ElementsAre(FieldsAre("strafe", "", samples, "x", "y", PlayMode::loop, 1, "", true),
                                      FieldsAre("jump", "c", IsEmpty(), "", "", PlayMode::ping_pong, -2, "x", false)));
  const auto conditions =
      ElementsAre(FieldsAre("跳", Comparison::not_equal, 0), FieldsAre("y", Comparison::greater_or_equal, 3));
  EXPECT_THAT(def.transitions, ElementsAre(FieldsAre("", "jump", conditions, std::nullopt, 0.2F, true, false),
                                           FieldsAre("jump", "strafe", IsEmpty(), 2.0F, 0.5F, false, true)));
}

TEST(StateGraphSource, EveryFieldSurvivesCompilingWhateverTheLineEnds) {
  expect_every_field(must(parse_state_graph(every_field)));

  std::string windows = "\xEF\xBB\xBF";
  for (const char letter : every_field) windows += letter == '\n' ? "\r\n" : std::string(1, letter);
  const TemporaryFolder folder;
  const auto source = folder.write("HERO.STATES.JSON", windows), output = folder.path() / "out";
  EXPECT_FALSE(must(compile(source, output)).was_unchanged);
  const ImportedPrefab again = must(compile(source, output));
  EXPECT_TRUE(again.was_unchanged);
  EXPECT_TRUE(validate(again.prefab));
  expect_every_field(must(load_state_graph(output / "HERO.STATES.JSON")));

  folder.write("HERO.STATES.JSON", "{");
  EXPECT_TRUE(fails_with(compile(source, output), ErrorCode::malformed, "HERO.STATES.JSON: line 1"));
  expect_every_field(must(load_state_graph(output / "HERO.STATES.JSON" / "states.graph")));
}

TEST(StateGraphSource, AnErrorNamesLinePathAndCause) {
  const auto fault = [](std::string_view good, std::string_view bad) {
    std::string text(every_field);
    const auto def = parse_state_graph(text.replace(text.find(good), good.size(), bad));
    return def ? "none" : def.error().message;
  };
  using testing::StartsWith;
  EXPECT_THAT(fault(R"("version": 1)", R"("version": 2)"), StartsWith("line 2, version: it is version 2"));
  EXPECT_THAT(fault(R"("fade")", R"("fdae")"),
              StartsWith("line 11, transitions[1].fdae: there is no such key; did you mean \"fade\""));
  EXPECT_THAT(fault(R"("to": "strafe")", R"("to": "strife")"),
              StartsWith("line 11, transitions[1].to: there is no state named \"strife\"; did you mean \"strafe\""));
  EXPECT_THAT(fault(R"(["跳",)", R"(["z",)"), StartsWith("line 10, transitions[0].conditions[0]: there is no param"));
  EXPECT_THAT(fault(R"("comparison": ">=", )", ""), StartsWith("line 10, transitions[0].conditions[1].comparison: "));
  EXPECT_THAT(fault(R"("phase": 0.5)", R"("phase": 1.5)"), StartsWith("line 7, states[0].samples[0].phase: it is 1.5"));
  EXPECT_THAT(fault("[1, 2]", "[-1, 0]"), StartsWith("line 7, states[0].samples: samples 0 and 1 are both at"));
  EXPECT_THAT(fault("[1, 2]", "[1, 2, 3]"), StartsWith("line 7, states[0].samples[0].position: it must have 2"));
  EXPECT_THAT(fault(R"("y_parameter": "y", )", ""), StartsWith("line 6, states[0]: its samples differ in y"));
  EXPECT_THAT(fault(R"("speed": -2)", R"("speed": "2")"), StartsWith("line 8, states[1].speed: it must be a number"));
  EXPECT_THAT(fault("ping_pong", "pingpong"), StartsWith("line 8, states[1].mode: there is no \"pingpong\""));
  EXPECT_TRUE(fails_with(parse_state_graph(R"({"version": 1, "states": []})"), ErrorCode::malformed, "one state"));
  EXPECT_FALSE(parse_state_graph("[]"));
  EXPECT_TRUE(fails_with(import_state_graph("absent.states.json"), ErrorCode::not_found, "absent.states.json: "));
}

struct OneFile final : FileSystem {
  Result<std::vector<std::byte>> read(const std::filesystem::path& /*file*/) override { return bytes; }

  std::vector<std::byte> bytes;
};

TEST(StateGraphFile, DamageIsRefusedOrHarmlessEvenUnderAGoodChecksum) {
  constexpr std::size_t checksum_offset = 16, header_size = 24;
  const TemporaryFolder folder;
  must(compile(folder.write("hero.states.json", every_field), folder.path() / "out"));
  const auto whole = must(DiskFileSystem().read(folder.path() / "out/hero.states.json/states.graph"));
  OneFile archive;
  archive.bytes = whole;
  expect_every_field(must(load_state_graph("in an archive", &archive)));

  int refused = 0;
  for (std::size_t at = header_size; at < whole.size(); ++at) {
    archive.bytes = whole;
    archive.bytes[at] ^= std::byte{0xFF};
    EXPECT_TRUE(fails_with(load_state_graph("hero", &archive), ErrorCode::malformed, "checksum"));
    const std::uint64_t checksum = hash_bytes(std::span(archive.bytes).subspan(header_size));
    std::memcpy(&archive.bytes[checksum_offset], &checksum, sizeof checksum);
    refused += load_state_graph("hero", &archive) ? 0 : 1;
  }
  EXPECT_GT(refused, static_cast<int>(whole.size()) / 2);
}

// The examples of docs/state_machines.md.

const Prefab& mannequin() {
  static const Prefab prefab = must(import_prefab(SINEW_SOURCE_DIR "/assets/mannequin.ani.glb")).prefab;
  return prefab;
}

TEST(StateMachineManual, ABlendSpaceJogs) {
  const auto& clips = mannequin().clip_set;
  Skin skin = must(Skin::create({.skeleton = clips->skeleton()}));

  const auto gaits = must(BlendSpace::create(clips, {.samples = {{"walk", {1.4F}}, {"run", {3.6F}}}}));
  const auto player = must(BlendSpacePlayer::create(gaits));
  must(skin.attach(player));
  must(player->set_position({2.5F}));

  must(skin.update(0.45F));
  EXPECT_NEAR(player->phase(), 0.5F, 1e-5);
}

TEST(StateMachineManual, AMachineFromCodeWalks) {
  const auto& clips = mannequin().clip_set;
  Skin skin = must(Skin::create({.skeleton = clips->skeleton()}));

  const StateGraphDef def{
      .parameters = {{"speed"}},
      .states = {{.name = "stand", .clip = "idle"}, {.name = "move", .clip = "walk"}},
      .transitions = {{.from = "stand", .to = "move", .conditions = {{"speed", Comparison::greater, 0.2F}}},
                      {.from = "move", .to = "stand", .conditions = {{"speed", Comparison::less, 0.1F}}}}};
  const auto graph = must(StateGraph::create(clips, def));
  const auto machine = must(StateMachine::create(graph));
  must(skin.attach(machine));
  must(machine->set("speed", 1.4F));

  must(skin.update(0.1F));
  EXPECT_EQ(machine->state().name, "move");
}

TEST(StateMachineManual, ADescriptionDashesAndComesBack) {
  constexpr const char* source = SINEW_SOURCE_DIR "/examples/mannequin.states.json";
  EXPECT_THAT(content_of(SINEW_SOURCE_DIR "/docs/state_machines.md"), testing::HasSubstr(content_of(source)));
  const auto& clips = mannequin().clip_set;
  Skin skin = must(Skin::create({.skeleton = clips->skeleton()}));
  const auto machine = must(StateMachine::create(must(StateGraph::create(clips, must(import_state_graph(source))))));
  must(skin.attach(machine));

  std::vector<std::string> visited{machine->state().name};
  for (int frame = 0; frame < 300; ++frame) {
    must(machine->set("speed", frame < 240 ? 2.5F : 0));
    if (frame == 60) must(machine->set("dash"));
    must(skin.update(1.0F / 60));
    if (machine->state().name != visited.back()) visited.push_back(machine->state().name);
  }
  EXPECT_THAT(visited, testing::ElementsAre("stand", "move", "dash", "move", "stand"));
}

}  // namespace
}  // namespace sinew::test::state_graphs
