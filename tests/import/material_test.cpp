#include <stb_image_write.h>
#include <webp/encode.h>

#include "gltf_file.hpp"

namespace sinew::test {
namespace {

// One column of two pixels, so that a flipped image would show.
const std::vector<std::uint8_t> two_pixels{255, 0, 0, 255, 10, 20, 30, 128};

void append_image_bytes(void* text, void* bytes, int size) {
  static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
}

std::string png_image() {
  std::string file;
  stbi_write_png_to_func(append_image_bytes, &file, 1, 2, 4, two_pixels.data(), 4);
  return file;
}

std::string grey_jpeg_image() {
  std::string file;
  stbi_write_jpg_to_func(append_image_bytes, &file, 8, 8, 1, std::vector<std::uint8_t>(64, 100).data(), 100);
  return file;
}

std::string webp_image() {
  std::uint8_t* bytes = nullptr;
  const std::size_t size = WebPEncodeLosslessRGBA(two_pixels.data(), 1, 2, 4, &bytes);
  std::string file(reinterpret_cast<const char*>(bytes), size);
  WebPFree(bytes);
  return file;
}

void add_textured_material(GltfFile& file, const std::string& texture) {
  file.add("materials", "'pbrMetallicRoughness':{'baseColorTexture':{'index':", file.add("textures", texture), "}}");
}

int embed_image(GltfFile& file, const std::string& bytes) {
  return file.add("images", "'bufferView':", file.view(bytes));
}

TEST(Materials, KeepTheirColourAlphaAndSampler) {
  GltfFile file;
  file.add("samplers", "'wrapS':33071,'wrapT':33648,'magFilter':9728,'minFilter':9729");
  file.add("textures", "'sampler':0,'source':", embed_image(file, png_image()));
  file.add("materials", "'name':'leaf','alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,",
           "'pbrMetallicRoughness':{'baseColorFactor':[0.5,1,0,1],'baseColorTexture':{'index':0}}");
  file.add("materials", "'alphaMode':'BLEND','extensions':{'KHR_materials_pbrSpecularGlossiness':",
           "{'diffuseFactor':[0,0,1,0.5],'diffuseTexture':{'index':0}}}");
  const std::vector<Material> materials = Imported(file).prefab.materials;
  const Material &leaf = materials.at(0), &glass = materials.at(1);
  EXPECT_EQ(leaf.name, "leaf");
  EXPECT_EQ(leaf.base_color, (Vec4{0.5F, 1, 0, 1}));
  EXPECT_TRUE(leaf.alpha_mode == AlphaMode::mask && leaf.alpha_cutoff == 0.25F && leaf.double_sided);
  const TextureSampler sampler = leaf.base_color_sampler;
  EXPECT_TRUE(sampler.wrap_u == TextureWrap::clamp_to_edge && sampler.wrap_v == TextureWrap::mirrored_repeat);
  EXPECT_TRUE(sampler.magnify == TextureFilter::nearest && sampler.minify == TextureFilter::linear && !sampler.mipmaps);
  EXPECT_TRUE(glass.alpha_mode == AlphaMode::blend && !glass.double_sided);
  EXPECT_EQ(glass.base_color, (Vec4{0, 0, 1, 0.5F}));
  EXPECT_NE(leaf.base_color_texture, nullptr);
  EXPECT_EQ(glass.base_color_texture, leaf.base_color_texture);

  const Prefab bare = must(import_bytes(file.glb(), "model.glb", {.decode_textures = false})).prefab;
  EXPECT_EQ(bare.materials[0].base_color_texture, nullptr);
}

TEST(Textures, AreDecodedFromPngJpegAndWebp) {
  GltfFile file;
  const int png = embed_image(file, png_image()), jpeg = embed_image(file, grey_jpeg_image());
  const auto webp_over_jpeg = [&](const std::string& webp) {
    return concatenate("'source':", jpeg, ",'extensions':{'EXT_texture_webp':{'source':", embed_image(file, webp),
                       "}}");
  };
  add_textured_material(file, concatenate("'source':", png));
  add_textured_material(file, webp_over_jpeg(webp_image()));
  add_textured_material(file, webp_over_jpeg("RIFF, and no more"));
  const Imported model(file);
  const auto texture = [&model](int material) { return *model.prefab.materials[material].base_color_texture; };
  for (const int material : {0, 1}) {
    EXPECT_EQ(texture(material).height, 2);
    EXPECT_EQ(texture(material).pixels, two_pixels);
  }
  EXPECT_EQ(texture(2).width, 8);
  EXPECT_NEAR(texture(2).pixels[2], 100, 1);
  EXPECT_EQ(texture(2).pixels[3], 255);
}

TEST(Textures, ThatCannotBeReadAreLeftOutWithAWarning) {
  std::string wide = png_image();
  wide[17] = 1;  // The second byte of its width.
  GltfFile file;
  for (const std::string& bytes : {png_image().substr(0, 45), std::string("GIF89a"), wide}) embed_image(file, bytes);
  file.add("images", "'uri':'lost.png'");
  file.add("images");
  for (int image = 0; image < 5; ++image) add_textured_material(file, concatenate("'source':", image));
  add_textured_material(file, "'extensions':{'KHR_texture_basisu':{'source':0}}");
  const Imported model(file);
  for (const Material& material : model.prefab.materials) EXPECT_EQ(material.base_color_texture, nullptr);
  for (const char* words : {"data is damaged", "not a PNG, JPEG or WebP", "16384 a side",
                            "\"lost.png\": there is no such file", "neither a URI", "texture 5 has no"}) {
    EXPECT_TRUE(model.warns(words));
  }
}

TEST(Textures, ATransformIsBakedIntoTheCoordinatesThatItNames) {
  GltfFile file;
  const std::string triangle = file.triangle();
  const int unused = file.accessor(2, std::vector(6, 9.0F)), used = file.accessor(2, {0, 0, 1, 0, 0, 1});
  file.add("textures", "'source':", embed_image(file, png_image()));
  file.add("materials", "'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':",
           "{'offset':[0,1],'rotation':1.5707963,'scale':[0.5,0.25],'texCoord':1}}}}");
  file.add("nodes", "'mesh':",
           file.mesh(concatenate(triangle, ",'TEXCOORD_0':", unused, ",'TEXCOORD_1':", used), ",'material':0"));
  // As in the extension's own example, a quarter turn from the lower left corner stays inside the image.
  const Vec2 expected[] = {{0, 1}, {0, 0.5F}, {0.25F, 1}};
  const Imported model(file);
  for (int i = 0; i < 3; ++i) EXPECT_LT(length(model.mesh().texture_coordinates.at(i) - expected[i]), 1e-6F) << i;
}

}  // namespace
}  // namespace sinew::test
