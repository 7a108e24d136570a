#include "states.hpp"
#include "support/math.hpp"

namespace sinew::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(ViewerFiles, DroppedModelsReplaceAndDroppedClipsAdd) {
  const TemporaryFolder folder;
  ViewerState state = mannequin_state();
  const std::filesystem::path nod = write_nod(folder, "nod");
  state.update({.dropped = {nod, nod}}, {});
  EXPECT_THAT(state.viewer().title(), HasSubstr("nod (10 of 10"));

  state.update({.dropped = {nod, folder.path() / "mannequin.glb"}}, {});
  EXPECT_EQ(state.files().model_path(), folder.path() / "mannequin.glb");
  EXPECT_THAT(state.viewer().title(), HasSubstr("nod (1 of 1"));
  state.remove_clips(nod);
  EXPECT_THAT(state.viewer().model().clips, IsEmpty());
  EXPECT_THAT(state.messages, IsEmpty());
}

TEST(ViewerFiles, AModelsOwnClipsReturnWhenItsClipFilesAreClosed) {
  const TemporaryFolder folder;
  const std::filesystem::path nod[] = {write_nod(folder, "nod")};
  ViewerState state({mannequin_clips[0], nod}, {}, {}, {});
  state.remove_clips(nod[0]);
  EXPECT_THAT(state.viewer().title(), HasSubstr("(1 of 9"));
}

TEST(ViewerFiles, ClipsThatAreAddedLaterFollowTheModelsOwn) {
  const TemporaryFolder folder;
  ViewerState state({mannequin_clips[0], {}}, {}, {}, {});
  const std::size_t own = state.viewer().model().clips.size();
  state.add_clips(write_nod(folder, "nod"));
  EXPECT_EQ(state.viewer().model().clips.size(), own + 1);
  EXPECT_EQ(state.viewer().playback().clip()->name(), "nod");
}

TEST(ViewerFiles, ABadFileLeavesTheModelAndAMessage) {
  const TemporaryFolder folder;
  ViewerState state = mannequin_state();
  const std::filesystem::path other_rig = SINEW_SOURCE_DIR "/examples/press.anim";
  for (const auto& path : {folder.write("cut.glb", "glTF"), folder.path() / "absent.bvh", other_rig}) {
    state.open({path});
    ASSERT_EQ(state.messages.size(), 1U);
    EXPECT_TRUE(state.messages[0].is_error);
    EXPECT_THAT(state.messages[0].text, HasSubstr(path.filename().string()));
    EXPECT_EQ(state.generation(), 0);
    EXPECT_THAT(state.files().clip_paths(), ElementsAre(mannequin_clips[0]));
  }
}

TEST(ViewerFiles, AChangedFileIsReloadedAndTheViewCarriesOn) {
  const TemporaryFolder folder;
  ViewerState state = mannequin_state();
  state.add_clips(write_nod(folder, "nod", 5));
  state.viewer().playback().set_layers({{.clip = 9}, {.clip = 2, .weight = 0.5F, .mask = {{"left_upper_leg"}}}});
  state.viewer().playback().seek(0.5F);
  state.set_puppet({.mode = RagdollMode::animated});
  state.update({.turn = {0.2F, 0}}, {});
  const float yaw = state.viewer().camera().yaw;
  const Mat3x4 head = joint_matrix(state, "head"), foot = joint_matrix(state, "left_foot");
  keep_up(state, 1);
  EXPECT_EQ(state.generation(), 1);

  folder.write("nod.anim", "{");
  keep_up(state, 1);
  ASSERT_EQ(state.messages.size(), 1U);
  EXPECT_THAT(state.messages[0].text, HasSubstr("nod.anim"));
  state.messages.clear();
  keep_up(state, 1);
  EXPECT_THAT(state.messages, IsEmpty()) << "it is not tried again until it changes";
  EXPECT_TRUE(near(joint_matrix(state, "head"), head, 1e-5F));

  write_nod(folder, "nod", 80);
  state.watches_files = false;
  keep_up(state, 1);
  EXPECT_EQ(state.generation(), 1);
  state.watches_files = true;
  keep_up(state, 1);
  EXPECT_EQ(state.generation(), 2);
  EXPECT_FALSE(near(joint_matrix(state, "head"), head, 0.1F));
  EXPECT_TRUE(near(joint_matrix(state, "left_foot"), foot, 1e-5F));
  EXPECT_THAT(state.viewer().title(), HasSubstr("nod (10 of 10, paused"));
  EXPECT_EQ(state.viewer().camera().yaw, yaw);
  EXPECT_NE(state.viewer().puppet().ragdoll(), nullptr);
}

TEST(ViewerFiles, ClipFilesAreKnownByName) {
  for (const char* name :
       {"a.anim", "A.BVH", "HERO.ANI.GLB", "out/a.ani.glb/", "out/a.ani.glb/mesh.prefab", "a.clip"}) {
    EXPECT_TRUE(is_clip_file(name)) << name;
  }
  for (const char* name : {"a.glb", "ani.gltf", "a.ani.glb/../b.glb", "a.glb/mesh.prefab"})
    EXPECT_FALSE(is_clip_file(name)) << name;
}

TEST(ViewerFiles, SearchTakesWordsInAnyOrderAndCase) {
  const TemporaryFolder folder;
  ViewerState state = mannequin_state();
  state.add_clips(write_nod(folder, "Slow_Walk 走路"));
  const auto found = [&](const char* words) {
    state.search = words;
    return state.found_clips();
  };
  EXPECT_THAT(found(" "), testing::SizeIs(10));
  EXPECT_THAT(found("WALK"), ElementsAre(1, 9));
  EXPECT_THAT(found("路 slow"), ElementsAre(9));
  EXPECT_THAT(found("walk fast"), IsEmpty());
}

}  // namespace
}  // namespace sinew::test
