#include "panels.hpp"
#include "pictures.hpp"
#include "viewer/ui/ui_renderer.hpp"

namespace sinew::test {
namespace {

TEST_F(Panels, TypingSearchesAndIsNoShortcut) {
  click("left", {"Clips", "##search"});
  frame({.keys = {Key::q}, .text = U"q"});
  EXPECT_FALSE(shell.wants_to_quit());
  EXPECT_EQ(state.search, "q");
  press(Key::backspace);
  frame({.text = U"RU"});
  press(Key::enter);
  EXPECT_EQ(state.viewer().playback().clip()->name(), "run");
  frame({.keys = {Key::q}});
  EXPECT_TRUE(shell.wants_to_quit());
}

TEST_F(Panels, TheTimelineScrubsWithoutTurningTheCamera) {
  Playback& playback = state.viewer().playback();
  const float yaw = state.viewer().camera().yaw;
  click("bottom", {"###play"});
  EXPECT_FALSE(playback.is_paused());
  click("bottom", {"ruler"});
  frame({.buttons = {true}});
  cursor = {size.width / 2.F, 100};
  frame({.turn = {0.3F, 0}, .buttons = {true}});
  idle();
  EXPECT_TRUE(playback.is_paused());
  EXPECT_NEAR(playback.time(), playback.clip()->duration() / 2, 1e-3F);
  EXPECT_EQ(state.viewer().camera().yaw, yaw);
  click("bottom", {"Step"});
  EXPECT_NEAR(playback.time(), playback.clip()->duration() / 2 + 1.F / 60, 1e-3F);
}

TEST_F(Panels, ButtonsShowOverlaysSwitchTheRagdollAndAddLayers) {
  click("right", {"Overlays", "Colliders"});
  EXPECT_EQ(state.viewer().puppet().settings().mode, RagdollMode::animated);
  EXPECT_GT(ImGui::GetBackgroundDrawList()->VtxBuffer.size(), 1000);
  click("right", {"Ragdoll", "Limp"});
  EXPECT_EQ(must(state.viewer().puppet().ragdoll()->mode()), RagdollMode::limp);
  click("right", {"Controllers", "Add a layer"});
  EXPECT_EQ(state.viewer().playback().layers().size(), 2U);
}

TEST_F(Panels, TheDialogOpensAPastedPathAndErrorsShowUntilDismissed) {
  const auto open = [&](const std::filesystem::path& path) {
    press(Key::o, {Key::left_control});
    press(Key::a, {Key::left_control});
    frame({.keys = {Key::v}, .held = {Key::left_control}, .clipboard = path.string()});
    press(Key::enter);
  };
  const TemporaryFolder folder;
  open(write_nod(folder, "100% ##nod"));
  EXPECT_EQ(state.viewer().playback().clip()->name(), "100% ##nod");

  press(Key::h);
  EXPECT_EQ(shell.view(size).size, size);
  open(folder.path() / "absent.glb");
  ASSERT_EQ(state.messages.size(), 1U);
  click("messages", {"Dismiss"});
  EXPECT_THAT(state.messages, testing::IsEmpty());

  press(Key::o, {Key::left_control});
  frame({.keys = {Key::escape}});
  EXPECT_FALSE(shell.wants_to_quit());
  idle();
  frame({.keys = {Key::escape}});
  EXPECT_TRUE(shell.wants_to_quit());
}

TEST_F(Panels, NamesGetTheirCharactersFromTheSystemsFonts) {
  const auto has_glyph = [this](ImWchar code) {
    return shell.ui().atlas().Fonts[0]->FindGlyphNoFallback(code) != nullptr;
  };
  EXPECT_FALSE(has_glyph(u'走'));
  const TemporaryFolder folder;
  frame({.dropped = {write_nod(folder, "Dvořák 走路")}});
  idle();
  EXPECT_TRUE(has_glyph(u'ř') && has_glyph(u'走')) << "it takes fonts-dejavu-core and fonts-wqy-microhei, or the like";
}

using OverlayDrawing = Drawing;

TEST_F(OverlayDrawing, ALineIsCutAtTheEyeAndDrawnWhereTheCameraSeesIt) {
  const Shot shot{.camera = {.yaw = 0, .pitch = 0}, .size = size};
  constexpr Pixel red{255, 0, 0};
  Ui ui(2);
  ui.begin_frame({}, size);
  draw_overlay({.lines = {{{0, 0, 0}, {1, 0, 50}, red}, {{0, 1, 9}, {0, -1, 9}, red}}}, shot.camera, {.size = size});
  ui.end_frame();
  Renderer renderer(64);
  const Picture picture = UiRenderer().draw(ui, renderer.draw(shot)).read();
  EXPECT_EQ(picture.at(90, 48), red);
  EXPECT_NEAR(differing_pixels(picture, draw(shot)), 48 * 3.5, 30);
}

}  // namespace
}  // namespace sinew::test
