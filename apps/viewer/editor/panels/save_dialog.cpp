#include "viewer/editor/panels/save_dialog.hpp"

#include <fmt/core.h>

#include "viewer/panels/panels.hpp"

namespace sinew {
namespace {

using widgets::em;

/// A clip's name may hold anything.
std::string file_name_for(std::string name) {
  std::ranges::replace_if(
      name, [](char letter) { return std::string_view("/\\|:").find(letter) != std::string_view::npos; }, '_');
  return extension_of(name) == ".anim" ? name : name + ".anim";
}

}  // namespace

void SaveDialog::leave(std::function<void()> then) {
  then_ = std::move(then);
  begin(Step::leave);
}

SaveDialog::Step SaveDialog::browse(ViewerState& state) {
  const std::filesystem::path& own = state.editor()->document().path();
  browser_.start(own.empty() ? state.files().model_path() : own, file_name_for(state.editor()->name()));
  return Step::ask_where;
}

SaveDialog::Step SaveDialog::write(ViewerState& state, bool may_replace) {
  ClipDocument& document = state.editor()->document();
  if (!may_replace && document.would_replace(path_)) return Step::ask_to_replace;
  try {
    document.save(path_);
    return Step::done;
  } catch (const std::exception& failure) {
    error_ = fmt::format("Not saved. {}", failure.what());
    return Step::browse;
  }
}

SaveDialog::Step SaveDialog::ask_whether(ViewerState& state) {
  widgets::wrapped_text(fmt::format("{} has changes that are not saved.", state.editor()->name()));
  ImGui::Spacing();
  const bool saves = widgets::button("Save", "Enter", true, em(5)) || widgets::is_enter_pressed();
  ImGui::SameLine();
  const bool discards = ImGui::Button("Discard", {em(5), 0});
  return saves ? Step::save : discards ? Step::done : step_;
}

SaveDialog::Step SaveDialog::ask_where(ViewerState& state) {
  ImGui::PushStyleColor(ImGuiCol_Text, widgets::error_color);
  if (!error_.empty()) widgets::wrapped_text(error_);
  ImGui::PopStyleColor();
  const bool is_chosen = browser_.show();
  if (!widgets::button("Save", "Enter", browser_.names_a_file(), em(5)) && !is_chosen) return step_;
  path_ = browser_.path();
  if (extension_of(path_) != ".anim") path_ += ".anim";
  return write(state, false);
}

// Enter does not answer this one, so that no file is lost to a key pressed twice.
SaveDialog::Step SaveDialog::ask_to_replace(ViewerState& state) {
  const bool is_own = is_same_file(path_, state.editor()->document().path());
  widgets::wrapped_text(path_.string() + (is_own ? " has been changed by another program." : " exists already."));
  ImGui::Spacing();
  const bool replaces = ImGui::Button("Replace", {em(5), 0});
  ImGui::SameLine();
  const bool renames = ImGui::Button("Save as...");
  return replaces ? write(state, true) : renames ? Step::browse : step_;
}

void SaveDialog::show(ViewerState& state) {
  constexpr const char* title = "Save the clip";
  const ClipDocument& document = state.editor()->document();
  const auto is_asking = [this] { return step_ != Step::none && step_ != Step::done; };
  if (step_ == Step::leave) step_ = document.is_modified() ? Step::ask_whether : Step::done;
  if (step_ == Step::save) {
    path_ = document.path();
    step_ = path_.empty() ? Step::browse : write(state, false);
  }
  if (step_ == Step::browse) step_ = browse(state);

  if (is_asking() && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
  widgets::dialog(title, step_ == Step::ask_where ? ImVec2{em(38), em(28)} : ImVec2{em(26), 0}, [&] {
    if (is_asking()) {
      step_ = step_ == Step::ask_whether ? ask_whether(state)
              : step_ == Step::ask_where ? ask_where(state)
                                         : ask_to_replace(state);
      ImGui::SameLine();
      const bool escapes = widgets::is_pressed(Key::escape) && !ImGui::IsWindowAppearing();
      if (widgets::button("Cancel", "Esc", true, em(5)) || escapes) step_ = Step::none;
    }
    if (!is_asking()) ImGui::CloseCurrentPopup();
  });
  if (is_asking()) return;

  error_.clear();
  const std::function<void()> then = std::exchange(then_, nullptr);
  if (std::exchange(step_, Step::none) == Step::done && then) then();
}

}  // namespace sinew
