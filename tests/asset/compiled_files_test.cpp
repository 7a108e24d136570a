#include "asset/encode.hpp"
#include "asset/envelope.hpp"
#include "asset/file_names.hpp"
#include "sample_prefab.hpp"
#include "sinew/anim/kernels.hpp"
#include "sinew/asset/pieces.hpp"
#include "support/math.hpp"
#include "support/temporary_folder.hpp"

namespace sinew::test {
namespace {

using testing::ElementsAre;
using testing::Key;

std::string text_of(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// The same kind of file with another payload, and a checksum that suits it.
std::string resealed(const std::string& file, const std::string& payload) {
  return text_of(seal(*kind_of(std::as_bytes(std::span(file))), std::as_bytes(std::span(payload))));
}

class CompiledFiles : public testing::Test {
 protected:
  CompiledFiles() { write(prefab_, folder_); }

  static void write(const Prefab& prefab, const TemporaryFolder& folder) {
    for (const CompiledFile& file : must(encode_prefab(prefab))) folder.write(file.name, text_of(file.bytes));
  }
  std::filesystem::path file(const std::string& name) const { return folder_.path() / name; }
  Result<Prefab> load() const { return load_prefab(folder_.path()); }

  // Through the loader for its own kind, which no prefab's checksum stands in front of.
  Result<void> load_alone(const std::string& name) const {
    const auto outcome = [](const auto& loaded) { return loaded ? Result<void>() : loaded.error(); };
    if (name.ends_with(".skeleton")) return outcome(load_skeleton(file(name)));
    if (name.ends_with(".clip")) return outcome(load_clip(file(name)));
    if (name.ends_with(".binding")) return outcome(load_binding(file(name)));
    if (name.ends_with(".mesh")) return outcome(load_mesh(file(name)));
    if (name.ends_with(".texture")) return outcome(load_texture(file(name)));
    if (name.ends_with(".collider")) return outcome(load_collider(file(name)));
    return outcome(load());
  }

  Prefab prefab_ = arm_prefab();
  TemporaryFolder folder_;
};

TEST_F(CompiledFiles, HoldEachSharedPieceOnce) {
  EXPECT_THAT(files_under(folder_.path()),
              ElementsAre(Key("bend.clip"), Key("cloth.texture"), Key("mesh.prefab"), Key("rig.skeleton"),
                          Key("ring.mesh"), Key("shape.2.collider"), Key("shape.collider"), Key("skin.binding"),
                          Key("sleeve.mesh"), Key("wave.clip")));
  const Prefab loaded = must(load());
  EXPECT_EQ(loaded.parts[1].mesh, loaded.parts[2].mesh);
  EXPECT_EQ(loaded.materials[0].base_color_texture, loaded.materials[1].base_color_texture);
  EXPECT_EQ(loaded.clips[1]->skeleton(), loaded.skeleton);
  EXPECT_EQ(loaded.bindings[0]->skeleton(), loaded.skeleton);
}

TEST_F(CompiledFiles, GiveBackTheSameAnimation) {
  const Prefab loaded = must(load_prefab(file("mesh.prefab")));
  EXPECT_EQ(loaded.name, "arm.glb");
  EXPECT_EQ(loaded.skeleton->name(), "arm.glb");
  EXPECT_EQ(loaded.skeleton->content_hash(), prefab_.skeleton->content_hash());
  ASSERT_EQ(loaded.clips.size(), 2U);
  for (int i = 0; i < 2; ++i) EXPECT_EQ(loaded.clips[i]->content_hash(), prefab_.clips[i]->content_hash());
  EXPECT_THAT(loaded.bindings[0]->joints(), ElementsAre(1, 0));
  EXPECT_EQ(loaded.bindings[0]->inverse_binds()[1], prefab_.bindings[0]->inverse_binds()[1]);
}

TEST_F(CompiledFiles, GiveBackTheSameNodesPartsAndMaterials) {
  const Prefab loaded = must(load());
  const auto node = [](const PrefabNode& n) {
    return std::tie(n.name, n.source_index, n.parent, n.local, n.joint, n.tags);
  };
  const auto part = [](const PrefabPart& p) {
    return std::tie(p.node, p.primitive, p.material, p.binding, p.first_morph);
  };
  const auto mesh = [](const PrefabPart& p) {
    const MeshDef& m = p.mesh->def();
    return std::tie(m.name, m.positions, m.normals, m.tangents, m.texture_coordinates, m.colors, m.indices, m.slots,
                    m.weights);
  };
  const auto material = [](const Material& m) {
    const TextureSampler& s = m.base_color_sampler;
    return std::tie(m.name, m.base_color, m.alpha_mode, m.alpha_cutoff, m.double_sided, s.wrap_u, s.wrap_v, s.magnify,
                    s.minify, s.mipmaps);
  };
  EXPECT_TRUE(std::ranges::equal(loaded.nodes, prefab_.nodes, {}, node, node));
  EXPECT_TRUE(std::ranges::equal(loaded.parts, prefab_.parts, {}, part, part));
  EXPECT_TRUE(std::ranges::equal(loaded.parts, prefab_.parts, {}, mesh, mesh));
  EXPECT_TRUE(std::ranges::equal(loaded.materials, prefab_.materials, {}, material, material));
  const MorphTarget& target = loaded.parts[0].mesh->def().morph_targets.at(0);
  EXPECT_EQ(target.positions, prefab_.parts[0].mesh->def().positions);
  EXPECT_THAT(target.normals, ElementsAre(x_axis, x_axis, z_axis));
  EXPECT_EQ(loaded.materials[0].base_color_texture->width, 2);
  EXPECT_THAT(loaded.materials[0].base_color_texture->pixels, ElementsAre(1, 2, 3, 4, 5, 6, 7, 8));
  EXPECT_EQ(loaded.materials[2].base_color_texture, nullptr);
}

TEST_F(CompiledFiles, GiveBackTheSameColliders) {
  const std::vector<Shape> loaded = must(load()).colliders;
  ASSERT_EQ(loaded.size(), 2U);
  EXPECT_TRUE(std::ranges::equal(loaded[0].hull()->vertices(), prefab_.colliders[0].hull()->vertices()));
  EXPECT_THAT(loaded[1].mesh()->indices(), ElementsAre(0, 1, 2, 3, 3, 1));
  EXPECT_EQ(loaded[1].mesh()->dropped_count(), 1);

  for (const Shape& other : {Shape(Box{}), must(scaled(loaded[1], {1, 2, 1}))}) {
    prefab_.colliders[1] = other;
    EXPECT_TRUE(fails_with(encode_prefab(prefab_), ErrorCode::invalid_argument, "collider 1"));
  }
}

TEST_F(CompiledFiles, AreTheSameWhenWrittenAgainFromWhatWasLoaded) {
  const TemporaryFolder again;
  write(must(load()), again);
  EXPECT_TRUE(files_under(again.path()) == files_under(folder_.path()));
}

TEST_F(CompiledFiles, AClipLoadsWithOnlyItsSkeletonBesideIt) {
  const TemporaryFolder lone;
  const std::filesystem::path clip = lone.write("wave.clip", content_of(file("wave.clip")));
  EXPECT_TRUE(fails_with(load_clip(clip), ErrorCode::not_found, "rig.skeleton"));

  lone.write("rig.skeleton", content_of(file("rig.skeleton")));
  Pose pose = prefab_.skeleton->rest_pose();
  must(sample(must(BoundClip::create(must(load_clip(clip)), prefab_.skeleton)), 2, pose));
  EXPECT_TRUE(near(pose.joint(1).rotation, to_quat(AxisAngle{z_axis, pi / 2}), 5e-3F));

  write(arm_prefab(2), folder_);
  lone.write("rig.skeleton", content_of(file("rig.skeleton")));
  EXPECT_TRUE(fails_with(load_clip(clip), ErrorCode::mismatch, "another skeleton"));
}

TEST_F(CompiledFiles, AnyChangedByteOrCutIsRefusedWithTheFilesName) {
  for (const auto& [name, good] : files_under(folder_.path())) {
    for (std::size_t at = 0; at < good.size(); at += at < envelope_size ? 1 : 13) {
      std::string changed = good;
      changed[at] ^= 0x10;
      for (const std::string& bad : {changed, good.substr(0, at), good + changed[at]}) {
        folder_.write(name, bad);
        const Result<Prefab> loaded = load();
        ASSERT_FALSE(loaded) << name << " at " << at;
        ASSERT_THAT(loaded.error().message, testing::HasSubstr(name));
      }
    }
    folder_.write(name, good);
  }
}

TEST_F(CompiledFiles, APayloadOfTheWrongLengthIsRefusedBehindTheChecksum) {
  for (const auto& [name, good] : files_under(folder_.path())) {
    const std::string payload = good.substr(envelope_size);
    for (std::size_t size = 0; size < payload.size(); size += 5) {
      folder_.write(name, resealed(good, payload.substr(0, size)));
      ASSERT_FALSE(load_alone(name)) << name << " cut to " << size;
    }
    folder_.write(name, resealed(good, payload + '\0'));
    EXPECT_TRUE(fails_with(load_alone(name), ErrorCode::malformed, "goes on after")) << name;
    folder_.write(name, good);
  }
}

// Some changes give another valid file. The rest must be errors that blame the file, and never a crash.
TEST_F(CompiledFiles, WildValuesAreSafeBehindTheChecksum) {
  for (const auto& [name, good] : files_under(folder_.path())) {
    int refused = 0;
    for (std::size_t at = 0; at < good.size() - envelope_size; ++at) {
      std::string payload = good.substr(envelope_size);
      payload[at] = at % 2 == 0 ? '\xFF' : '\x7F';
      folder_.write(name, resealed(good, payload));
      const Result<void> loaded = load_alone(name);
      if (loaded) continue;
      ++refused;
      ASSERT_NE(loaded.error().code, ErrorCode::invalid_argument) << loaded.error().message;
    }
    EXPECT_GT(refused, 0) << name;
    folder_.write(name, good);
  }
}

TEST_F(CompiledFiles, TheWrongFileIsNamedForWhatItIs) {
  EXPECT_TRUE(fails_with(load_prefab(file("ring.mesh")), ErrorCode::mismatch, "a compiled mesh, not a prefab"));
  EXPECT_TRUE(fails_with(load_clip(folder_.write("a.clip", "hello")), ErrorCode::malformed, "not a compiled clip"));
  EXPECT_TRUE(fails_with(load_clip(folder_.path()), ErrorCode::io, "a folder"));
  EXPECT_TRUE(fails_with(load_prefab(file("absent")), ErrorCode::not_found, "absent: there is no such file"));

  folder_.write("bend.clip", content_of(file("wave.clip")));
  EXPECT_TRUE(fails_with(load(), ErrorCode::mismatch, "bend.clip: it is not the file that its prefab"));
  remove(file("bend.clip"));
  EXPECT_TRUE(fails_with(load(), ErrorCode::not_found, "bend.clip"));

  std::string newer = content_of(file("mesh.prefab"));
  newer[8] = 9;
  folder_.write("mesh.prefab", newer);
  EXPECT_TRUE(fails_with(load(), ErrorCode::unsupported, "format version 9"));
}

TEST_F(CompiledFiles, AReferenceCannotLeaveItsFolder) {
  folder_.write("g.skeleto", content_of(file("rig.skeleton")));
  const std::string good = content_of(file("bend.clip"));
  std::string payload = good.substr(envelope_size);
  payload.replace(payload.find("rig.skeleton"), 12, "../g.skeleto");
  const std::filesystem::path clip = folder_.write("inner/bend.clip", resealed(good, payload));
  EXPECT_TRUE(fails_with(load_clip(clip), ErrorCode::malformed, "no file beside it"));
}

TEST(FileNames, AreLegalAndDistinctOnEverySystem) {
  FileNames names;
  const std::pair<std::string, std::string> cases[] = {
      {"walk", "walk.clip"},
      {"Walk", "Walk.2.clip"},
      {"walk.2", "walk_2.clip"},
      {"../../up", "______up.clip"},
      {"Armature|run\\fast: 1?", "Armature_run_fast__1_.clip"},
      {"", "_.clip"},
      {std::string("a\0b", 3), "a_b.clip"},
      {"Nul", "Nul_.clip"},
      {"com1", "com1_.clip"},
      {"走路é", "走路é.clip"},
      {std::string(95, 'x') + "走", std::string(95, 'x') + ".clip"},
  };
  for (const auto& [name, file] : cases) EXPECT_EQ(names.claim(name, ".clip"), file);
  EXPECT_EQ(names.claim("walk", ".mesh"), "walk.mesh");
}

}  // namespace
}  // namespace sinew::test
