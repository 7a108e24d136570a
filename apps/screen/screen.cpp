#include "screen/screen.hpp"

#include "screen/script_input.hpp"
#include "screen/still.hpp"
#include "screen/texts.hpp"
#include "viewer/headless_context.hpp"
#include "viewer/ui/ui_renderer.hpp"
#include "viewer/window.hpp"

namespace sinew {
namespace {

constexpr int fine_shadows = 4096;

/// Of the OpenGL context that is current.
bool draws_in_software() {
  const auto* name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return name != nullptr && std::string_view(name).starts_with("llvmpipe");
}

float text_scale_for(PixelSize size) { return clamp(size.height / 720.F, 0.6F, 4); }

/// Draws stills with the OpenGL context that is current.
class StillPainter {
 public:
  StillPainter(float text_scale, int shadow_resolution) : renderer_(shadow_resolution), ui_(1.15F * text_scale) {}

  /// For frames that have no camera of their own.
  void steer(const Input& input) {
    if (free_camera_) free_camera_->steer(input);
  }

  /// As of the last draw().
  const OrbitCamera& camera() const { return camera_; }

  const Canvas& draw(const Still& still, PixelSize size) {
    if (std::exchange(generation_, still.generation()) != still.generation()) renderer_.forget();
    camera_ = camera_for(still, size);
    for (int pass = 0; pass < 2; ++pass) {  // A character that is new to the font appears in the second.
      ui_.begin_frame({}, size);
      draw_overlay(still.outlines(), camera_, {.size = size});
      for (const LuaText& text : still.frame().texts) draw_text(text, camera_, size);
      ui_.end_frame();
    }
    return ui_renderer_.draw(ui_, renderer_.draw(still.shot(camera_, size)));
  }

 private:
  OrbitCamera camera_for(const Still& still, PixelSize size) {
    if (const std::optional<LuaCamera>& own = still.frame().camera) {
      return {own->target, own->distance, own->yaw, own->pitch, own->field_of_view};
    }
    if (const std::optional<Aabb> bounds = free_camera_ ? std::nullopt : still.bounds()) {
      free_camera_.emplace().frame(*bounds, size.aspect());
      free_camera_->distance *= 1.3F;
    }
    return free_camera_.value_or(OrbitCamera());
  }

  Renderer renderer_;
  Ui ui_;
  UiRenderer ui_renderer_;
  OrbitCamera camera_;
  std::optional<OrbitCamera> free_camera_;
  int generation_ = 0;
};

class WindowScreen final : public Screen {
 public:
  explicit WindowScreen(PixelSize size)
      : window_("Sinew", size),
        painter_(min(window_.text_scale(), text_scale_for(window_.size())),
                 draws_in_software() ? fine_shadows / 2 : fine_shadows) {}

  LuaInput show(Scene& scene, const LuaFrame& frame) override {
    still_.take(scene, frame);
    window_.set_title(frame.title);
    painter_.draw(still_, window_.size()).copy_to_window();
    window_.swap_buffers();
    const std::vector<Input> inputs = window_.poll();
    for (const Input& input : inputs) {
      if (!frame.camera) painter_.steer(input);
    }
    input_ = to_script_input(inputs, window_.size(), input_);
    input_.cursor_ray = painter_.camera().ray_through(inputs.back().cursor, window_.size());
    return input_;
  }

 private:
  Window window_;
  Still still_;
  StillPainter painter_;
  LuaInput input_;
};

class FileScreen final : public Screen {
 public:
  FileScreen(PixelSize size, std::filesystem::path path) : size_(size), path_(std::move(path)) {}

  LuaInput show(Scene& scene, const LuaFrame& frame) override {
    still_.take(scene, frame);
    return {};
  }

  void finish() override {
    const HeadlessContext context;
    StillPainter painter(text_scale_for(size_), fine_shadows);
    write_png(painter.draw(still_, size_).read(), path_);
  }

 private:
  PixelSize size_;
  std::filesystem::path path_;
  Still still_;
};

}  // namespace

std::unique_ptr<Screen> Screen::in_window(PixelSize size) { return std::make_unique<WindowScreen>(size); }

std::unique_ptr<Screen> Screen::in_file(PixelSize size, std::filesystem::path path) {
  return std::make_unique<FileScreen>(size, std::move(path));
}

}  // namespace sinew
