#pragma once

#include <map>
#include <optional>

#include "viewer/camera.hpp"
#include "viewer/draw_list.hpp"
#include "viewer/gpu_mesh.hpp"
#include "viewer/gpu_texture.hpp"
#include "viewer/render_target.hpp"
#include "viewer/shadow_map.hpp"

namespace sinew {

/// What surrounds the meshes.
struct Stage {
  float floor_height = 0;
  float tile_size = 1;
  Vec3 to_sun{-0.45F, 0.75F, 0.55F};      ///< Of any length.
  float shadow_radius = 4;                ///< Shadows fall within this distance of the camera's target.
  Vec3 floor_color{0.41F, 0.39F, 0.36F};  ///< Linear.
};

/// All that one picture shows.
struct Shot {
  std::span<const DrawItem> items;
  Tint tint;
  OrbitCamera camera;
  Stage stage;
  PixelSize size;
};

/// Draws with the OpenGL context that is current. It remembers meshes and textures by address, so once one that it has
/// drawn is freed, it must forget() before it draws again.
class Renderer {
 public:
  explicit Renderer(int shadow_resolution = 1024);

  /// The result is good until the next call.
  const Canvas& draw(const Shot& shot);
  /// Lets go of every mesh and texture, which may then be freed.
  void forget();

  /// In the last draw(), shadows and backdrop included.
  int draw_calls() const { return draw_calls_; }

 private:
  /// A shader that can discard is slower even when it does not, so masked materials get their own.
  struct Pass {
    Shader whole, cut_out;
  };

  void draw_shadows(const DrawList& list, const Mat4& sun_view_projection);
  void set_view(const Shader& shader, const Shot& shot, const Mat4& sun_view_projection) const;
  void draw_backdrop(const Shot& shot);
  void draw_blended(const DrawList& list);
  void draw_batch(const Batch& batch, const Shader& shader);

  Pass shadow_pass_, color_pass_;
  Shader backdrop_;
  GlVertexArray no_vertices_;
  ShadowMap shadow_map_;
  TexelBuffer instance_data_{instance_unit};
  std::optional<RenderTarget> target_;
  std::map<const Mesh*, GpuMesh> meshes_;
  std::map<const Texture*, GpuTexture> textures_;
  int draw_calls_ = 0;
};

}  // namespace sinew
