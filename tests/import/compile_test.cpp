#include "gltf_file.hpp"

namespace sinew::test {
namespace {

using testing::ElementsAre;
using testing::Key;

class Compile : public testing::Test {
 protected:
  Result<ImportedPrefab> compile_bytes(const std::string& bytes, const ImportDef& def = {}) const {
    return compile(sources_.write("leg.glb", bytes), output_.path(), def);
  }
  std::string first_clip_name() const { return must(load_prefab(folder_)).clips.at(0)->name(); }

  TemporaryFolder sources_;
  TemporaryFolder output_;
  std::filesystem::path folder_ = output_.path() / "leg.glb";
};

TEST_F(Compile, GivesAFolderThatOpensAsTheSourceDoes) {
  const Prefab compiled = must(compile_bytes(leg_file().glb())).prefab;
  for (const std::filesystem::path& path :
       {sources_.path() / "leg.glb", folder_, folder_ / "", folder_ / "mesh.prefab"}) {
    Imported opened(must(open_prefab(path)));
    EXPECT_EQ(opened.prefab.clips.at(0)->content_hash(), compiled.clips[0]->content_hash());
    EXPECT_TRUE(near(opened.play(0, 1).vertex(1), {1, 1, 0}, 1e-3F));
    EXPECT_TRUE(
        must(open_prefab(path, {.keep_clip = [](int, std::string_view) { return false; }})).prefab.clips.empty());
  }
  const Prefab of_clip = must(open_prefab(folder_ / "lift.clip")).prefab;
  EXPECT_TRUE(validate(of_clip));
  EXPECT_EQ(of_clip.clips.at(0)->content_hash(), compiled.clips[0]->content_hash());
}

TEST_F(Compile, GivesTheSameBytesFromAnyFolderOnAnyNumberOfThreads) {
  GltfFile file = leg_file();
  for (int clip = 1; clip < 12; ++clip) {
    file.clip("kick", {{1, "rotation", {0, 1}, file.accessor(4, {0, 0, 0, 1, 0.1F * clip, 0, 0, 1})}});
  }
  must(compile_bytes(file.glb()));
  ThreadPool pool(4);
  const TemporaryFolder again;
  must(compile(sources_.write("other place/leg.glb", file.glb()), again.path(), {.jobs = &pool}));
  EXPECT_TRUE(files_under(again.path()) == files_under(output_.path()));
}

TEST_F(Compile, KeepsEveryClipNameAndMakesNoPathOfOne) {
  GltfFile file = leg_file();
  const std::vector<std::string> names{"..",       "../../escape", "/root", "a|b", "a/b",
                                       R"(c:\\d)", "LIFT",         "走路",  "été", std::string(400, 'n')};
  for (const std::string& name : names) file.clip(name, {});
  must(compile_bytes(file.glb()));
  const auto files = files_under(output_.path());
  EXPECT_EQ(files.size(), names.size() + 5);
  for (const auto& [name, content] : files) EXPECT_EQ(std::filesystem::path(name).parent_path(), "leg.glb");
  const Prefab loaded = must(load_prefab(folder_));
  for (const char* name : {"lift", "..", "../../escape", "a|b", "a/b", R"(c:\d)", "LIFT", "走路"}) {
    EXPECT_EQ(loaded.clips[must(loaded.clip_set->find(name))]->name(), name);
  }
}

TEST_F(Compile, AgainLeavesNoStaleFileAndKeepsWhatIsNotItsOwn) {
  must(compile_bytes(leg_file("old").glb()));
  output_.write("leg.glb/notes/read me.txt", "mine");
  must(compile_bytes(leg_file("new").glb()));
  EXPECT_THAT(files_under(output_.path()),
              ElementsAre(Key("leg.glb/mesh.prefab"), Key("leg.glb/mesh_0.mesh"), Key("leg.glb/new.clip"),
                          Key("leg.glb/notes/read me.txt"), Key("leg.glb/rig.skeleton"), Key("leg.glb/skin.binding")));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(output_.path()), {}), 1);
}

TEST_F(Compile, ThatFailsLeavesEarlierOutputAsItWas) {
  EXPECT_FALSE(compile_bytes("not a model"));
  EXPECT_TRUE(is_empty(output_.path()));

  must(compile_bytes(leg_file("old").glb()));
  const auto before = files_under(output_.path());
  EXPECT_FALSE(compile_bytes(leg_file("new").glb().substr(0, 500)));
  EXPECT_TRUE(files_under(output_.path()) == before);

  output_.write(".leg.glb.new", "a file where the new folder would be written");
  EXPECT_TRUE(fails_with(compile_bytes(leg_file("new").glb()), ErrorCode::io, "cannot be written"));
  EXPECT_EQ(first_clip_name(), "old");
}

TEST_F(Compile, ClearsUpAfterOneThatWasKilled) {
  must(compile_bytes(leg_file().glb()));
  output_.write("leg.glb/notes.txt", "mine");
  const auto clean = files_under(output_.path());
  rename(folder_, output_.path() / ".leg.glb.old");
  output_.write(".leg.glb.new/half.clip", "SNEW");
  must(compile_bytes(leg_file().glb()));
  EXPECT_TRUE(files_under(output_.path()) == clean);
}

TEST_F(Compile, KeepsAnotherEnginesFilesAndTheFoldersPermissions) {
  must(compile_bytes(leg_file().glb()));
  output_.write("leg.glb/level.mesh", "another engine's");
  const auto whole = files_under(output_.path());
  output_.write("leg.glb/mesh.prefab", "damaged");
  permissions(folder_, std::filesystem::perms::owner_all);
  must(compile_bytes(leg_file().glb()));
  EXPECT_TRUE(files_under(output_.path()) == whole);
  EXPECT_EQ(status(folder_).permissions(), std::filesystem::perms::owner_all);
}

TEST_F(Compile, NeverReplacesItsOwnSource) {
  const std::filesystem::path source = sources_.write("leg.glb", leg_file().glb());
  EXPECT_TRUE(fails_with(compile(source, sources_.path()), ErrorCode::io, "Choose another output folder"));
  EXPECT_TRUE(content_of(source) == leg_file().glb());
}

TEST_F(Compile, FollowsALinkToTheFolder) {
  const TemporaryFolder elsewhere;
  create_directory(elsewhere.path() / "real");
  create_directory_symlink(elsewhere.path() / "real", folder_);
  must(compile_bytes(leg_file().glb()));
  EXPECT_TRUE(is_symlink(folder_));
  EXPECT_TRUE(load_prefab(elsewhere.path() / "real"));
}

}  // namespace
}  // namespace sinew::test
