#include "viewer/view.hpp"

#include <fmt/core.h>

#include <cmath>

#include "viewer/headless_context.hpp"
#include "viewer/recorder.hpp"
#include "viewer/shell.hpp"
#include "viewer/ui/ui_renderer.hpp"
#include "viewer/viewer_state.hpp"
#include "viewer/window.hpp"

namespace sinew {
namespace {

/// Draws a shell's last frame with the OpenGL context that is current.
class ShellPainter {
 public:
  const Canvas& draw(Shell& shell, ViewerState& state, PixelSize size) {
    if (std::exchange(generation_, state.generation()) != state.generation()) renderer_.forget();
    const PixelRect place = shell.view(size);
    return ui_renderer_.draw(shell.ui(), renderer_.draw(state.viewer().shot()), place.left, place.top);
  }

 private:
  Renderer renderer_;
  UiRenderer ui_renderer_;
  int generation_ = 0;
};

void show_in_window(ViewerState& state, const ViewOptions& options) {
  Window window(state.title(), options.size);
  Shell shell(options.panels.value_or(true), window.text_scale());
  ShellPainter painter;
  fmt::print("{}\nLeft and Right change clip, Space pauses, E edits the clip, H hides the panels, Esc quits.\n",
             mouse_help);
  shell.update(state, {}, window.size());
  state.viewer().frame_model();
  while (true) {
    std::vector<Input> inputs = window.poll();
    const PixelSize size = window.size();
    for (Input& input : inputs) {
      for (Key& key : input.keys) key = Window::as_typed(key);  // Ctrl+Z is wherever the keyboard has its Z.
      shell.update(state, input, size);
      if (shell.wants_to_quit()) return;
    }
    window.set_title(state.title());
    painter.draw(shell, state, size).copy_to_window();
    window.swap_buffers();
  }
}

void play_unseen(Playback& playback, float seconds) {
  playback.set_paused(false);
  const float tick = SceneDef().tick_length;
  for (auto count = std::lround(seconds / tick); count > 0; --count) playback.advance(tick);
  playback.set_paused(true);
}

void record(Shell& shell, ViewerState& state, ShellPainter& painter, const ViewOptions& options) {
  Playback& playback = state.viewer().playback();
  const float seconds = options.seconds.value_or(playback.clip() != nullptr ? playback.clip()->duration() : 2);
  Recorder recorder(*options.recording, options.size, options.frames_per_second);
  playback.set_paused(false);
  for (auto count = std::max(std::lround(seconds * options.frames_per_second), 1L); count > 0; --count) {
    recorder.add(painter.draw(shell, state, options.size).read());
    shell.update(state, {.seconds = 1.F / options.frames_per_second}, options.size);
  }
  recorder.finish();
}

void show_unseen(ViewerState& state, const ViewOptions& options) {
  Shell shell(options.panels.value_or(!options.recording));
  state.watches_files = false;
  shell.update(state, {}, options.size);
  state.viewer().frame_model();
  if (options.seconds && !options.recording) {
    play_unseen(state.viewer().playback(), *options.seconds);
    state.viewer().frame_model();
  }
  // New characters, the sizes of windows and scrolling each show a frame late.
  for (int frame = 0; frame < 3; ++frame) shell.update(state, {}, options.size);

  const HeadlessContext context;
  ShellPainter painter;
  if (options.recording) record(shell, state, painter, options);
  if (options.screenshot) write_png(painter.draw(shell, state, options.size).read(), *options.screenshot);
}

void start_editor(ViewerState& state, const std::optional<std::string>& joint) {
  state.edit_clip();
  if (!joint || state.editor() == nullptr) return;
  const Prefab& model = state.viewer().model();
  const std::optional<int> found = model.skeleton->find_joint(*joint);
  if (!found)
    throw std::runtime_error(
        fmt::format("{}: there is no joint \"{}\". `sinew inspect` lists them", model.name, *joint));
  state.editor()->choose_joint(*found);
}

}  // namespace

void view(const ViewOptions& options) {
  ThreadPool pool;
  ImportDef import = options.import;
  import.jobs = &pool;
  ViewerState state({options.model, options.animation_files, import, options.fit}, options.clip, options.time,
                    options.size);
  state.overlays = options.overlays;
  state.set_puppet({.mode = options.ragdoll});
  state.provide_bodies();
  if (options.edits) start_editor(state, options.joint);
  for (const Message& message : state.messages) {
    if (message.is_error) throw std::runtime_error(message.text);
    fmt::print(stderr, "warning: {}\n", message.text);
  }
  if (options.screenshot || options.recording) {
    show_unseen(state, options);
  } else {
    show_in_window(state, options);
  }
}

}  // namespace sinew
