#pragma once

#include "core/errors.hpp"
#include "sinew/asset/material.hpp"

namespace sinew {

inline Result<void> check_texture_size(int width, int height) {
  if (width >= 1 && height >= 1 && width <= Texture::max_side && height <= Texture::max_side) return {};
  return make_error(ErrorCode::limit_exceeded, "a texture of ", width, " by ", height,
                    " pixels is outside the limits of 1 and ", Texture::max_side, " a side");
}

inline Result<void> check_texture(const Texture& texture) {
  SINEW_TRY(check_texture_size(texture.width, texture.height));
  if (texture.pixels.size() == std::size_t{4} * texture.width * texture.height) return {};
  return make_error(ErrorCode::invalid_argument, "a texture of ", texture.width, " by ", texture.height, " pixels has ",
                    texture.pixels.size(), " bytes");
}

}  // namespace sinew
