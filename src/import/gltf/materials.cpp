#include "import/gltf/materials.hpp"

#include <map>

#include "import/image.hpp"

namespace sinew::gltf {
namespace {

float to_float(const tinygltf::Value& value) { return static_cast<float>(value.GetNumberAsDouble()); }

Vec2 vec2_or(const tinygltf::Value& value, Vec2 fallback) {
  return value.IsArray() ? Vec2{to_float(value.Get(0)), to_float(value.Get(1))} : fallback;
}

TextureWrap wrap_of(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return TextureWrap::clamp_to_edge;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? TextureWrap::mirrored_repeat : TextureWrap::repeat;
}

TextureFilter filter_of(int mode) {
  const bool is_nearest = mode == TINYGLTF_TEXTURE_FILTER_NEAREST ||
                          mode == TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST ||
                          mode == TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR;
  return is_nearest ? TextureFilter::nearest : TextureFilter::linear;
}

TextureSampler to_sampler(const tinygltf::Sampler& sampler) {
  return {.wrap_u = wrap_of(sampler.wrapS),
          .wrap_v = wrap_of(sampler.wrapT),
          .magnify = filter_of(sampler.magFilter),
          .minify = filter_of(sampler.minFilter),
          .mipmaps = sampler.minFilter != TINYGLTF_TEXTURE_FILTER_NEAREST &&
                     sampler.minFilter != TINYGLTF_TEXTURE_FILTER_LINEAR};
}

Material without_texture(const tinygltf::Material& material) {
  const auto color = [&material](int i) {
    return static_cast<float>(material.pbrMetallicRoughness.baseColorFactor[i]);
  };
  return {.name = material.name,
          .base_color = {color(0), color(1), color(2), color(3)},
          .alpha_mode = material.alphaMode == "MASK"    ? AlphaMode::mask
                        : material.alphaMode == "BLEND" ? AlphaMode::blend
                                                        : AlphaMode::opaque,
          .alpha_cutoff = static_cast<float>(material.alphaCutoff),
          .double_sided = material.doubleSided};
}

// Decodes each image once, however many materials use it.
class Images {
 public:
  explicit Images(const Source& source) : source_(source) {}

  // The WebP image if there is one that can be read, or else the ordinary one, or else null.
  std::shared_ptr<const Texture> of_texture(int index) {
    const tinygltf::Texture& texture = source_.model.textures[index];
    const int webp = integer_or(member(extension(texture.extensions, "EXT_texture_webp"), "source"), -1);
    if (webp < 0 && texture.source < 0) {
      source_.warnings.add("texture ", index, " has no PNG, JPEG or WebP image, so it is left out");
    }
    for (const int image : {webp, texture.source}) {
      if (image >= 0 && decoded(image)) return decoded(image);
    }
    return nullptr;
  }

 private:
  const std::shared_ptr<const Texture>& decoded(int image) {
    const auto [entry, is_new] = textures_.try_emplace(image);
    if (!is_new) return entry->second;
    if (Result<Texture> texture = decode(source_.images[image])) {
      entry->second = std::make_shared<const Texture>(*std::move(texture));
    } else {
      source_.warnings.add("image ", image, " is left out: ", texture.error().message);
    }
    return entry->second;
  }

  Result<Texture> decode(const ImageSource& image) const {
    if (image.buffer_view >= 0) {
      SINEW_ASSIGN(const std::span<const std::byte> bytes, source_.buffers.view(image.buffer_view));
      return decode_image(bytes);
    }
    if (image.uri.empty()) return malformed("it has neither a URI nor a buffer view");
    SINEW_ASSIGN(const Bytes bytes, read_uri(image.uri, source_.buffers.scope()));
    return decode_image(bytes);
  }

  const Source& source_;
  std::map<int, std::shared_ptr<const Texture>> textures_;
};

}  // namespace

TextureMapping mapping_of(const tinygltf::Material& material) {
  const tinygltf::TextureInfo& info = material.pbrMetallicRoughness.baseColorTexture;
  const tinygltf::Value& transform = extension(info.extensions, "KHR_texture_transform");
  // The extension turns counter-clockwise as seen in the image, where v points down.
  return {.set = integer_or(member(transform, "texCoord"), info.texCoord),
          .offset = vec2_or(member(transform, "offset"), {}),
          .rotation = to_rotation2(-to_float(member(transform, "rotation"))),
          .scale = vec2_or(member(transform, "scale"), {1, 1})};
}

std::vector<Material> import_materials(const Source& source, bool decode_textures) {
  Images images(source);
  std::vector<Material> materials;
  for (const tinygltf::Material& given : source.model.materials) {
    Material& material = materials.emplace_back(without_texture(given));
    const int texture = given.pbrMetallicRoughness.baseColorTexture.index;
    if (texture < 0) continue;
    const int sampler = source.model.textures[texture].sampler;
    if (sampler >= 0) material.base_color_sampler = to_sampler(source.model.samplers[sampler]);
    if (decode_textures) material.base_color_texture = images.of_texture(texture);
  }
  return materials;
}

}  // namespace sinew::gltf
