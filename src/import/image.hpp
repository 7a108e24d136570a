#pragma once

#include <cstddef>
#include <span>

#include "sinew/asset/material.hpp"
#include "sinew/core/result.hpp"

namespace sinew {

/// Decodes a PNG, JPEG or WebP file, told apart by content.
Result<Texture> decode_image(std::span<const std::byte> file);

}  // namespace sinew
