#include <random>

#include "panels.hpp"
#include "support/math.hpp"

namespace sinew::test {
namespace {

/// The mannequin at rest in an empty clip of 60 frames.
class Editor : public Panels {
 protected:
  Editor() { press(Key::n, {Key::left_control}); }

  ClipEditor& editor() { return *state.editor(); }
  const ClipDraft& draft() { return editor().draft(); }
  int joint(const char* name) { return draft().skeleton->find_joint(name).value(); }
  void choose(const char* name, float frame) {
    editor().choose_joint(joint(name));
    editor().seek(frame);
    idle();
  }
  std::vector<float> key_frames(const char* name) {
    std::vector<float> frames;
    for (const AnimKey& key : draft().keys({joint(name)})) frames.push_back(key.frame);
    return frames;
  }

  Vec2 on_screen(Vec3 point) {
    const PixelRect view = shell.view(size);
    return pixel_of(state, point, view.size) + Vec2{static_cast<float>(view.left), 0};
  }
  Vec2 on_screen(const char* name) { return on_screen(joint_position(state, name)); }
  /// While the sheet shows 60 frames. Row 0 holds the events, row 1 all keys, and row -1 is the ruler.
  static Vec2 on_sheet(float frame, int row) { return {200 + frame * 16.635F, 550.F + 20 * row}; }
  static bool is_asking() { return GImGui->OpenPopupStack.Size > 0; }
};

TEST_F(Editor, AJointIsPickedInTheViewOrTheTree) {
  click_at({120, 213});
  EXPECT_EQ(editor().joint(), joint("hips"));
  click_at(on_screen("left_lower_leg"));
  EXPECT_EQ(editor().joint(), joint("left_lower_leg"));
  click_at(lerp(on_screen("right_upper_arm"), on_screen("right_lower_arm"), 0.5F));
  EXPECT_EQ(editor().joint(), joint("right_upper_arm")) << "a bone picks the joint that turns it";
  click_at({300, 40});
  EXPECT_EQ(editor().joint(), -1);

  press(Key::f, {Key::left_control});
  type(U"toes right");
  EXPECT_EQ(editor().joint(), joint("right_toes"));
  EXPECT_FALSE(editor().document().is_modified());
}

TEST_F(Editor, TheGizmoFollowsTheMouseUnderATurnedStretchedAndMirroredParent) {
  editor().document().edit("bend", [&](ClipDraft& changed) {
    set_value(changed, {joint("hips"), ChannelProperty::scale}, {}, {-1.2F, 1.2F, 1.2F});
    set_angles(changed, joint("chest"), {}, {20, 30, 0});
    changed.motions.push_back({"left_upper_arm", {}, z_axis, -30, 0, 5});
  });
  choose("left_upper_arm", 10);
  press(Key::c);
  const float yaw = state.viewer().camera().yaw;
  const Vec2 middle = on_screen("left_upper_arm"), hand = on_screen("left_hand") - middle;
  drag(middle + Vec2{Gizmo::outer_radius, 0}, middle + Vec2{5, Gizmo::outer_radius}, {Key::left_control});
  EXPECT_LT(length(on_screen("left_hand") - middle - perpendicular(hand)), 0.5F);
  EXPECT_EQ(key_frames("left_upper_arm"), (std::vector<float>{0, 10}));

  press(Key::w);
  drag(middle, middle + Vec2{60, -25});
  EXPECT_LT(length(on_screen("left_upper_arm") - middle - Vec2{60, -25}), 0.5F);
  press(Key::x);
  const Vec3 before = joint_position(state, "left_upper_arm");
  drag(on_screen(before) + Vec2{0, -45}, on_screen(before) + Vec2{30, -85});
  EXPECT_TRUE(near(normalize(joint_position(state, "left_upper_arm") - before), y_axis, 1e-3F));
  EXPECT_EQ(state.viewer().camera().yaw, yaw);

  for (int step = 0; step < 3; ++step) press(Key::z, {Key::left_control});
  EXPECT_LT(length(on_screen("left_hand") - middle - hand), 0.01F);
}

TEST_F(Editor, EachRingTurnsAboutItsAxisAndEscapePutsItBack) {
  choose("head", 0);
  const Vec3 middle = joint_position(state, "head");
  const float radius = 0.1F * Gizmo::radius / length(on_screen(middle + y_axis * 0.1F) - on_screen(middle));
  const std::pair<Vec3, Vec3> rings[] = {{x_axis, {0, 1, 1}}, {y_axis, {1, 0, 1.5F}}, {z_axis, {1, 1, 0}}};
  for (const auto& [axis, towards] : rings) {
    const Vec3 spoke = normalize(towards) * radius;
    cursor = on_screen(middle + spoke);
    frame();
    frame({.buttons = {true}});
    cursor = on_screen(middle + rotate(to_quat(AxisAngle{axis, radians(30)}), spoke));
    frame({.buttons = {true}});
    EXPECT_TRUE(near(angles_at(draft(), joint("head"), 0), axis * 30, 3));
    frame({.keys = {Key::escape}, .buttons = {true}});
    idle();
    ASSERT_NE(state.editor(), nullptr);
    EXPECT_FALSE(editor().document().is_modified());
  }
}

TEST_F(Editor, ATypedAngleSetsAKeyThatCanBeAWholeTurn) {
  choose("head", 20);
  click("editor right", {"Pose", "Whole turns"});
  click("editor right", {"Pose", "Turn##value", nullptr});
  type(U"360");
  EXPECT_TRUE(near(angles_at(draft(), joint("head"), 10), {180, 0, 0}, 0.01F));
  click("editor right", {"Pose", "Rest"});
  EXPECT_EQ(angles_at(draft(), joint("head"), 20), Vec3{});
}

TEST_F(Editor, KeysAreSetMovedEasedCopiedAndDeletedOnTheSheet) {
  using Frames = std::vector<float>;
  choose("head", 0);
  for (const float frame : {10, 20}) {
    click_at(on_sheet(frame, -1));
    click("editor bottom", {"Key"});
  }
  drag(on_sheet(10, 2), on_sheet(25, 2));
  EXPECT_EQ(key_frames("head"), (Frames{20, 25}));
  drag(on_sheet(15, 4), on_sheet(30, 2));
  drag(on_sheet(20, 1), on_sheet(15, 1));
  EXPECT_EQ(key_frames("head"), (Frames{15, 20}));

  click("editor bottom", {"##ease"});
  const ImGuiWindow& list = *GImGui->OpenPopupStack.back().Window;
  click_at({list.Pos.x + 30, list.Pos.y + 35});
  EXPECT_EQ(common_ease(draft(), editor().selection.keys), Ease::step);

  press(Key::c, {Key::left_control});
  click_at(on_sheet(40, -1));
  press(Key::v, {Key::left_control});
  EXPECT_EQ(key_frames("head"), (Frames{15, 20, 40, 45}));
  click_at(on_sheet(20, 2));
  press(Key::del);
  EXPECT_EQ(key_frames("head"), (Frames{15, 40, 45}));
  click("editor bottom", {"Undo"});
  EXPECT_EQ(key_frames("head").size(), 4U);
  click("editor bottom", {"Redo"});
  click_at(on_sheet(5, 2));
  frame({.buttons = {true}});
  idle();
  EXPECT_EQ(key_frames("head"), (Frames{5, 15, 40, 45})) << "a double click sets a key";
}

TEST_F(Editor, MotionsAndEventsAreAddedTypedAndDragged) {
  choose("left_upper_arm", 10);
  click("editor right", {"Motions", "Add a turn"});
  click("editor right", {"Motions", "##amount", nullptr});
  type(U"400");
  drag(on_sheet(15, 3), on_sheet(20, 3));
  drag(on_sheet(30, 3), on_sheet(40, 3));
  const AnimMotion motion = draft().motions.at(0);
  EXPECT_EQ(std::tuple(motion.joint, motion.amount, motion.from, motion.to), std::tuple("left_upper_arm", 400, 15, 40));

  click("editor right", {"Events", "Add an event"});
  type(U"whoosh");
  drag(on_sheet(10, 0), on_sheet(12, 0));
  EXPECT_EQ(std::pair(draft().events.at(0).name, draft().events[0].frame), std::pair(std::string("whoosh"), 12.F));
  for (int step = 0; step < 3; ++step) press(Key::z, {Key::left_control});
  EXPECT_TRUE(draft().events.empty());
  EXPECT_TRUE(editor().selection.is_empty());
}

TEST_F(Editor, ThePathPassesThroughWhereTheJointIsShownAtEachFrame) {
  editor().document().edit("wave", [&](ClipDraft& changed) { set_angles(changed, joint("chest"), {60}, {0, 90, 0}); });
  choose("left_hand", 0);
  const Overlay with_path = state.editor_view().overlay();
  for (const float frame : {13, 37, 60}) {
    choose("left_hand", frame);
    const Vec3 hand = joint_position(state, "left_hand");
    EXPECT_TRUE(
        std::ranges::any_of(with_path.lines, [&](const auto& line) { return distance(line.to, hand) < 1e-4F; }));
  }
}

TEST_F(Editor, WhateverTheMouseAndKeysDoCanBeUndone) {
  constexpr Key keys[] = {Key::k, Key::w,   Key::e,     Key::down,  Key::right, Key::a, Key::c,
                          Key::v, Key::del, Key::space, Key::enter, Key::x,     Key::z, Key::tab};
  constexpr PixelRect places[] = {{450, 20, {350, 400}}, {1010, 30, {260, 400}}, {0, 485, {1280, 170}}};
  std::mt19937 random(GTEST_FLAG_GET(random_seed));
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  const auto somewhere = [&](PixelRect in) {
    return Vec2{static_cast<float>(in.left + below(in.size.width)), static_cast<float>(in.top + below(in.size.height))};
  };
  for (int step = 0; step < 1000; ++step) {
    const int kind = below(6);
    const std::vector<Key> held(below(2), below(4) == 0 ? Key::left_shift : Key::left_control);
    const Vec2 start = somewhere(places[below(3)]);
    if (kind == 0) click_at(start);
    if (kind == 1) drag(start, start + Vec2{below(200) - 100.F, below(60) - 30.F}, held);
    if (kind == 2) frame({.wheel = below(5) - 2.F, .held = held, .text = below(2) == 0 ? U"-7" : U"1e30"});
    if (kind > 2) press(keys[below(std::ssize(keys))], held);
  }
  must(Clip::create(must(bake_anim(to_file(draft()), draft().skeleton))));
  int edits = 0;
  for (; !editor().document().undo_label().empty(); ++edits) editor().undo();
  EXPECT_GT(edits, 10);
  EXPECT_TRUE(draft().tracks.empty() && draft().motions.empty() && draft().events.empty());
}

TEST_F(Editor, EveryWayOutAsksAboutUnsavedWork) {
  choose("head", 5);
  press(Key::k);
  const Input ways_out[] = {{.wants_to_close = true},
                            {.keys = {Key::escape}},
                            {.keys = {Key::o}, .held = {Key::left_control}},
                            {.dropped = {mannequin_file}}};
  for (const Input& way_out : ways_out) {
    frame(way_out);
    idle();
    EXPECT_TRUE(is_asking());
    press(Key::escape);
    ASSERT_TRUE(state.editor() != nullptr && !is_asking() && !shell.wants_to_quit());
  }
  frame({.dropped = {mannequin_file}});
  idle();
  click("Save the clip", {"Discard"});
  EXPECT_EQ(state.editor(), nullptr);
  EXPECT_TRUE(state.files().clip_paths().empty()) << "the file that was dropped is opened";
}

TEST_F(Editor, QuittingWaitsForASaveThatWorksAndReplacesNothingUnasked) {
  const TemporaryFolder folder;
  const std::filesystem::path taken = folder.write("taken.anim", "precious");
  choose("head", 5);
  press(Key::k);
  frame({.wants_to_close = true});
  press(Key::enter);
  type((taken / "nod").u32string());
  EXPECT_TRUE(is_asking() && editor().document().is_modified() && !shell.wants_to_quit());

  type((folder.path() / "taken").u32string());
  press(Key::enter);
  EXPECT_EQ(content_of(taken), "precious");
  click("Save the clip", {"Replace"});
  EXPECT_EQ(must(import_anim(taken)).tracks.at(0).target, "head");
  EXPECT_TRUE(shell.wants_to_quit());
}

}  // namespace
}  // namespace sinew::test
