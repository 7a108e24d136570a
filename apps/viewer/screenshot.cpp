#include "viewer/screenshot.hpp"

#include "viewer/headless_context.hpp"

namespace sinew {

void take_screenshot(const Shot& shot, const std::filesystem::path& path, int shadow_resolution) {
  const HeadlessContext context;
  Renderer renderer(shadow_resolution);
  write_png(renderer.draw(shot).read(), path);
}

}  // namespace sinew
