#pragma once

#include "import/gltf/source.hpp"
#include "sinew/asset/material.hpp"
#include "sinew/math/rotation2.hpp"

namespace sinew::gltf {

/// Which of a mesh's coordinates a material reads its base colour at, and how KHR_texture_transform moves them.
struct TextureMapping {
  int set = 0;
  Vec2 offset;
  Rotation2 rotation;
  Vec2 scale{1, 1};
};

TextureMapping mapping_of(const tinygltf::Material& material);

inline Vec2 apply(const TextureMapping& mapping, Vec2 point) {
  return rotate(mapping.rotation, {point.x * mapping.scale.x, point.y * mapping.scale.y}) + mapping.offset;
}

/// The file's materials, in its order. An image that is missing or unreadable gives a warning and no texture.
std::vector<Material> import_materials(const Source& source, bool decode_textures);

}  // namespace sinew::gltf
