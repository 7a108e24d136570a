#pragma once

#include <filesystem>
#include <memory>

#include "sinew/lua/frame.hpp"
#include "sinew/scene/scene.hpp"
#include "viewer/picture.hpp"

namespace sinew {

/// Where a script's frames go. A failure is thrown.
class Screen {
 public:
  /// Shows each frame.
  static std::unique_ptr<Screen> in_window(PixelSize size);
  /// Keeps the last frame for finish() to write. It needs no display.
  static std::unique_ptr<Screen> in_file(PixelSize size, std::filesystem::path path);

  virtual ~Screen() = default;

  /// Gives the input since the last frame.
  virtual LuaInput show(Scene& scene, const LuaFrame& frame) = 0;
  virtual void finish() {}
};

}  // namespace sinew
