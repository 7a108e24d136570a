#pragma once

#include "sinew/math/matrix.hpp"
#include "viewer/gl_object.hpp"

namespace sinew {

/// The depth of what the sun sees (Williams, "Casting curved shadows on curved surfaces", 1978).
class ShadowMap {
 public:
  explicit ShadowMap(int resolution);

  /// From the world to the map's clip space, covering a sphere.
  Mat4 view_projection(Vec3 to_sun, Vec3 center, float radius) const;
  int resolution() const { return resolution_; }

  void begin() const;
  /// Hands the map to the shaders.
  void end() const;

 private:
  int resolution_;
  GlTexture depth_;
  GlFramebuffer framebuffer_;
};

}  // namespace sinew
