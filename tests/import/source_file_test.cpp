#include "gltf_file.hpp"

namespace sinew::test {
namespace {

std::string to_base64(const std::string& bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  unsigned bits = 0, count = 0;
  for (const unsigned char byte : bytes) {
    bits = bits << 8 | byte;
    for (count += 8; count >= 6; count -= 6) text += digits[bits >> (count - 6) & 63];
  }
  if (count > 0) text += digits[bits << (6 - count) & 63];
  return text + std::string((4 - text.size() % 4) % 4, '=');
}

class SourceFiles : public testing::Test {
 protected:
  static testing::AssertionResult is_the_leg(Result<ImportedPrefab> imported) {
    if (!imported) return testing::AssertionFailure() << imported.error().message;
    return near(Imported(*std::move(imported)).play(0, 1).vertex(1), {1, 1, 0}, 1e-3F);
  }
  Result<ImportedPrefab> with_uri(const std::string& uri, const ImportDef& def = {}) const {
    return import_prefab(folder_.write("models/leg.gltf", leg_.json(uri)), def);
  }
  // The leg with one change to its JSON.
  Result<ImportedPrefab> changed(std::string from, std::string to) const {
    for (std::string* text : {&from, &to}) std::replace(text->begin(), text->end(), '\'', '"');
    return import_bytes(leg_.glb(replaced(leg_.json(), from, to)));
  }

