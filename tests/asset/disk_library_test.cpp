// A Library reads small clips from the disk in a way of its own, and works on the text of paths.
#include "asset/encode.hpp"
#include "asset/load.hpp"
#include "sample_prefab.hpp"
#include "sinew/asset/library.hpp"
#include "support/temporary_folder.hpp"

namespace sinew::test {
namespace {

class DiskLibrary : public testing::Test {
 protected:
  // The clip's file, which a long event name makes large.
  std::filesystem::path write_clip_file(std::size_t event_size) {
    Prefab prefab{.name = "moves", .skeleton = arm_skeleton()};
    prefab.clips = {
        must(Clip::create({.name = "wave", .skeleton = prefab.skeleton, .events = {{std::string(event_size, 'x')}}}))};
    prefab.clip_set = must(ClipSet::create(prefab.skeleton, prefab.clips));
    for (const CompiledFile& file : must(encode_prefab(prefab))) {
      folder_.write(file.name, {reinterpret_cast<const char*>(file.bytes.data()), file.bytes.size()});
    }
    return folder_.path() / "wave.clip";
  }

  TemporaryFolder folder_;
  Library library_{{.own_thread = false}};
};

TEST_F(DiskLibrary, AClipOfAnySizeIsSharedUntilItsFileChanges) {
  std::vector<SharedClip> held;
  for (const std::size_t size : {1, 15'000, 17'000}) {
    const SharedClip clip = held.emplace_back(must(library_.clip({write_clip_file(size)})));
    EXPECT_EQ(clip->events()[0].name.size(), size);
    EXPECT_EQ(clip->skeleton(), held.front()->skeleton());
    EXPECT_EQ(must(library_.clip({folder_.path() / "wave.clip"})), clip);
    EXPECT_EQ(must(library_.clip({folder_.path() / "." / "wave.clip"})), clip);
    EXPECT_EQ(must(library_.clip({folder_.path(), "wave"})), clip);
  }
}

TEST_F(DiskLibrary, WhatIsNoWholeClipIsExplained) {
  const std::string whole = content_of(write_clip_file(1));
  std::string flipped = whole;
  flipped.back() ^= 1;
  create_directory(folder_.path() / "folder.clip");
  const auto load = [&](const std::string& content) { return library_.clip({folder_.write("bad.clip", content)}); };
  EXPECT_TRUE(fails_with(load(flipped), ErrorCode::malformed, "checksum"));
  EXPECT_TRUE(fails_with(load(whole + "x"), ErrorCode::malformed, "checksum"));
  EXPECT_TRUE(fails_with(load(whole.substr(0, 30)), ErrorCode::malformed, "truncated"));
  EXPECT_TRUE(fails_with(load(""), ErrorCode::malformed, "not a compiled clip"));
  EXPECT_TRUE(fails_with(library_.clip({folder_.path() / "folder.clip"}), ErrorCode::io, "a folder"));
  EXPECT_TRUE(fails_with(library_.clip({folder_.path() / "none.clip"}), ErrorCode::not_found, "no such file"));
}

TEST_F(DiskLibrary, AFileThatWasReplacedAfterItsSizeWasTakenLoadsWhole) {
  const std::filesystem::path file = write_clip_file(100);
  const auto skeleton = [](LocationView, const FileReference&) -> Result<SharedSkeleton> { return arm_skeleton(); };
  for (const std::uintmax_t size : {std::uintmax_t{5}, file_size(file) - 1, file_size(file) + 1}) {
    EXPECT_TRUE(load_clip_at({nullptr, file}, skeleton, size));
  }
}

TEST(PathText, AgreesWithTheStandardLibrary) {
  for (const std::filesystem::path path : {"", "/", "a", "a/", "a.clip", "/a/B.CLIP", ".clip", "a/.clip", "a..clip",
                                           "a.clip/", "a.clips", "./a.clip", "a/../b", "a//b", "a/.", "../a", "//a"}) {
    SCOPED_TRACE(path);
    EXPECT_EQ(has_extension(path, ".clip"), to_lower_case(to_utf8(path.extension())) == ".clip");
    EXPECT_TRUE(!is_plainly_normal(path) || path.native() == path.lexically_normal().native());
    EXPECT_EQ(std::filesystem::path(text_of_path_beside(path, "rig")), path.parent_path() / "rig");
  }
}

}  // namespace
}  // namespace sinew::test
