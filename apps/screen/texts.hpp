#pragma once

#include "sinew/lua/frame.hpp"
#include "viewer/camera.hpp"

namespace sinew {

/// During a frame of a Ui: draws the text on a dark plate.
void draw_text(const LuaText& text, const OrbitCamera& camera, PixelSize size);

}  // namespace sinew
