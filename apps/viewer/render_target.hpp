#pragma once

#include "viewer/canvas.hpp"

namespace sinew {

/// A multisampled sRGB frame buffer, with depth.
class RenderTarget {
 public:
  explicit RenderTarget(PixelSize size);

  PixelSize size() const { return resolved_.size(); }

  void begin() const;
  /// Averages the samples.
  const Canvas& end() const;

 private:
  GlRenderbuffer color_samples_, depth_samples_;
  GlFramebuffer multisampled_;
  Canvas resolved_;
};

}  // namespace sinew
