#include <fmt/core.h>

#include "viewer/panels/panels.hpp"

namespace sinew {
namespace {

std::string short_name(const std::filesystem::path& path) {
  return (path.has_filename() ? path : path.parent_path()).filename().string();
}

void show_clip_files(ViewerState& state) {
  for (const std::filesystem::path& path : state.files().clip_paths()) {
    ImGui::PushID(path.c_str());
    if (ImGui::SmallButton("x")) state.remove_clips(path);
    widgets::tooltip("Close this clip file");
    ImGui::PopID();
    ImGui::SameLine();
    widgets::text(short_name(path));
    widgets::tooltip(path.string());
  }
}

void show_fit(ViewerState& state) {
  FitOptions fit = state.files().fit();
  fit.retarget = fit.retarget || fit.lock_feet || fit.map;
  if (ImGui::Checkbox("Retarget", &fit.retarget)) state.set_fit({.retarget = fit.retarget});
  widgets::tooltip("Fit the clips of other rigs to the model, as --retarget does");
  ImGui::SameLine();
  if (ImGui::Checkbox("Lock feet", &fit.lock_feet)) state.set_fit(fit);
}

}  // namespace

bool files_panel(ViewerState& state) {
  const bool wants_to_open = ImGui::Button("Open...");
  widgets::tooltip("Ctrl+O, or drop files on the window");
  ImGui::SameLine();
  if (ImGui::Button("Reload")) state.reload();
  ImGui::SameLine();
  ImGui::Checkbox("Watch", &state.watches_files);
  widgets::tooltip("Reload files when they change");

  widgets::text(short_name(state.files().model_path()));
  widgets::tooltip(state.files().model_path().string());
  const Prefab& model = state.viewer().model();
  widgets::note(fmt::format("Joints: {}   Meshes: {}", model.skeleton->joint_count(), model.parts.size()));
  show_clip_files(state);
  show_fit(state);
  return wants_to_open;
}

}  // namespace sinew
