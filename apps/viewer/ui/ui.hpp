#pragma once

#include "viewer/input.hpp"
#include "viewer/picture.hpp"
#include "viewer/ui/fonts.hpp"

namespace sinew {

/// A Dear ImGui context, fed by Input. It needs no window and no OpenGL: UiRenderer draws what it makes.
class Ui {
 public:
  explicit Ui(float scale = 1);
  ~Ui();
  Ui(const Ui&) = delete;
  Ui& operator=(const Ui&) = delete;

  /// Calls into Dear ImGui go between these two.
  void begin_frame(const Input& input, PixelSize size);
  void end_frame();

  /// What is left of the frame's input for a view of the scene: nothing that a panel took. The cursor counts from the
  /// corner of `view`.
  Input input_for_view(Input input, PixelRect view) const;

  /// Of the last frame that has ended.
  const ImDrawData& draw_data() const { return *draw_data_; }
  ImFontAtlas& atlas() { return atlas_; }
  int atlas_version() const { return fonts_.version(); }

 private:
  Fonts fonts_;
  ImFontAtlas atlas_;
  ImGuiContext* context_;
  const ImDrawData* draw_data_ = nullptr;
  bool had_popup_ = false;
};

/// During a frame, asks for the characters of UTF-8 text. Any that are new appear from the next frame on.
void request_characters(std::string_view text);

}  // namespace sinew
