#include "viewer/renderer.hpp"

#include "viewer/glsl.hpp"

namespace sinew {
namespace {

constexpr std::string_view cut_out = "#define CUT_OUT\n";
constexpr float least_shading_alpha = 0.5F;

}  // namespace

Renderer::Renderer(int shadow_resolution)
    : shadow_pass_{{{glsl::mesh_vert}, {glsl::shadow_frag}},
                   {{glsl::mesh_vert}, {cut_out, glsl::material_glsl, glsl::shadow_frag}}},
      color_pass_{{{glsl::mesh_vert}, {glsl::material_glsl, glsl::lighting_glsl, glsl::mesh_frag}},
                  {{glsl::mesh_vert}, {cut_out, glsl::material_glsl, glsl::lighting_glsl, glsl::mesh_frag}}},
      backdrop_({glsl::backdrop_vert}, {glsl::lighting_glsl, glsl::backdrop_frag}),
      shadow_map_(shadow_resolution) {}

const Canvas& Renderer::draw(const Shot& shot) {
  if (!target_ || target_->size() != shot.size) target_.emplace(shot.size);
  draw_calls_ = 0;
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);

  const DrawList list = make_draw_list(shot.items, shot.tint, shot.camera.placement().position);
  instance_data_.upload(list.instance_data, GL_STREAM_DRAW);

  const Mat4 sun =
      shadow_map_.view_projection(normalize(shot.stage.to_sun), shot.camera.target, shot.stage.shadow_radius);
  draw_shadows(list, sun);

  target_->begin();
  for (const Shader* shader : {&color_pass_.whole, &color_pass_.cut_out, &backdrop_}) set_view(*shader, shot, sun);
  for (const Batch& batch : list.solid) {
    draw_batch(batch, batch.material->alpha_mode == AlphaMode::mask ? color_pass_.cut_out : color_pass_.whole);
  }
  draw_backdrop(shot);
  draw_blended(list);
  return target_->end();
}

void Renderer::forget() {
  meshes_.clear();
  textures_.clear();
}

void Renderer::draw_shadows(const DrawList& list, const Mat4& sun_view_projection) {
  for (const Shader* shader : {&shadow_pass_.whole, &shadow_pass_.cut_out}) {
    shader->use();
    shader->set("view_projection", sun_view_projection);
  }
  shadow_map_.begin();
  for (const std::vector<Batch>* batches : {&list.solid, &list.blended}) {
    for (const Batch& batch : *batches) {
      if (batches == &list.blended && batch.material->base_color.w < least_shading_alpha) continue;
      draw_batch(batch, batch.material->alpha_mode == AlphaMode::opaque ? shadow_pass_.whole : shadow_pass_.cut_out);
    }
  }
  shadow_map_.end();
}

void Renderer::set_view(const Shader& shader, const Shot& shot, const Mat4& sun_view_projection) const {
  shader.use();
  shader.set("view_projection", shot.camera.view_projection(shot.size.aspect()));
  shader.set("eye", shot.camera.placement().position);
  shader.set("to_sun", normalize(shot.stage.to_sun));
  shader.set("floor_height", shot.stage.floor_height);
  shader.set("tile_size", shot.stage.tile_size);
  shader.set("haze_distance", 5 * shot.camera.distance + 30 * shot.stage.tile_size);
  shader.set("shadow_view_projection", sun_view_projection);
  shader.set("shadow_texel", 2 * shot.stage.shadow_radius / shadow_map_.resolution());
}

void Renderer::draw_backdrop(const Shot& shot) {
  const float slope = tan(shot.camera.field_of_view / 2);
  backdrop_.use();
  backdrop_.set("tile_color", shot.stage.floor_color);
  backdrop_.set("screen_to_ray",
                to_mat3(shot.camera.placement().rotation) * diagonal({slope * shot.size.aspect(), slope, -1}));
  glFrontFace(GL_CCW);
  glBindVertexArray(no_vertices_);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  ++draw_calls_;
}

void Renderer::draw_blended(const DrawList& list) {
  // Depth is still written: exporters often mark a whole character as blended, and it must hide its own far side.
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  for (const Batch& batch : list.blended) draw_batch(batch, color_pass_.cut_out);
  glDisable(GL_BLEND);
}

void Renderer::draw_batch(const Batch& batch, const Shader& shader) {
  const Material& material = *batch.material;
  const Texture* texture = material.base_color_texture.get();
  const bool blended = material.alpha_mode == AlphaMode::blend;
  // What is more than half there casts a shadow; what is hardly there at all hides nothing.
  const float blend_cutoff = &shader == &shadow_pass_.cut_out ? least_shading_alpha : 0.004F;

  shader.use();
  shader.set("base_color", material.base_color);
  shader.set("alpha_cutoff", blended ? blend_cutoff : material.alpha_cutoff);
  shader.set("blended", blended);
  shader.set("textured", texture != nullptr);
  shader.set("first_instance", batch.first_instance);
  if (texture != nullptr) textures_.try_emplace(texture, *texture).first->second.bind(material.base_color_sampler);

  (material.double_sided ? glDisable : glEnable)(GL_CULL_FACE);
  glFrontFace(batch.mirrored ? GL_CW : GL_CCW);
  meshes_.try_emplace(batch.mesh, *batch.mesh).first->second.draw(shader, batch.instance_count, batch.skinned);
  ++draw_calls_;
}

}  // namespace sinew
