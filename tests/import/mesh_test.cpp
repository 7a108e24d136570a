#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "gltf_file.hpp"

namespace sinew::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Imported show_mesh(GltfFile& file, const std::string& attributes, const std::string& more = "") {
  file.add("nodes", "'mesh':", file.mesh(attributes, more));
  return Imported(file);
}

// One vertex on twelve joints, of which joint j lies at x = j.
Imported weighted_point(const std::vector<std::uint16_t>& slots, const std::vector<float>& weights) {
  GltfFile file;
  for (int joint = 0; joint < 12; ++joint) file.add("nodes", "'translation':[", joint, ",0,0]");
  file.add("skins", "'joints':[0,1,2,3,4,5,6,7,8,9,10,11]");
  std::string attributes = concatenate("'POSITION':", file.accessor(3, {0, 0, 0}));
  for (std::size_t set = 0; set < slots.size() / 4; ++set) {
    const auto four = [set](const auto& all) { return std::vector(all.begin() + 4 * set, all.begin() + 4 * set + 4); };
    attributes += concatenate(",'JOINTS_", set, "':", file.accessor(4, four(slots)));
    attributes += concatenate(",'WEIGHTS_", set, "':", file.accessor(4, four(weights)));
  }
  file.add("nodes", "'skin':0,'mesh':", file.mesh(attributes, ",'mode':0"));
  return Imported(file);
}

TEST(Weights, AreDividedByTheirSumAndUnusedSlotsAreIgnored) {
  const Imported model = weighted_point({2, 999, 5, 999}, {0.06F, 0, 0.12F, -0.01F});
  EXPECT_THAT(model.mesh().slots, ElementsAre(5, 2));
  EXPECT_FLOAT_EQ(model.vertex(0).x, 4);
}

TEST(Weights, ThatSumToZeroFollowTheFirstJoint) {
  const Imported model = weighted_point({3, 4, 5, 6}, {0, 0, 0, 0});
  EXPECT_EQ(model.vertex(0).x, 3);
  EXPECT_TRUE(model.warns("sum to 0"));
}

