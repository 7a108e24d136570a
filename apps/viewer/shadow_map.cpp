#include "viewer/shadow_map.hpp"

#include <algorithm>

#include "sinew/math/transform.hpp"

namespace sinew {

ShadowMap::ShadowMap(int resolution) : resolution_(std::min(resolution, gl_limit(GL_MAX_TEXTURE_SIZE))) {
  bind_texture(shadow_unit, GL_TEXTURE_2D, depth_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, resolution_, resolution_, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
               nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_, 0);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
}

Mat4 ShadowMap::view_projection(Vec3 to_sun, Vec3 center, float radius) const {
  const Mat3 to_light = to_mat3(rotation_between(to_sun, z_axis));
  // Moving by whole texels keeps shadows from shimmering when the camera pans.
  const float texel = 2 * radius / resolution_;
  Vec3 middle = to_light * center;
  middle = {floor(middle.x / texel) * texel, floor(middle.y / texel) * texel, middle.z};
  const Mat3 to_clip = diagonal(Vec3{1, 1, -0.5F} / radius);
  return to_mat4(to_clip * to_light, to_clip * -middle);
}

void ShadowMap::begin() const {
  bind_texture(shadow_unit, GL_TEXTURE_2D, 0);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glViewport(0, 0, resolution_, resolution_);
  glClear(GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_CLAMP);  // What lies between the sphere and the sun still casts a shadow.
}

void ShadowMap::end() const {
  glDisable(GL_DEPTH_CLAMP);
  bind_texture(shadow_unit, GL_TEXTURE_2D, depth_);
}

}  // namespace sinew
