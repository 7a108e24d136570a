#include "viewer/shell.hpp"

#include "viewer/panels/panels.hpp"

namespace sinew {
namespace {

/// True if the user asks to open a file.
bool show_viewer_panels(ViewerState& state, const Panes& panes) {
  bool asks_to_open = false;
  widgets::pane("left", panes.left, [&] {
    widgets::section("Files", [&] { asks_to_open = files_panel(state); });
    widgets::section("Clips", [&] { clips_panel(state); });
  });
  widgets::pane("right", panes.right, [&] {
    widgets::section("Overlays", [&] { overlays_panel(state); });
    widgets::section("Ragdoll", [&] { ragdoll_panel(state); });
    widgets::section("Controllers", [&] { controllers_panel(state); });
    widgets::section("Timings", [&] { timings_panel(state); });
  });
  widgets::pane("bottom", panes.bottom, [&] { timeline_panel(state); });
  return asks_to_open;
}

}  // namespace

PixelRect Shell::view(PixelSize size) const {
  const auto pixels = [this](int points) { return static_cast<int>(points * scale_); };
  if (!shows_panels_ || size.width < pixels(720) || size.height < pixels(360)) return {.size = size};
  const int left = std::max(pixels(236), size.width / 5), right = pixels(276);
  const int bottom = editor_screen_ ? size.height / 3 : pixels(82);
  return {left, 0, {size.width - left - right, size.height - bottom}};
}

void Shell::update(ViewerState& state, const Input& input, PixelSize size) {
  ui_.begin_frame(input, size);
  if (ui_.input_for_view(input, {}).was_pressed(Key::h)) shows_panels_ = !shows_panels_;
  if (state.editor() != nullptr) {
    update_editor(state, input, size);
  } else {
    update_viewer(state, input, size);
  }

  if (std::exchange(wants_to_open_, false)) open_dialog_.start(state.files().model_path());
  open_dialog_.show(state);
  const PixelRect place = view(size);
  if (place.size != size || std::ranges::any_of(state.messages, &Message::is_error)) messages_panel(state, place);
  draw_overlay(state.editor() != nullptr ? state.editor_view().overlay() : make_overlay(state.viewer(), state.overlays),
               state.viewer().camera(), place);
  ui_.end_frame();
}

void Shell::update_viewer(ViewerState& state, const Input& input, PixelSize size) {
  editor_screen_.reset();
  const PixelRect place = view(size);
  const Input own = ui_.input_for_view(input, place);
  wants_to_quit_ = own.asks_to_quit();
  state.update(own, place.size);
  wants_to_open_ = place.size != size && show_viewer_panels(state, panes_round(place, size));
  if (own.control() && own.was_pressed(Key::o)) wants_to_open_ = true;
  if (own.control() && own.was_pressed(Key::n)) state.edit_new_clip();
  if (!own.control() && own.was_pressed(Key::e)) state.edit_clip();
}

void Shell::update_editor(ViewerState& state, const Input& input, PixelSize size) {
  if (!editor_screen_) editor_screen_.emplace();
  const PixelRect place = view(size);
  Input own = ui_.input_for_view(input, place);
  SaveDialog& saving = editor_screen_->save_dialog;
  const auto leave = [&](const std::function<void()>& then) {
    saving.leave([&state, then] {
      state.close_editor();
      then();
    });
  };
  if (own.wants_to_close) saving.leave([this] { wants_to_quit_ = true; });
  if (!own.dropped.empty()) leave([&state, paths = std::exchange(own.dropped, {})] { state.open(paths); });
  if (own.control() && own.was_pressed(Key::o)) leave([this] { wants_to_open_ = true; });
  if (own.was_pressed(Key::escape) && !state.editor_view().is_dragging()) leave([] {});
  if (input.control() && input.was_pressed(Key::s)) input.shift() ? saving.save_as() : saving.save();

  state.update(own, place.size, scale_);
  if (place.size != size) editor_screen_->show(state, panes_round(place, size));
  saving.show(state);
}

}  // namespace sinew
