#pragma once

#include "sinew/asset/material.hpp"
#include "viewer/gl_object.hpp"

namespace sinew {

/// A base-colour texture in the driver's memory, with mipmaps.
class GpuTexture {
 public:
  explicit GpuTexture(const Texture& texture);

  void bind(const TextureSampler& sampler) const;

 private:
  GlTexture texture_;
};

}  // namespace sinew
