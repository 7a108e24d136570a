#include "gltf_file.hpp"
#include "sinew/asset/library.hpp"
#include "sinew/import/compile.hpp"

namespace sinew::test {
namespace {

class Recompile : public testing::Test {
 protected:
  // A triangle whose corners lie in a file of their own, and whose image is missing.
  Recompile() {
    write_corners(1);
    source_ = folder_.write("art/flag.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
      "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
      "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
      "textures": [{"source": 0}], "images": [{"uri": "cloth.png"}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "data/corners.bin", "byteLength": 36}]})");
  }

  void write_corners(float width) const {
    folder_.write("art/data/corners.bin", raw_bytes<float>({0, 0, 0, width, 0, 0, 0, 1, 0}));
  }
  bool is_skipped(const ImportDef& def = {}) const { return must(compile(source_, output_, def)).was_unchanged; }
  bool compiles_once(const ImportDef& def = {}) const { return !is_skipped(def) && is_skipped(def); }

  TemporaryFolder folder_;
  std::filesystem::path source_;
  std::filesystem::path output_ = folder_.path() / "out";
};

TEST_F(Recompile, IsSkippedUntilAnyFileThatWasReadChanges) {
  const ImportedPrefab first = must(compile(source_, output_)), second = must(compile(source_, output_));
  EXPECT_TRUE(!first.was_unchanged && second.was_unchanged);
  EXPECT_THAT(second.warnings, testing::Contains(testing::HasSubstr("cloth.png")));
  EXPECT_EQ(second.warnings, first.warnings);
  EXPECT_EQ(second.prefab.parts.size(), 1U);

  write_corners(1);
  EXPECT_TRUE(is_skipped());
  write_corners(2);
  EXPECT_TRUE(compiles_once());
  folder_.write("art/cloth.png", "it turns up");
  EXPECT_TRUE(compiles_once());
  folder_.write("art/flag.gltf", content_of(source_) + " ");
  EXPECT_TRUE(compiles_once());

  rename(folder_.path() / "art", folder_.path() / "moved");
  EXPECT_TRUE(fails_with(compile(source_, output_), ErrorCode::not_found, "flag.gltf"));
  source_ = folder_.path() / "moved/./data/../flag.gltf";
  EXPECT_TRUE(is_skipped());
}

TEST_F(Recompile, IsNotSkippedForOtherOptionsOrDamagedOutput) {
  for (const ImportDef& def : {ImportDef{.max_error = 0.001F},
                               {.decode_textures = false},
                               {.allow_outside_files = true},
                               {.collider = ColliderKind::mesh},
                               {.hull = {8}},
                               {.bvh_unit = 1},
                               {.bvh_up = UpAxis::z}}) {
    EXPECT_TRUE(compiles_once());
    EXPECT_TRUE(compiles_once(def));
  }
  EXPECT_TRUE(compiles_once());
  EXPECT_FALSE(is_skipped({.skip_unchanged = false}));
  EXPECT_FALSE(is_skipped({.keep_clip = [](int, std::string_view) { return false; }}));
  EXPECT_TRUE(compiles_once());

  const auto whole = files_under(output_);
  for (const auto& [name, content] : whole) {
    folder_.write("out/" + name, content + "!");
    EXPECT_TRUE(compiles_once()) << name;
    remove(output_ / name);
    EXPECT_TRUE(compiles_once()) << name;
  }
  folder_.write("out/.flag.gltf.new/half.clip", "SNEW");
  EXPECT_TRUE(compiles_once());
  EXPECT_TRUE(files_under(output_) == whole);
}

TEST_F(Recompile, AnAuthoredClipFollowsItsModelWhetherThatIsASourceOrCompiled) {
  const auto write_model = [&](int length) {
    const std::string take = concatenate("HIERARCHY ROOT arm { OFFSET 0 ", length, " 0 CHANNELS 1 Xrotation }\n",
                                         "MOTION\nFrames: 1\nFrame Time: 1\n0\n");
    must(compile(folder_.write("art/arm.bvh", take), folder_.path() / "art/built"));
  };
  for (const char* model : {"arm.bvh", "built/arm.bvh"}) {
    source_ = folder_.write("art/wave.anim", concatenate(R"({"version": 1, "model": ")", model, "\"}"));
    for (const int length : {1, 2}) {
      write_model(length);
      EXPECT_TRUE(compiles_once()) << model;
      EXPECT_EQ(must(load_prefab(output_ / "wave.anim")).skeleton->rest_pose().joint(0).translation.y, length);
    }
  }
}

TEST_F(Recompile, ManySourcesGiveTheSameBytesOnAnyThreadsAndReportTheirProgress) {
  std::vector<std::filesystem::path> sources{folder_.write("bad.glb", "?"), source_, folder_.path() / "lost.glb"};
  for (int index = 0; index < 6; ++index) {
    GltfFile file = leg_file();
    for (int clip = 0; clip < 3 * index; ++clip) file.clip("kick", {});
    sources.push_back(folder_.write(concatenate("leg", index, ".glb"), file.glb()));
  }
  ThreadPool pool(4);
  for (JobSystem* jobs : std::initializer_list<JobSystem*>{nullptr, &pool}) {
    CompileProgress last;
    std::vector<int> compiled;
    const auto report = [&](const CompileProgress& progress) {
      EXPECT_LE(progress.clips_done, progress.clips_found);
      if (progress.result != nullptr && progress.result->ok()) compiled.push_back(progress.source);
      last = progress;
    };
    const Result<void> outcome =
        compile_all(sources, output_ / (jobs != nullptr ? "many" : "one"), {.jobs = jobs}, report);
    EXPECT_THAT(outcome.error().message, testing::ContainsRegex("bad.glb: .*\n.*lost.glb: "));
    EXPECT_THAT(compiled, testing::UnorderedElementsAre(1, 3, 4, 5, 6, 7, 8));
    EXPECT_EQ(std::tuple(last.source_count, last.sources_done, last.clips_found, last.clips_done),
              std::tuple(9, 9, 51, 51));
  }
  EXPECT_TRUE(files_under(output_ / "many") == files_under(output_ / "one"));
}

TEST_F(Recompile, ALibraryOnSourcesReloadsWhenABufferChanges) {
  SourceFileSystem files(output_);
  Library library({.files = &files, .own_thread = false});
  const auto reload = [&] {
    library.reload_changed();
    library.work();
    return library.land(0);
  };
  const auto flag = must(library.prefab(source_));
  EXPECT_EQ(must(library.prefab(folder_.write("other/flag.gltf", leg_file().glb())))->clips.size(), 1U);
  EXPECT_TRUE(reload().empty());

  folder_.write("art/data/corners.bin", "half saved");
  EXPECT_TRUE(reload().at(0).error);
  EXPECT_TRUE(reload().empty());
  write_corners(5);
  const Landing landing = reload().at(0);
  EXPECT_EQ(landing.replaced_prefab, flag);
  EXPECT_EQ(landing.prefab->parts.at(0).mesh->def().positions.at(1).x, 5);
}

}  // namespace
}  // namespace sinew::test
