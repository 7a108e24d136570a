#include "viewer/panels/panels.hpp"

namespace sinew {
namespace {

bool edit_ragdoll_mode(std::optional<RagdollMode>& mode) {
  constexpr std::pair<const char*, std::optional<RagdollMode>> modes[] = {{"Off", std::nullopt},
                                                                          {"Animated", RagdollMode::animated},
                                                                          {"Powered", RagdollMode::powered},
                                                                          {"Limp", RagdollMode::limp}};
  const std::optional<RagdollMode> before = mode;
  for (const auto& [label, value] : modes) {
    if (value) ImGui::SameLine(0, widgets::em(0.2F));
    if (widgets::toggle(label, value == before)) mode = value;
  }
  return mode != before;
}

bool edit_limp_branch(std::string& joint, const std::vector<RagdollPart>& parts) {
  const auto name_of = [&](int part) { return part == 0 ? "(none)" : parts[part].joint; };
  const int part =
      widgets::pick("Limp from", joint.empty() ? name_of(0) : joint, static_cast<int>(parts.size()), name_of);
  if (part >= 0) joint = part == 0 ? "" : parts[part].joint;
  return part >= 0;
}

}  // namespace

void ragdoll_panel(ViewerState& state) {
  Puppet& puppet = state.viewer().puppet();
  PuppetSettings settings = puppet.settings();
  bool is_changed = edit_ragdoll_mode(settings.mode);
  if (puppet.ragdoll() != nullptr) {
    ImGui::PushItemWidth(-widgets::em(6));
    is_changed |= widgets::slider("Strength", settings.strength, 0, 4);
    is_changed |= widgets::slider("Pelvis", settings.pelvis_strength, 0, 4);
    widgets::tooltip("The spring that holds a powered pelvis to the clip. At 0 the character falls");
    is_changed |= edit_limp_branch(settings.limp_joint, puppet.ragdoll()->description().parts);
    ImGui::PopItemWidth();
    if (ImGui::Button("Push"))
      state.attempt([&] { puppet.push(rotate(state.viewer().camera().placement().rotation, -z_axis)); });
    ImGui::SameLine();
    widgets::note("or drag a body in the view");
  }
  if (is_changed) state.set_puppet(settings);
}

}  // namespace sinew
