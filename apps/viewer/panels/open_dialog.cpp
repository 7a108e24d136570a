#include "viewer/panels/open_dialog.hpp"

#include <algorithm>

#include "viewer/panels/panels.hpp"

namespace sinew {
namespace {

constexpr const char* open_dialog_title = "Open a model or a clip file";

bool is_plain_folder(const std::filesystem::path& path) {
  std::error_code ignored;
  return is_directory(path, ignored) && !exists(path / "mesh.prefab", ignored);
}

bool has_asset_extension(const std::filesystem::path& path) {
  constexpr std::string_view known[] = {".glb", ".gltf", ".bvh", ".anim", ".clip", ".prefab"};
  return std::find(std::begin(known), std::end(known), extension_of(path)) != std::end(known);
}

}  // namespace

void OpenDialog::start(const std::filesystem::path& near_file) {
  std::error_code ignored;
  path_ = (weakly_canonical(absolute(near_file, ignored), ignored).parent_path() / "").string();
  listed_.reset();
  wants_focus_ = true;
  ImGui::OpenPopup(open_dialog_title);
}

void OpenDialog::list_folder() {
  const std::filesystem::path folder = std::filesystem::path(path_).parent_path();
  if (std::exchange(listed_, folder) == folder) return;
  entries_.clear();
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    const bool is_folder = is_plain_folder(entry->path());
    if (!name.starts_with('.') && (is_folder || has_asset_extension(name))) entries_.push_back({!is_folder, name});
  }
  std::sort(entries_.begin(), entries_.end());
  entries_.insert(entries_.begin(), {false, ".."});
}

bool OpenDialog::show_entries() {
  list_folder();
  bool is_confirmed = false;
  if (ImGui::BeginChild("entries", {0, -ImGui::GetFrameHeightWithSpacing()}, true)) {
    const std::string chosen = std::filesystem::path(path_).filename().string();
    widgets::rows(static_cast<int>(entries_.size()), [&](int index) {
      const Entry& entry = entries_[index];
      if (widgets::row(index, entry.is_asset ? entry.name : entry.name + "/", entry.name == chosen)) {
        const std::filesystem::path path = *listed_ / entry.name;
        path_ = (entry.is_asset ? path : path / "").lexically_normal().string();
      }
      is_confirmed |=
          entry.is_asset && entry.name == chosen && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0);
    });
  }
  ImGui::EndChild();
  return is_confirmed;
}

bool OpenDialog::show_buttons(ViewerState& state, bool is_confirmed) {
  const bool is_folder = path_.empty() || is_plain_folder(path_);
  if (is_confirmed && is_folder) {
    path_ = (std::filesystem::path(path_) / "").string();
    wants_focus_ = true;
  }
  ImGui::BeginDisabled(is_folder);
  const bool as_named = ImGui::Button("Open") || (is_confirmed && !is_folder);
  ImGui::SameLine();
  const bool as_model = ImGui::Button("Open as the model");
  ImGui::SameLine();
  const bool as_clips = ImGui::Button("Add its clips");
  ImGui::EndDisabled();
  ImGui::SameLine();
  const bool is_cancelled = ImGui::Button("Cancel") || ImGui::IsKeyPressed(static_cast<int>(Key::escape), false);

  if (as_named) state.open({path_});
  if (as_model) state.open_model(path_);
  if (as_clips) state.add_clips(path_);
  return as_named || as_model || as_clips || is_cancelled;
}

void OpenDialog::show(ViewerState& state) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({min(widgets::em(38), screen.x), min(widgets::em(28), screen.y)});
  if (!ImGui::BeginPopupModal(open_dialog_title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) return;
  if (!ImGui::IsWindowAppearing() && std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  const bool is_entered = widgets::text_field("##path", "A path", path_);
  const bool is_double_clicked = show_entries();
  if (show_buttons(state, is_entered || is_double_clicked)) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace sinew