TEST(Weights, TheStrongestEightOfAllSetsAreKept) {
  const Imported eight = weighted_point({0, 1, 2, 3, 4, 5, 6, 7}, std::vector(8, 0.125F));
  EXPECT_FLOAT_EQ(eight.vertex(0).x, 3.5F);
  EXPECT_FALSE(eight.warns("strongest"));

  const Imported twelve = weighted_point({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, {1, 2, 1, 2, 2, 2, 1, 2, 2, 1, 2, 6});
  EXPECT_THAT(twelve.mesh().slots, ElementsAre(11, 1, 3, 4, 5, 7, 8, 10));
  EXPECT_FLOAT_EQ(twelve.vertex(0).x, 0.3F * 11 + 0.1F * 38);
  EXPECT_TRUE(twelve.warns("strongest"));
}

TEST(Meshes, ImportWithWarningsForWhatIsMissing) {
  GltfFile file;
  const std::string triangle = file.triangle();
  const int tilt = file.accessor(3, {0, 0, 0, 0, 0, 0, 0, -1, 1});
  const Imported model = show_mesh(file, triangle, concatenate(",'targets':[{'POSITION':", tilt, "}]"));
  EXPECT_THAT(model.mesh().positions, ElementsAre(Vec3{}, x_axis, y_axis));
  EXPECT_THAT(model.mesh().indices, ElementsAre(0, 1, 2));
  EXPECT_THAT(model.mesh().normals, ElementsAre(z_axis, z_axis, z_axis));
  EXPECT_EQ(z_axis + model.mesh().morph_targets[0].normals.at(0), -y_axis);
  EXPECT_EQ(model.prefab.materials.at(model.prefab.parts[0].material).base_color, (Vec4{1, 1, 1, 1}));
  for (const char* words : {"no indices", "no normals", "no scene"}) EXPECT_TRUE(model.warns(words));

  file.set("'scenes':[{'nodes':[0]}]");
  EXPECT_TRUE(Imported(file).warns("no default scene"));
}

TEST(Meshes, ThatLackNothingGiveNoWarning) {
  GltfFile file;
  std::string attributes = file.triangle();
  attributes += concatenate(",'NORMAL':", file.accessor(3, {0, 0, 2, 0, 0, 1, 0, 0, 1}));
  attributes += concatenate(",'TANGENT':", file.accessor(4, {1, 0, 0, -1, 1, 0, 0, 1, 1, 0, 0, 1}));
  attributes +=
      concatenate(",'COLOR_0':", file.accessor<std::uint8_t>(3, {255, 0, 0, 0, 51, 0, 0, 0, 0}, ",'normalized':true"));
  file.set("'scene':0,'scenes':[{'nodes':[0]}]");
  const Imported model =
      show_mesh(file, attributes, concatenate(",'indices':", file.accessor<std::uint32_t>(1, {1, 2, 0})));
  EXPECT_THAT(model.warnings, IsEmpty());
  EXPECT_THAT(model.mesh().indices, ElementsAre(1, 2, 0));
  EXPECT_EQ(model.mesh().normals[0], z_axis);
  EXPECT_EQ(model.mesh().tangents[0], (Vec4{1, 0, 0, -1}));
  EXPECT_EQ(model.mesh().colors[1], (Vec4{0, 0.2F, 0, 1}));
}

TEST(Meshes, NanInAShadingAttributeIsRepaired) {
  GltfFile file;
  const std::string triangle = file.triangle();
  const Imported model =
      show_mesh(file, concatenate(triangle, ",'NORMAL':", file.accessor(3, std::vector(9, not_a_number))));
  EXPECT_EQ(length(model.mesh().normals[0]), 1);
  EXPECT_TRUE(model.warns("NaN and infinity in NORMAL"));
}

TEST(Meshes, StripsAndFansBecomeTrianglesAndLinesKeepTheirVertices) {
  const auto in_mode = [](int mode) {
    GltfFile file;
    const int positions = file.accessor(3, {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
    const int indices = file.accessor<std::uint8_t>(1, {0, 1, 2, 3, 3});
    return show_mesh(file, concatenate("'POSITION':", positions),
                     concatenate(",'indices':", indices, ",'mode':", mode));
  };
  EXPECT_THAT(in_mode(4).mesh().indices, ElementsAre(0, 1, 2));
  EXPECT_THAT(in_mode(5).mesh().indices, ElementsAre(0, 1, 2, 1, 3, 2));
  EXPECT_THAT(in_mode(6).mesh().indices, ElementsAre(1, 2, 0, 2, 3, 0));
  for (int mode = 0; mode < 4; ++mode) {
    const Imported model = in_mode(mode);
    EXPECT_THAT(model.mesh().indices, IsEmpty());
    EXPECT_EQ(model.vertex(3), (Vec3{1, 1, 0}));
    EXPECT_TRUE(model.warns("points or lines"));
  }
}

TEST(Accessors, InterleavedAndQuantised) {
  GltfFile file;
  file.set("'extensionsRequired':['KHR_mesh_quantization']");
  file.view(raw_bytes<std::int16_t>({1, 2, 3, 99, 32767, -32768, /**/ -4, 5, 6, 99, 0, 0, /**/ 7, 8, 9, 99, 0, 0}),
            ",'byteStride':12");
  file.add("accessors", "'bufferView':0,'componentType':5122,'count':3.0,'type':'VEC3'");
  file.add("accessors",
           "'bufferView':0,'byteOffset':8.0,'componentType':5122,'normalized':true,'count':3,'type':'VEC2'");
  const Imported model = show_mesh(file, "'POSITION':0,'TEXCOORD_0':1");
  EXPECT_THAT(model.mesh().positions, ElementsAre(Vec3{1, 2, 3}, Vec3{-4, 5, 6}, Vec3{7, 8, 9}));
  EXPECT_TRUE(model.mesh().texture_coordinates[0] == (Vec2{1, -1}));
}

TEST(Accessors, SparseWithAndWithoutAView) {
  GltfFile file;
  const auto sparse = [&file](const std::string& values) {
    const int places = file.view(raw_bytes<std::uint16_t>({7, 0, 2}));
    return concatenate(",'sparse':{'count':2,'indices':{'bufferView':", places,
                       ",'byteOffset':2,'componentType':5123},", "'values':{'bufferView':", file.view(values), "}}");
  };
  const int positions = file.accessor(3, std::vector(9, 1.0F), sparse(raw_bytes<float>({2, 3, 4, 5, 6, 7})));
  const int indices = file.add("accessors", "'componentType':5121,'count':3,'type':'SCALAR'", sparse("\2\1"));
  const Imported model = show_mesh(file, concatenate("'POSITION':", positions), concatenate(",'indices':", indices));
  EXPECT_THAT(model.mesh().positions, ElementsAre(Vec3{2, 3, 4}, Vec3{1, 1, 1}, Vec3{5, 6, 7}));
  EXPECT_THAT(model.mesh().indices, ElementsAre(2, 0, 1));
  EXPECT_TRUE(fails_with(import_bytes(file.glb(replaced(file.json(), "\"byteOffset\":2,", ""))), ErrorCode::malformed,
                         "changes element 7 of 3"));
}

GltfFile meshopt_triangle() {
  GltfFile file;
  const auto add = [&file](const std::vector<unsigned char>& bytes, int stride, const char* mode,
                           const char* accessor) {
    const int view =
        file.add("bufferViews", "'buffer':1,'byteLength':", 3 * stride, ",'extensions':{'EXT_meshopt_compression':{",
                 file.place(raw_bytes(bytes)), ",'count':3,'byteStride':", stride, ",'mode':", mode, "}}");
    file.add("accessors", "'bufferView':", view, ",'count':3,", accessor);
  };
  const float positions[] = {0, 0, 0, 1.5F, 0, 0, 0, -2, 0};
  const unsigned indices[] = {0, 1, 2};
  float filtered[9];
  meshopt_encodeFilterExp(filtered, 3, 12, 15, positions);
  std::vector<unsigned char> bytes(1024);
  bytes.resize(meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), filtered, 3, 12));
  add(bytes, 12, "'ATTRIBUTES','filter':'EXPONENTIAL'", "'componentType':5126,'type':'VEC3'");
  bytes.resize(1024);
  bytes.resize(meshopt_encodeIndexBuffer(bytes.data(), bytes.size(), indices, 3));
  add(bytes, 2, "'TRIANGLES'", "'componentType':5123,'type':'SCALAR'");
  file.add("buffers", "'byteLength':44,'extensions':{'EXT_meshopt_compression':{'fallback':true}}");
  file.set("'extensionsRequired':['EXT_meshopt_compression']");
  file.add("nodes", "'mesh':", file.mesh("'POSITION':0", ",'indices':1"));
  return file;
}

TEST(Meshopt, IsDecodedWithoutItsFallbackBuffer) {
  const Imported model(meshopt_triangle());
  EXPECT_THAT(model.mesh().positions, ElementsAre(Vec3{}, Vec3{1.5F, 0, 0}, Vec3{0, -2, 0}));
  EXPECT_THAT(model.mesh().indices, ElementsAre(0, 1, 2));
}

TEST(Meshopt, ThatDoesNotSuitItsCodecIsRefused) {
  const GltfFile file = meshopt_triangle();
  const char* const faults[][3] = {{"\"byteStride\":12", "\"byteStride\":10", "no mode \"ATTRIBUTES\""},
                                   {"3,\"byteStride\":2", "4,\"byteStride\":2", "no mode \"TRIANGLES\""},
                                   {"EXPONENTIAL", "QUATERNION", "no filter \"QUATERNION\""},
                                   {"3,\"byteStride\":12", "50000000,\"byteStride\":12", "meshopt data is damaged"},
                                   {"\"TRIANGLES\"", "\"INDICES\"", "meshopt data is damaged"}};
  for (const auto& [from, to, words] : faults) {
    EXPECT_TRUE(fails_with(import_bytes(file.glb(replaced(file.json(), from, to))), ErrorCode::malformed, words)) << to;
  }
}

std::string draco_triangle() {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const int color = builder.AddAttribute(draco::GeometryAttribute::COLOR, 4, draco::DT_UINT8);
  const Vec3 corners[] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 0}};
  const std::uint8_t teal[] = {0, 51, 51, 255};
  builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), corners, corners + 1, corners + 2);
  builder.SetAttributeValuesForFace(color, draco::FaceIndex(0), teal, teal, teal);
  draco::EncoderBuffer buffer;
  EXPECT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
  return {buffer.data(), buffer.size()};
}

