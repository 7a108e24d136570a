#include "viewer/panels/open_dialog.hpp"

#include "viewer/panels/panels.hpp"

namespace sinew {
namespace {

constexpr const char* open_dialog_title = "Open a model or a clip file";

}  // namespace

void OpenDialog::start(const std::filesystem::path& near_file) {
  browser_.start(near_file);
  ImGui::OpenPopup(open_dialog_title);
}

void OpenDialog::show(ViewerState& state) {
  widgets::dialog(open_dialog_title, {widgets::em(38), widgets::em(28)}, [&] {
    const bool is_chosen = browser_.show(), is_file = browser_.names_a_file();
    const bool as_named = widgets::button("Open", "", is_file) || is_chosen;
    ImGui::SameLine();
    const bool as_model = widgets::button("Open as the model", "", is_file);
    ImGui::SameLine();
    const bool as_clips = widgets::button("Add its clips", "", is_file);
    ImGui::SameLine();
    const bool is_cancelled = ImGui::Button("Cancel") || widgets::is_pressed(Key::escape);

    if (as_named) state.open({browser_.path()});
    if (as_model) state.open_model(browser_.path());
    if (as_clips) state.add_clips(browser_.path());
    if (as_named || as_model || as_clips || is_cancelled) ImGui::CloseCurrentPopup();
  });
}

}  // namespace sinew