  GltfFile leg_ = leg_file();
  TemporaryFolder folder_;
};

TEST_F(SourceFiles, UrisAsPeopleWriteThemAllWork) {
  const std::pair<const char*, const char*> uris[] = {
      {"my%20leg.bin", "my leg.bin"}, {"a b+c.bin", "a b+c.bin"},    {R"(data\\leg.bin)", "data/leg.bin"},
      {"%E8%85%BF.bin", "腿.bin"},    {"./x/../y.bin", "y.bin"},     {"100%.bin", "100%.bin"},
      {"odd%20.bin", "odd%20.bin"},   {"file:near.bin", "near.bin"},
  };
  create_directories(folder_.path() / "models/x");
  for (const auto& [uri, name] : uris) {
    folder_.write(std::string("models/") + name, leg_.binary());
    EXPECT_TRUE(is_the_leg(with_uri(uri))) << uri;
  }
  for (const char* start : {"data:application/octet-stream;base64,", "DATA:;base64,"}) {
    EXPECT_TRUE(is_the_leg(with_uri(start + to_base64(leg_.binary())))) << start;
  }
}

TEST_F(SourceFiles, MarksLineEndsPaddingAndTheExtensionMakeNoDifference) {
  const std::string mark = "\xEF\xBB\xBF";
  const std::string text = leg_.json("data:;base64," + to_base64(leg_.binary()));
  EXPECT_TRUE(is_the_leg(import_bytes(mark + "\r\n\t" + replaced(text, "\n", "\r\n"), "LEG.GLTF")));
  EXPECT_TRUE(is_the_leg(import_bytes(text, "text.glb")));
  EXPECT_TRUE(is_the_leg(import_bytes(leg_.glb(), "binary.gltf")));
  EXPECT_TRUE(is_the_leg(import_bytes(leg_.glb(mark + leg_.json()))));
  EXPECT_TRUE(is_the_leg(import_bytes(leg_.glb(leg_.json() + std::string(4 - leg_.json().size() % 4, '\0')))));
  EXPECT_TRUE(is_the_leg(changed("'name':'knee'", "'name':null,'mesh':null")));
  EXPECT_TRUE(is_the_leg(changed("'scene':0", "'scene':0,'cameras':[{'type':'odd'}]")));
}

TEST_F(SourceFiles, AnAniNameInAnyCaseGivesSkeletonAndClipsOnly) {
  const Prefab whole = must(import_bytes(leg_.glb(), "animal.anim.glb")).prefab;
  EXPECT_EQ(whole.parts.size(), 1U);
  for (const char* name : {"hero.ani.glb", "HERO.ANI.GLB", "hero.ani.gltf"}) {
    const auto [prefab, warnings, was_unchanged] = must(import_bytes(leg_.glb(), name));
    EXPECT_TRUE(prefab.parts.empty() && prefab.bindings.empty() && prefab.materials.empty() && warnings.empty());
    EXPECT_EQ(prefab.nodes.size(), 2U);
    EXPECT_EQ(prefab.clips.at(0)->content_hash(), whole.clips[0]->content_hash());
  }
}

TEST_F(SourceFiles, NothingOutsideTheFolderIsReadUnlessAllowed) {
  const std::filesystem::path outside = folder_.write("models-2/leg.bin", leg_.binary());
  create_directories(folder_.path() / "models");
  create_symlink(outside, folder_.path() / "models/link.bin");
  for (const std::string& uri : {std::string("../models-2/leg.bin"), std::string(R"(%2E%2E\\models-2%2Fleg.bin)"),
                                 outside.string(), "file://" + outside.string(), std::string("link.bin")}) {
    EXPECT_TRUE(fails_with(with_uri(uri), ErrorCode::unsupported, "outside the source's folder")) << uri;
    EXPECT_TRUE(is_the_leg(with_uri(uri, {.allow_outside_files = true}))) << uri;
  }
  // Neither names a host: it is the form of the URI that is refused.
  for (const char* uri : {"https:leg.bin", "//"}) {
    EXPECT_TRUE(fails_with(with_uri(uri, {.allow_outside_files = true}), ErrorCode::unsupported, "network")) << uri;
  }
}

TEST_F(SourceFiles, ARequiredExtensionIsRefusedByNameUnlessItOnlyChangesLooks) {
  const auto requiring = [this](const std::string& name) {
    return changed("'scene':0", "'scene':0,'extensionsRequired':['" + name + "']");
  };
  for (const char* name : {"KHR_materials_unlit", "KHR_texture_basisu", "KHR_lights_punctual", "ACME_materials_new"}) {
    EXPECT_TRUE(Imported(must(requiring(name))).warns(name));
  }
  for (const char* name : {"EXT_mesh_gpu_instancing", "ACME_lightweight_geometry", "odd"}) {
    EXPECT_TRUE(fails_with(requiring(name), ErrorCode::unsupported, name));
  }
  EXPECT_TRUE(is_the_leg(changed("'scene':0", "'scene':0,'extensionsUsed':['ACME_lightweight_geometry']")));
}

TEST_F(SourceFiles, ThatAreMissingOrNotGltfAreNamedForWhatTheyAre) {
  EXPECT_TRUE(
      fails_with(import_prefab(folder_.path() / "a.glb"), ErrorCode::not_found, "a.glb: there is no such file"));
  EXPECT_TRUE(fails_with(import_prefab(folder_.path()), ErrorCode::io, "a folder"));
  EXPECT_TRUE(fails_with(with_uri("lost.bin"), ErrorCode::not_found, "\"lost.bin\": there is no such file"));
  EXPECT_TRUE(fails_with(changed("'2.0'", "'1.0'"), ErrorCode::unsupported, "glTF 1.0"));
  EXPECT_TRUE(fails_with(changed("'2.0'", "'2.5','minVersion':'2.1'"), ErrorCode::unsupported, "a reader of glTF 2.1"));
  EXPECT_TRUE(changed("'2.0'", "'2.5','minVersion':'2.0'"));
  EXPECT_TRUE(fails_with(import_bytes(replaced(leg_.glb(), "F\2", "F\1")), ErrorCode::unsupported, "glTF 1"));
  const std::pair<std::string, const char*> files[] = {
      {"", "it is empty"},
      {"Kaydara FBX Binary", "not a glTF file"},
      {"{\"asset\": 5}", "JSON, but not a glTF file"},
      {"{\n\"asset\" = 5}", "line 2"},
      {"{\"name\": \"caf\xE9\"}", "UTF-8"},
      {"{\"big\": 1e999}", "overflow"},
      {"\xFF\xFE{", "UTF-16"},
      {"version https://git-lfs.github.com/spec/v1", "Git LFS"},
      {"SNEWCLIP", "a compiled clip"},
  };
  for (const auto& [bytes, words] : files)
    EXPECT_TRUE(fails_with(import_bytes(bytes), ErrorCode::malformed, words)) << words;
}

TEST_F(SourceFiles, CutAnywhereAreCalledTruncated) {
  for (const std::string& whole : {leg_.glb(), leg_.json("leg.bin")}) {
    for (std::size_t size = 4; size < whole.size(); size += size < 32 ? 1 : 37) {
      const auto file = folder_.write("cut.glb", whole.substr(0, size));
      EXPECT_TRUE(fails_with(import_prefab(file), ErrorCode::malformed, "cut.glb: it is truncated")) << size;
    }
  }
  folder_.write("models/leg.bin", leg_.binary().substr(1));
  EXPECT_TRUE(fails_with(with_uri("leg.bin"), ErrorCode::malformed, "\"leg.bin\" is truncated"));
}

TEST_F(SourceFiles, EachFaultInTheirStructureIsNamed) {
  const char* const faults[][3] = {
      {"'mesh':0", "'mesh':4", "nodes[2].mesh is 4, but the file has 1 meshes"},
      {"'mesh':0", "'mesh':'0'", "nodes[2].mesh must be a whole number"},
      {"'joints':[0,1]", "'joints':[0,-1]", "skins[0].joints[1] must be"},
      {"'POSITION':0", "'POSITION':99", "meshes[0].primitives[0].attributes.POSITION is 99"},
      {"[0,-1,0]", "[0,-1]", "nodes[1].translation has 2 numbers"},
      {"[0,-1,0]", "[0,1e39,0]", "fits a 32-bit float"},
      {"'count':3,", "", "accessors[0].count is missing"},
      {"'scene':0", "'scene':1", "scene is 1"},
      {"'name':'knee'", "'name':'knee','children':[0]", "its own ancestor"},
      {"'name':'leg'", "'name':'leg','children':[1]", "node \"knee\" is a child of both"},
      {"'count':3,", "'count':2000000000,", "POSITION: accessor 0: its 2000000000 elements end at byte"},
      {"'count':3,", "'count':2,", "JOINTS_0 has 3 elements, but POSITION has 2"},
      {"'count':3,", "'count':3,'byteOffset':4,", "end at byte 40"},
      {"'byteLength':36", "'byteLength':36,'byteStride':8", "lie only 8 apart"},
      {"'byteLength':36", "'byteLength':36,'byteStride':13", "byteStride"},
      {"'byteLength':36", "'byteLength':9000", "a buffer view ends at byte 9000"},
      {"'VEC3'", "'VEC2'", "needs 3 components"},
      {"'VEC3'", "'VEC5'", "not valid glTF"},
      {"5126", "5124", "no component type 5124"},
      {"'attributes'", "'indices':4,'attributes'", "indices: accessor 4"},
      {"'attributes'", "'mode':7,'attributes'", "no primitive mode 7"},
      {"'joints':[0,1]", "'joints':[0]", "its vertices name 2 joints, but skin 0 has 1"},
      {"'joints':[0,1]", "'joints':[0,1,2]", "only 2 inverse bind matrices"},
      {"'sampler':0", "'sampler':1", "clip \"lift\": channel 0 (translation of node \"hip\"): it uses sampler 1"},
      {"'LINEAR'", "'SMOOTH'", "no interpolation \"SMOOTH\""},
      {"'LINEAR'", "'CUBICSPLINE'", "its 2 keys need 18 numbers, but it has 6"},
  };
  for (const auto& [from, to, words] : faults)
    EXPECT_TRUE(fails_with(changed(from, to), ErrorCode::malformed, words)) << to;
}

TEST_F(SourceFiles, BadNumbersInTheirBuffersAreNamed) {
  const auto with_keys = [this](const std::vector<float>& times, float x) {
    GltfFile file = leg_;
    file.clip("bad", {{0, "scale", times, file.accessor(3, {1, 1, 1, x, 1, 1})}});
    return import_bytes(file.glb());
  };
  EXPECT_TRUE(fails_with(with_keys({0, 1}, not_a_number), ErrorCode::malformed, "a key is NaN"));
  EXPECT_TRUE(fails_with(with_keys({0, not_a_number}, 1), ErrorCode::malformed, "a key is NaN"));
  EXPECT_TRUE(fails_with(with_keys({1, 0}, 1), ErrorCode::malformed, "go backwards"));
  EXPECT_TRUE(fails_with(with_keys({0, 3601}, 1), ErrorCode::limit_exceeded, "one hour"));

  GltfFile file;
  const std::string triangle = file.triangle();
  file.add("nodes",
           "'mesh':", file.mesh(triangle, concatenate(",'indices':", file.accessor<std::uint8_t>(1, {0, 1, 3}))));
  EXPECT_TRUE(fails_with(import_bytes(file.glb()), ErrorCode::malformed, "uses vertex 3, but there are 3"));
  const std::string with_nan = replaced(leg_.glb(), raw_bytes<float>({0, 1}), raw_bytes<float>({0, not_a_number}));
  EXPECT_TRUE(fails_with(import_bytes(with_nan), ErrorCode::malformed, "positions is not finite"));
}

// Whatever a byte of it becomes, the file either imports to a valid prefab or is refused under its own name.
TEST_F(SourceFiles, SurviveAChangeToAnyByte) {
  const std::string good = leg_.glb();
  for (std::size_t at = 0; at < good.size(); ++at) {
    std::string bytes = good;
    bytes[at] = bytes[at] >= '0' && bytes[at] < '9' ? static_cast<char>(bytes[at] + 1) : '~';
    const Result<ImportedPrefab> imported = import_prefab(folder_.write("changed.glb", bytes));
    ASSERT_TRUE(imported ? validate(imported->prefab).ok()
                         : imported.error().message.find("changed.glb: ") != std::string::npos)
        << at;
  }
}

Result<ImportedPrefab> import_nodes(int count, bool chained) {
  GltfFile file;
  std::string joints = "0";
  for (int node = 1; node < count; ++node) {
    file.add("nodes", chained ? concatenate("'children':[", node, "]") : "");
    joints += concatenate(",", node);
  }
  file.add("nodes");
  file.add("skins", "'joints':[", joints, "]");
  return import_bytes(file.glb());
}

TEST_F(SourceFiles, AtEachLimitImportAndPastItAreRefusedByName) {
  EXPECT_TRUE(import_nodes(16384, false));
  EXPECT_TRUE(fails_with(import_nodes(16385, false), ErrorCode::limit_exceeded, "the limit is 16384"));
  EXPECT_TRUE(import_nodes(4096, true));
  EXPECT_TRUE(fails_with(import_nodes(4097, true), ErrorCode::limit_exceeded, "limit of 4096"));

  const auto nested = [this](int depth) {
    return changed("'scene':0", "'extras':" + std::string(depth - 1, '[') + R"('\'[{')" + std::string(depth - 1, ']'));
  };
  EXPECT_TRUE(nested(256));
  EXPECT_TRUE(fails_with(nested(257), ErrorCode::limit_exceeded, "limit of 256"));

  EXPECT_TRUE(
      fails_with(changed("'bufferView':0,'componentType':5126,'count':3", "'componentType':5126,'count':90000000"),
                 ErrorCode::limit_exceeded, "1 GiB"));
  EXPECT_TRUE(fails_with(changed("'count':3", "'count':1e12"), ErrorCode::limit_exceeded, "1 GiB"));
  const std::filesystem::path huge = folder_.write("huge.glb", leg_.glb());
  resize_file(huge, (1U << 30) + 1);
  EXPECT_TRUE(fails_with(import_prefab(huge), ErrorCode::limit_exceeded, "1 GiB"));
}

}  // namespace
}  // namespace sinew::test