Result<ImportedPrefab> import_draco(const std::string& bytes, int color_id = 1) {
  GltfFile file;
  file.add("accessors", "'componentType':5126,'count':3,'type':'VEC3'");
  file.add("accessors", "'componentType':5121,'normalized':true,'count':3,'type':'VEC4'");
  file.add("accessors", "'componentType':5123,'count':3,'type':'SCALAR'");
  file.mesh("'POSITION':0,'COLOR_0':1",
            concatenate(",'indices':2,'extensions':{'KHR_draco_mesh_compression':{'bufferView':", file.view(bytes),
                        ",'attributes':{'POSITION':0,'COLOR_0':", color_id, "}}}"));
  file.add("nodes", "'mesh':0");
  return import_bytes(file.glb());
}

TEST(Draco, IsDecodedAndNormalisedAsItsAccessorsSay) {
  const Imported model(must(import_draco(draco_triangle())));
  EXPECT_THAT(model.mesh().positions, testing::UnorderedElementsAre(Vec3{1, 2, 3}, Vec3{4, 5, 6}, Vec3{7, 8, 0}));
  EXPECT_EQ(model.mesh().indices.size(), 3U);
  EXPECT_EQ(model.mesh().colors.at(2), (Vec4{0, 0.2F, 0.2F, 1}));
}

TEST(Draco, ThatIsDamagedOrLacksAnAttributeIsRefused) {
  EXPECT_TRUE(fails_with(import_draco(draco_triangle().substr(0, 20)), ErrorCode::malformed, "Draco data is damaged"));
  EXPECT_TRUE(fails_with(import_draco(draco_triangle(), 5), ErrorCode::malformed, "no attribute 5"));
}

}  // namespace
}  // namespace sinew::test
