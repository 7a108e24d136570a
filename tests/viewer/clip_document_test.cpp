#include <random>

#include "sinew/anim/kernels.hpp"
#include "states.hpp"
#include "support/math.hpp"
#include "viewer/editor/clip_start.hpp"

namespace sinew::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr TrackId arm_turn{0, ChannelProperty::rotation}, hand_place{1, ChannelProperty::translation};

ClipDocument arm_document() {
  SkeletonDef def{.joints = {{"arm", -1, {.rotation = to_quat(AxisAngle{z_axis, 0.5F})}}, {"hand", 0, {x_axis}}},
                  .morphs = {{"grip"}}};
  return ClipDocument({.skeleton = must(Skeleton::create(std::move(def)))});
}

/// Keys the hand's height at each frame to the frame's number.
void key_hand(ClipDocument& document, std::initializer_list<float> frames) {
  document.edit("key", [&](ClipDraft& draft) {
    for (const float frame : frames) set_value(draft, hand_place, {frame}, {1, frame, 0});
  });
}

std::vector<std::pair<float, float>> hand_keys(const ClipDraft& draft) {
  std::vector<std::pair<float, float>> keys;
  for (const AnimKey& key : draft.keys(hand_place)) keys.emplace_back(key.frame, key.value.y);
  return keys;
}

std::string text_of(const ClipDraft& draft) { return must(format_anim(to_file(draft))); }

void expect_same_motion(const ClipDocument& document, const BoundClip& clip, float tolerance) {
  const ClipDraft& draft = document.draft();
  EXPECT_NEAR(draft.length() / draft.frame_rate, clip.clip()->duration(), 1e-4F);
  for (int step = 0; step < 20; ++step) {
    const float frame = draft.length() * (step + 0.371F) / 20;
    Pose played = draft.skeleton->rest_pose();
    must(sample(clip, frame / draft.frame_rate, played));
    std::vector<Mat3x4> matrices(played.joint_count());
    must(local_to_model(*draft.skeleton, played, matrices));
    for (int joint = 0; joint < played.joint_count(); ++joint) {
      const Vec3 shown = translation_of(document.curves().model_matrix_at(joint, frame));
      ASSERT_TRUE(near(shown, translation_of(matrices[joint]), tolerance)) << "joint " << joint << ", frame " << frame;
    }
    if (played.morph_weights().empty()) continue;
    EXPECT_NEAR(document.curves().pose_at(frame).morph_weights()[0], played.morph_weights()[0], tolerance);
  }
}

TEST(ClipDocument, KeysAreMovedCopiedEasedAndDeleted) {
  using Keys = std::vector<std::pair<float, float>>;
  ClipDocument document = arm_document();
  key_hand(document, {10, 20});
  ClipDraft draft = document.draft();
  EXPECT_EQ(hand_keys(draft), (Keys{{0, 0}, {10, 10}, {20, 20}})) << "a new track starts from rest";

  KeySelection chosen = move_keys(draft, {{hand_place, {10}}}, 15);
  EXPECT_EQ(hand_keys(draft), (Keys{{0, 0}, {20, 20}, {25, 10}}));
  chosen[hand_place].insert(20);
  chosen = move_keys(draft, chosen, -99);
  EXPECT_EQ(hand_keys(draft), (Keys{{0, 20}, {5, 10}})) << "they stop at the start, and replace what was there";

  set_ease(draft, {{hand_place, {0}}}, Ease::in);
  EXPECT_EQ(common_ease(draft, chosen), std::nullopt);
  EXPECT_NEAR(keyed_value(draft, hand_place, 2.5F).y, 17.5F, 1e-3F);
  chosen = paste_keys(draft, copy_keys(draft, chosen), 30);
  EXPECT_EQ(hand_keys(draft), (Keys{{0, 20}, {5, 10}, {30, 20}, {35, 10}}));
  EXPECT_EQ(common_ease(draft, {{hand_place, {0, 30}}}), Ease::in);

  delete_keys(draft, chosen);
  EXPECT_EQ(draft.length(), 5);
  delete_keys(draft, {{hand_place, {0, 5}}});
  EXPECT_TRUE(draft.tracks.empty());
}

