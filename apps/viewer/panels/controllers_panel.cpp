#include <algorithm>

#include "viewer/panels/panels.hpp"

namespace sinew {
namespace {

using widgets::em;

bool edit_mask(std::vector<MaskBranch>& mask, const Skeleton& skeleton) {
  bool is_changed = false;
  for (int index = 0; index < std::ssize(mask); ++index) {
    ImGui::PushID(index);
    const bool is_removed = ImGui::Button("x");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(em(5));
    is_changed |= widgets::slider("##branch", mask[index].weight, 0, 1) || is_removed;
    ImGui::SameLine();
    widgets::text(mask[index].joint);
    ImGui::PopID();
    if (is_removed) mask.erase(mask.begin() + index--);
  }
  ImGui::SetNextItemWidth(-1);
  const int joint = widgets::pick("##mask", mask.empty() ? "Mask: every joint" : "Add a branch...",
                                  skeleton.joint_count(), [&](int index) { return skeleton.joint_names()[index]; });
  widgets::tooltip("A branch gives its weight to a joint and all below it");
  if (joint < 0) return is_changed;
  const std::string& name = skeleton.joint_names()[joint];
  if (std::none_of(mask.begin(), mask.end(), [&](const MaskBranch& branch) { return branch.joint == name; }))
    mask.push_back({name});
  return true;
}

bool edit_layer(std::vector<ClipLayer>& layers, int index, const Prefab& model) {
  ClipLayer& layer = layers[index];
  const bool is_lowest = index == 0;
  ImGui::SetNextItemWidth(is_lowest ? -1 : -em(6));
  const int clip = widgets::pick("##clip", model.clips[layer.clip]->name(), static_cast<int>(model.clips.size()),
                                 [&](int other) { return model.clips[other]->name(); });
  if (clip >= 0) layer.clip = clip;
  bool is_lowered = false, is_removed = false;
  if (!is_lowest) {
    ImGui::SameLine();
    is_lowered = widgets::button("Lower", "Swap with the layer below");
    ImGui::SameLine();
    is_removed = widgets::button("x", "Remove this layer");
  }
  ImGui::SetNextItemWidth(-em(6));
  bool is_changed = widgets::slider("##weight", layer.weight, 0, 1, "Weight %.2f");
  ImGui::SameLine();
  is_changed |= ImGui::Checkbox("Additive", &layer.is_additive);
  is_changed |= edit_mask(layer.mask, *model.skeleton);

  if (is_lowered) std::swap(layer, layers[index - 1]);
  if (is_removed) layers.erase(layers.begin() + index);
  return is_changed || clip >= 0 || is_lowered || is_removed;
}

void show_ragdoll_layer(ViewerState& state) {
  PuppetSettings settings = state.viewer().puppet().settings();
  if (!settings.mode) return;
  ImGui::SetNextItemWidth(-em(6));
  if (widgets::slider("Ragdoll##weight", settings.weight, 0, 1, "Weight %.2f")) state.set_puppet(settings);
  ImGui::Separator();
}

}  // namespace

// The top of the stack comes first, as in a painting program.
void controllers_panel(ViewerState& state) {
  show_ragdoll_layer(state);
  ModelViewer& viewer = state.viewer();
  std::vector<ClipLayer> layers = viewer.playback().layers();
  if (layers.empty()) return widgets::note("No clips to play.");

  const int lowest_clip = layers.front().clip;
  bool is_changed = ImGui::Button("Add a layer");
  if (is_changed)
    layers.push_back(
        {.clip = (layers.back().clip + 1) % static_cast<int>(viewer.model().clips.size()), .weight = 0.5F});
  for (int index = static_cast<int>(layers.size()) - 1; index >= 0; --index) {
    ImGui::Separator();
    ImGui::PushID(index);
    is_changed |= edit_layer(layers, index, viewer.model());
    ImGui::PopID();
  }
  if (!is_changed) return;
  state.attempt([&] {
    viewer.playback().set_layers(layers);
    if (layers.front().clip != lowest_clip) viewer.select_clip(layers.front().clip);
  });
}

}  // namespace sinew
