#include "import/image.hpp"

#include <stb_image.h>
#include <webp/decode.h>

#include "asset/texture_check.hpp"
#include "import/source_errors.hpp"

namespace sinew {
namespace {

constexpr int rgba_channels = 4;

Result<Texture> decode_webp(std::span<const std::uint8_t> file) {
  Texture texture;
  const Error damaged = malformed("its WebP data is damaged");
  if (WebPGetInfo(file.data(), file.size(), &texture.width, &texture.height) == 0) return damaged;
  SINEW_TRY(check_texture_size(texture.width, texture.height));
  texture.pixels.resize(std::size_t{rgba_channels} * texture.width * texture.height);
  if (WebPDecodeRGBAInto(file.data(), file.size(), texture.pixels.data(), texture.pixels.size(),
                         rgba_channels * texture.width) == nullptr) {
    return damaged;
  }
  return texture;
}

Result<Texture> decode_png_or_jpeg(std::span<const std::uint8_t> file) {
  Texture texture;
  const Error damaged = malformed("its PNG or JPEG data is damaged");
  const auto size = static_cast<int>(file.size());
  if (stbi_info_from_memory(file.data(), size, &texture.width, &texture.height, nullptr) == 0) return damaged;
  SINEW_TRY(check_texture_size(texture.width, texture.height));
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(file.data(), size, &texture.width, &texture.height, nullptr, rgba_channels),
      stbi_image_free);
  if (!pixels) return damaged;
  texture.pixels.assign(pixels.get(), pixels.get() + std::size_t{rgba_channels} * texture.width * texture.height);
  return texture;
}

}  // namespace

// stb reads more formats than glTF allows; those are kept from it, to leave less code open to a hostile file.
Result<Texture> decode_image(std::span<const std::byte> file) {
  const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
  const std::span bytes(reinterpret_cast<const std::uint8_t*>(file.data()), file.size());
  if (text.starts_with("RIFF")) return decode_webp(bytes);
  if (text.starts_with("\x89PNG") || text.starts_with("\xFF\xD8")) return decode_png_or_jpeg(bytes);
  return make_error(ErrorCode::unsupported, "it is not a PNG, JPEG or WebP image");
}

}  // namespace sinew