TEST(ClipDocument, AnglesCountWholeTurnsAndATurnCanGoIntoEveryKey) {
  ClipDraft draft = arm_document().draft();
  const Quat rest = draft.skeleton->rest_pose().joint(0).rotation;
  set_angles(draft, 0, {10}, {0, 120, 0});
  EXPECT_TRUE(near(angles_at(draft, 0, 10), {0, 120, 0}, 1e-2F));
  turn_joint(draft, 0, {5, true}, {x_axis, 1});
  EXPECT_EQ(draft.keys(arm_turn).size(), 2U);
  EXPECT_LT(angle_between(to_quat(draft.keys(arm_turn)[0].value), to_quat(AxisAngle{x_axis, 1}) * rest), 1e-3F);

  draft.set_track(arm_turn, {"arm", AnimProperty::angles, {{0, {}}}});
  turn_joint(draft, 0, {20}, {z_axis, radians(720)});
  EXPECT_TRUE(near(angles_at(draft, 0, 15), {0, 0, 540}, 1e-2F));
}

TEST(ClipDocument, ADragIsOneStepAndARefusedEditIsNone) {
  ClipDocument document = arm_document();
  const auto drag_to = [&](float height) {
    document.drag("lift", [&](ClipDraft& draft) { move_joint(draft, 1, {}, {0, height, 0}); });
  };
  const auto height = [&] { return document.curves().joint_at(1, 0).translation.y; };
  drag_to(1);
  drag_to(3);
  document.settle();
  EXPECT_EQ(height(), 3);
  document.undo();
  EXPECT_FALSE(document.is_modified());

  drag_to(7);
  document.cancel_drag();
  EXPECT_THROW(drag_to(NAN), std::runtime_error);
  EXPECT_THROW(key_hand(document, {1e9F}), std::runtime_error);
  EXPECT_EQ(height(), 0);
  EXPECT_EQ(document.redo_label(), "lift");
  document.redo();
  EXPECT_EQ(height(), 3);

  for (std::size_t step = 0; step < ClipDocument::undo_limit; ++step) key_hand(document, {5});
  while (!document.undo_label().empty()) document.undo();
  EXPECT_THAT(hand_keys(document.draft()), ElementsAre(std::pair(0, 3)));
}

TEST(ClipDocument, RandomEditsPlayAsShownAndUndoExactly) {
  std::mt19937 random(7);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  ClipDocument document = arm_document();
  const auto change = [&](ClipDraft& draft) {
    const KeyPlace place{static_cast<float>(below(40)), below(5) == 0};
    KeySelection chosen;
    for (const auto& [id, track] : draft.tracks) select_keys(chosen, draft, id, place.frame, place.frame + 4);
    const auto ease = static_cast<Ease>(below(7));
    const int kind = below(12);
    if (kind < 3) turn_joint(draft, 0, place, {Mat3{}.columns[kind], below(20) / 10.F});
    if (kind == 3) move_joint(draft, 1, place, {0, below(9) / 9.F, 0});
    if (kind == 4) set_value(draft, {0, ChannelProperty::morph_weight}, place, {below(9) / 9.F});
    if (kind == 5) move_keys(draft, chosen, below(20) - 10);
    if (kind == 6) paste_keys(draft, copy_keys(draft, chosen), below(40));
    if (kind == 7) set_ease(draft, chosen, ease);
    if (kind == 8) delete_keys(draft, chosen);
    if (kind == 9 && draft.motions.size() > 1) draft.motions.clear();
    if (kind == 9) draft.motions.push_back({below(2) == 0 ? "arm" : "hand", {}, z_axis, 50, 0, place.frame + 1});
    if (kind == 10) set_frame_rate(draft, 20 + below(20));
    if (kind == 11) draft.set_track(arm_turn, with_rotations_as(AnimProperty::angles, draft.track(arm_turn), {}));
  };
  const TemporaryFolder folder;
  std::vector<std::string> texts;
  for (int step = 1; step <= 120; ++step) {
    texts.push_back(text_of(document.draft()));
    document.edit("change", change);
    if (step % 20 != 0) continue;
    document.save(folder.path() / "arm.anim");
    expect_same_motion(document, must(open_prefab(document.path())).prefab.clip_set->clips()[0], 2e-3F);
  }
  for (; !texts.empty(); texts.pop_back()) {
    document.undo();
    ASSERT_EQ(text_of(document.draft()), texts.back());
  }
  EXPECT_TRUE(near(document.curves().joint_at(1, 20).translation, x_axis, 0));
}

TEST(ClipDocument, AFailedSaveLosesNothing) {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder.path() / "arm.anim";
  ClipDocument document = arm_document();
  key_hand(document, {10});
  document.save(path);
  EXPECT_FALSE(document.is_modified() || document.would_replace(path));

  key_hand(document, {20});
  folder.write(".arm.anim.new/in the way", "");
  const auto before = files_under(folder.path());
  for (const auto& bad : {path, path / "below a file.anim", folder.path()})
    EXPECT_THROW(document.save(bad), std::runtime_error);
  EXPECT_EQ(files_under(folder.path()), before);
  EXPECT_TRUE(document.is_modified());
  EXPECT_EQ(document.path(), path);
  EXPECT_EQ(hand_keys(document.draft()).size(), 3U);
  document.undo();
  EXPECT_FALSE(document.is_modified());

  last_write_time(path, last_write_time(path) + std::chrono::seconds(5));
  EXPECT_TRUE(document.would_replace(path)) << "another program has written it";
}

