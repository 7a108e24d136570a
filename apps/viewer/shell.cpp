#include "viewer/shell.hpp"

#include "viewer/panels/panels.hpp"

namespace sinew {
namespace {

void show_section(const char* title, ViewerState& state, FunctionRef<void(ViewerState&)> panel) {
  if (!ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_DefaultOpen)) return;
  ImGui::PushID(title);
  panel(state);
  ImGui::PopID();
}

}  // namespace

PixelRect Shell::view(PixelSize size) const {
  const auto pixels = [this](int points) { return static_cast<int>(points * scale_); };
  if (!shows_panels_ || size.width < pixels(720) || size.height < pixels(360)) return {.size = size};
  const int left = pixels(236), right = pixels(276), bottom = pixels(82);
  return {left, 0, {size.width - left - right, size.height - bottom}};
}

void Shell::update(ViewerState& state, const Input& input, PixelSize size) {
  ui_.begin_frame(input, size);
  const Input own = ui_.input_for_view(input, {});
  if (own.was_pressed(Key::h)) shows_panels_ = !shows_panels_;
  wants_to_quit_ = own.asks_to_quit();
  const PixelRect place = view(size);
  state.update(ui_.input_for_view(input, place), place.size);

  const bool has_panels = place.size != size;
  const bool asks_to_open = has_panels && show_panels(state, place, size);
  if (asks_to_open || (own.control() && own.was_pressed(Key::o))) open_dialog_.start(state.files().model_path());
  open_dialog_.show(state);
  const auto is_error = [](const Message& message) { return message.is_error; };
  if (has_panels || std::any_of(state.messages.begin(), state.messages.end(), is_error)) messages_panel(state, place);
  draw_overlay(make_overlay(state.viewer(), state.overlays), state.viewer().camera(), place);
  ui_.end_frame();
}

bool Shell::show_panels(ViewerState& state, PixelRect view, PixelSize size) {
  const int right = view.left + view.size.width, bottom = view.size.height;
  bool asks_to_open = false;
  widgets::pane("left", {0, 0, {view.left, bottom}}, [&] {
    show_section("Files", state, [&](ViewerState& shown) { asks_to_open = files_panel(shown); });
    show_section("Clips", state, &clips_panel);
  });
  widgets::pane("right", {right, 0, {size.width - right, bottom}}, [&] {
    show_section("Overlays", state, &overlays_panel);
    show_section("Ragdoll", state, &ragdoll_panel);
    show_section("Controllers", state, &controllers_panel);
    show_section("Timings", state, &timings_panel);
  });
  widgets::pane("bottom", {0, bottom, {size.width, size.height - bottom}}, [&] { timeline_panel(state); });
  return asks_to_open;
}

}  // namespace sinew
