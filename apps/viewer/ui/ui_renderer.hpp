#pragma once

#include <optional>

#include "viewer/canvas.hpp"
#include "viewer/shader.hpp"
#include "viewer/ui/ui.hpp"

namespace sinew {

/// Draws the frames of one Ui with the OpenGL context that is current, whether or not that has a window.
class UiRenderer {
 public:
  UiRenderer();

  /// Its last frame, over a picture of the scene whose corner is at `left` and `top`. Good until the next call.
  const Canvas& draw(Ui& ui, const Canvas& scene, int left = 0, int top = 0);

 private:
  void bind_atlas(Ui& ui);
  void draw_commands(const ImDrawList& list) const;

  Shader shader_;
  GlVertexArray layout_;
  GlBuffer vertices_, indices_;
  GlTexture atlas_;
  int atlas_version_ = -1;
  std::optional<Canvas> canvas_;
};

}  // namespace sinew
