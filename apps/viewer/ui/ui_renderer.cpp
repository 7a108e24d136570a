#include "viewer/ui/ui_renderer.hpp"

#include <cstddef>
#include <span>

#include "viewer/glsl.hpp"

namespace sinew {
namespace {

const void* buffer_offset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr): OpenGL takes offsets so.
}

}  // namespace

UiRenderer::UiRenderer() : shader_({glsl::ui_vert}, {glsl::ui_frag}) {
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
  const auto describe = [](GLuint location, int count, GLenum type, std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, type != GL_FLOAT, sizeof(ImDrawVert), buffer_offset(offset));
  };
  describe(0, 2, GL_FLOAT, offsetof(ImDrawVert, pos));
  describe(1, 2, GL_FLOAT, offsetof(ImDrawVert, uv));
  describe(2, 4, GL_UNSIGNED_BYTE, offsetof(ImDrawVert, col));
  glBindVertexArray(0);
}

const Canvas& UiRenderer::draw(Ui& ui, const Canvas& scene, int left, int top) {
  const ImDrawData& data = ui.draw_data();
  const PixelSize size{static_cast<int>(data.DisplaySize.x), static_cast<int>(data.DisplaySize.y)};
  if (!canvas_ || canvas_->size() != size) canvas_.emplace(size);
  canvas_->bind();
  glClear(GL_COLOR_BUFFER_BIT);
  canvas_->paste(scene, left, top);

  shader_.use();
  shader_.set("pixels_to_clip", Vec4{2.F / size.width, -2.F / size.height, -1, 1});
  bind_atlas(ui);
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glDisable(GL_CULL_FACE);
  glEnable(GL_SCISSOR_TEST);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE);
  for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) draw_commands(*list);
  glDisable(GL_BLEND);
  glDisable(GL_SCISSOR_TEST);
  glBindVertexArray(0);
  return *canvas_;
}

void UiRenderer::bind_atlas(Ui& ui) {
  bind_texture(base_color_unit, GL_TEXTURE_2D, atlas_);
  if (std::exchange(atlas_version_, ui.atlas_version()) == ui.atlas_version()) return;
  unsigned char* coverage = nullptr;
  int width = 0, height = 0;
  ui.atlas().GetTexDataAsAlpha8(&coverage, &width, &height);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, width, height, 0, GL_RED, GL_UNSIGNED_BYTE, coverage);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

void UiRenderer::draw_commands(const ImDrawList& list) const {
  glBufferData(GL_ARRAY_BUFFER, list.VtxBuffer.size_in_bytes(), list.VtxBuffer.Data, GL_STREAM_DRAW);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, list.IdxBuffer.size_in_bytes(), list.IdxBuffer.Data, GL_STREAM_DRAW);
  for (const ImDrawCmd& command : list.CmdBuffer) {
    const auto [left, top, right, bottom] = command.ClipRect;
    if (right <= left || bottom <= top) continue;
    glScissor(left, canvas_->size().height - bottom, right - left, bottom - top);
    glDrawElementsBaseVertex(GL_TRIANGLES, command.ElemCount,
                             sizeof(ImDrawIdx) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                             buffer_offset(command.IdxOffset * sizeof(ImDrawIdx)), command.VtxOffset);
  }
}

}  // namespace sinew
