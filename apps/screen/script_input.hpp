#pragma once

#include "sinew/lua/frame.hpp"
#include "viewer/input.hpp"
#include "viewer/picture.hpp"

namespace sinew {

/// Sums what Window::poll() gave. `previous` is the frame before's, which tells what buttons were down already.
LuaInput to_script_input(std::span<const Input> inputs, PixelSize size, const LuaInput& previous);

}  // namespace sinew
