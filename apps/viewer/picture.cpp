#include "viewer/picture.hpp"

#include <fmt/core.h>
#include <stb_image_write.h>

#include <cerrno>
#include <fstream>
#include <system_error>

namespace sinew {

void write_png(const Picture& picture, const std::filesystem::path& path) {
  const std::filesystem::path temporary = path.parent_path() / fmt::format(".{}.new", path.filename().string());
  const auto append = [](void* stream, void* bytes, int size) {
    static_cast<std::ofstream*>(stream)->write(static_cast<const char*>(bytes), size);
  };

  errno = 0;
  std::ofstream file(temporary, std::ios::binary);
  const bool encoded = file && stbi_write_png_to_func(append, &file, picture.size.width, picture.size.height,
                                                      sizeof(Pixel), picture.pixels.data(), 0) != 0;
  file.close();

  std::error_code error;
  if (encoded && file) {
    std::filesystem::rename(temporary, path, error);
  } else {
    error.assign(errno != 0 ? errno : EIO, std::generic_category());
  }
  if (!error) return;

  std::error_code ignored;
  std::filesystem::remove(temporary, ignored);
  throw std::runtime_error(fmt::format("{}: cannot write the picture: {}", path.string(), error.message()));
}

}  // namespace sinew
