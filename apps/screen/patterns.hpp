#pragma once

#include "sinew/asset/material.hpp"
#include "sinew/lua/frame.hpp"

namespace sinew {

/// A grey texture that repeats, or null for a plain surface.
std::shared_ptr<const Texture> make_pattern(LuaPattern pattern);

}  // namespace sinew