TEST(ClipStart, AnImportedClipIsCopiedOnWholeFrames) {
  for (const bool retargets : {false, true}) {
    ViewerState state = mannequin_state("run");
    if (retargets) state.set_fit({.retarget = true});
    const BoundClip played = state.viewer().model().clip_set->clips()[2];
    state.edit_clip();
    const ClipDocument& document = state.editor()->document();
    EXPECT_EQ(document.draft().name, "run");
    EXPECT_EQ(document.draft().length(), 22);
    EXPECT_TRUE(document.path().empty() && !document.is_modified());
    expect_same_motion(document, played, 1e-3F);
  }
  const TemporaryFolder folder;
  ViewerState state({folder.write("take.bvh",
                                  "HIERARCHY ROOT a { OFFSET 0 0 0 CHANNELS 1 Xrotation End Site { OFFSET 0 1 0 } }\n"
                                  "MOTION\nFrames: 4\nFrame Time: .0083333\n0\n20\n25\n70\n"),
                     {}},
                    {}, {}, {});
  state.edit_clip();
  EXPECT_EQ(state.editor()->draft().frame_rate, 120);
  EXPECT_EQ(state.editor()->draft().length(), 3);
}

TEST(ClipStart, RealFilesKeepTheirMotionThroughASave) {
  const std::filesystem::path corpus = SINEW_SHARED_DIR "/corpus";
  if (!exists(corpus)) GTEST_SKIP() << "the corpus is absent";
  const TemporaryFolder folder;
  for (const char* name : {"characters/CesiumMan.glb", "characters/RobotExpressive.glb", "mocap/131_03.bvh"}) {
    SCOPED_TRACE(name);
    ModelFiles files(corpus / name, {});
    std::vector<std::string> warnings;
    const std::shared_ptr<const Prefab> model = files.load(warnings);
    ClipDocument document = start_from_clip(files, *model, static_cast<int>(model->clips.size()) - 1, warnings);
    document.save(folder.path() / "copy.anim");
    const Prefab saved = must(open_prefab(document.path())).prefab;
    EXPECT_EQ(saved.skeleton->content_hash(), model->skeleton->content_hash());
    for (const Prefab* prefab : {model.get(), &saved})
      expect_same_motion(document, prefab->clip_set->clips().back(), 1e-3F);
  }
}

TEST(ClipStart, AnAnimFileIsEditedAsItWasWrittenAndSavesAnywhere) {
  const TemporaryFolder folder, elsewhere;
  ViewerState state = mannequin_state();
  const std::filesystem::path nod = write_nod(folder, "nod");
  state.add_clips(nod);
  state.edit_clip();
  ClipDocument& document = state.editor()->document();
  EXPECT_EQ(document.path(), nod);
  document.edit("nod more", [](ClipDraft& draft) { draft.motions.at(0).amount = 75; });
  document.save(nod);
  EXPECT_EQ(must(import_anim(nod)).model, "mannequin.glb");
  document.save(elsewhere.path() / "nod.anim");

  state.close_editor();
  EXPECT_THAT(state.messages, testing::IsEmpty());
  state.viewer().playback().seek(1);
  EXPECT_NEAR(degrees(angle_between({}, to_rigid_transform(joint_matrix(state, "head")).rotation)), 75, 0.48F)
      << "compression may stray by 0.25 mm at 3 cm from a joint";
}

TEST(ClipStart, AFileWithJointsThatTheModelLacksIsOnlyCopied) {
  const TemporaryFolder folder;
  ViewerState state = mannequin_state();
  AnimFile file = must(to_anim({.skeleton = state.viewer().model().skeleton}));
  file.skeleton.joints.push_back({"tail", 1, {y_axis * 0.1F}});
  for (const char* joint : {"head", "neck", "tail"}) file.motions.push_back({joint, {}, x_axis, 10, 0, 10});
  must(export_anim(file, folder.path() / "wag.anim"));
  state.add_clips(folder.path() / "wag.anim");
  state.edit_clip();
  EXPECT_EQ(state.editor()->draft().motions.size(), 2U);
  EXPECT_TRUE(state.editor()->document().path().empty());
  EXPECT_THAT(state.messages.at(0).text, HasSubstr("\"tail\""));
}

}  // namespace
}  // namespace sinew::test
