#pragma once

#include "viewer/renderer.hpp"

namespace sinew {

/// Draws one picture, with no display, and writes it as a PNG file.
void take_screenshot(const Shot& shot, const std::filesystem::path& path, int shadow_resolution = 1024);

}  // namespace sinew
