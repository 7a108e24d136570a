#include "viewer/panels/panels.hpp"

namespace sinew {

void overlays_panel(ViewerState& state) {
  OverlayChoice& choice = state.overlays;
  const float middle = ImGui::GetWindowContentRegionMax().x / 2 + widgets::em(0.5F);
  for (int index = 0; index < std::ssize(overlay_kinds); ++index) {
    const OverlayKind& kind = overlay_kinds[index];
    if (index % 2 == 1) ImGui::SameLine(middle);
    const bool needed_bodies = choice.needs_bodies();
    if (ImGui::Checkbox(kind.label, &(choice.*kind.is_shown)) && !needed_bodies) state.provide_bodies();
  }
  if (!choice.sockets) return;

  const Skeleton& skeleton = *state.viewer().model().skeleton;
  const auto name_of = [&](int place) { return place == 0 ? "(none)" : skeleton.joint_names()[place - 1]; };
  ImGui::SetNextItemWidth(-widgets::em(6));
  const int place = widgets::pick("Socket at", choice.socket_joint.empty() ? name_of(0) : choice.socket_joint,
                                  skeleton.joint_count() + 1, name_of);
  if (place >= 0) choice.socket_joint = place == 0 ? "" : name_of(place);
}

}  // namespace sinew
