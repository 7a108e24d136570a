#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sinew/math/vector.hpp"

namespace sinew {

/// A decoded image.
struct Texture {
  static constexpr int max_side = 16384;

  int width = 0;
  int height = 0;
  /// Red, green and blue in sRGB and a straight alpha, 4 bytes a pixel. The first row is the top one, where v is 0.
  std::vector<std::uint8_t> pixels;
};

enum class TextureWrap { repeat, mirrored_repeat, clamp_to_edge };
enum class TextureFilter { linear, nearest };

/// How a texture is read.
struct TextureSampler {
  TextureWrap wrap_u = TextureWrap::repeat;
  TextureWrap wrap_v = TextureWrap::repeat;
  TextureFilter magnify = TextureFilter::linear;
  TextureFilter minify = TextureFilter::linear;
  bool mipmaps = true;
};

enum class AlphaMode {
  opaque,  ///< Alpha is ignored.
  mask,    ///< Nothing is drawn where alpha is below the cutoff.
  blend,
};

/// The colour of a surface is `base_color` times the texture times the mesh's vertex colour.
struct Material {
  std::string name;
  Vec4 base_color{1, 1, 1, 1};  ///< Linear red, green, blue and alpha.
  /// May be null. It is read at the mesh's texture coordinates as they stand.
  std::shared_ptr<const Texture> base_color_texture;
  TextureSampler base_color_sampler;
  AlphaMode alpha_mode = AlphaMode::opaque;
  float alpha_cutoff = 0.5F;
  bool double_sided = false;
};

}  // namespace sinew
