#pragma once

#include <cstdlib>

#include "support/results.hpp"
#include "viewer/headless_context.hpp"
#include "viewer/model_files.hpp"
#include "viewer/renderer.hpp"

namespace sinew::test {

inline int difference(Pixel a, Pixel b) {
  return std::abs(a.red - b.red) + std::abs(a.green - b.green) + std::abs(a.blue - b.blue);
}

/// How many pixels differ to the eye.
inline int differing_pixels(const Picture& a, const Picture& b) {
  int count = 0;
  for (std::size_t index = 0; index < a.pixels.size(); ++index)
    count += difference(a.pixels[index], b.pixels[index]) > 24;
  return count;
}

inline std::shared_ptr<const Prefab> open_model(const std::filesystem::path& path,
                                                std::span<const std::filesystem::path> clip_files = {}) {
  std::vector<std::string> warnings;
  return ModelFiles(path, clip_files).load(warnings);
}

inline std::shared_ptr<const Prefab> open_mannequin() {
  const std::filesystem::path clips[] = {SINEW_SOURCE_DIR "/assets/mannequin.ani.glb"};
  return open_model(SINEW_SOURCE_DIR "/assets/mannequin.glb", clips);
}

/// Draws small pictures with no display.
class Drawing : public testing::Test {
 protected:
  static constexpr PixelSize size{96, 96};

  Picture draw(const Shot& shot) { return renderer_.draw(shot).read(); }
  int draw_calls() const { return renderer_.draw_calls(); }

 private:
  HeadlessContext context_;
  Renderer renderer_{512};
};

}  // namespace sinew::test
