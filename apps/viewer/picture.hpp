#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace sinew {

struct PixelSize {
  int width = 1280;
  int height = 720;

  float aspect() const { return static_cast<float>(width) / static_cast<float>(height); }
  bool operator==(const PixelSize&) const = default;
};

/// From the top left corner.
struct PixelRect {
  int left = 0;
  int top = 0;
  PixelSize size;
};

/// In sRGB.
struct Pixel {
  std::uint8_t red = 0, green = 0, blue = 0;

  bool operator==(const Pixel&) const = default;
};

struct Picture {
  PixelSize size;
  std::vector<Pixel> pixels;  ///< Row by row from the top.

  Pixel at(int x, int y) const { return pixels[y * size.width + x]; }
};

/// A failure is thrown, and leaves what was at `path` as it was.
void write_png(const Picture& picture, const std::filesystem::path& path);

}  // namespace sinew
