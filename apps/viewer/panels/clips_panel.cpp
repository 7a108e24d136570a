#include <fmt/core.h>

#include <algorithm>

#include "viewer/panels/panels.hpp"

namespace sinew {
namespace {

/// Follows a clip that was chosen elsewhere, once.
void scroll_to_clip(int clip, const std::vector<int>& found) {
  int& followed = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("followed"), -1);
  const auto place = std::find(found.begin(), found.end(), clip);
  if (ImGui::IsWindowAppearing() || std::exchange(followed, clip) == clip || place == found.end()) return;
  widgets::scroll_to_row(place - found.begin());
}

}  // namespace

void clips_panel(ViewerState& state) {
  ModelViewer& viewer = state.viewer();
  if (widgets::button("Edit", "Edit the clip that is playing (E)", !viewer.model().clips.empty())) state.edit_clip();
  ImGui::SameLine();
  if (widgets::button("New clip", "Animate the model from rest (Ctrl+N)")) state.edit_new_clip();
  if (viewer.model().clips.empty()) return widgets::note("No clips. Drop a clip file on the window.");
  const auto select = [&](int clip) { state.attempt([&] { viewer.select_clip(clip); }); };

  const bool is_entered = widgets::search_field(state.search);
  const std::vector<int> found = state.found_clips();
  if (is_entered && !found.empty()) select(found.front());
  if (!state.search.empty()) widgets::note(fmt::format("{} of {} clips", found.size(), viewer.model().clips.size()));

  if (ImGui::BeginChild("clips")) {
    const int playing = viewer.playback().layers().front().clip;
    scroll_to_clip(playing, found);
    widgets::rows(static_cast<int>(found.size()), [&](int place) {
      const Clip& clip = *viewer.model().clips[found[place]];
      if (widgets::row(found[place], clip.name(), found[place] == playing, fmt::format("{:.2f} s", clip.duration())))
        select(found[place]);
    });
  }
  ImGui::EndChild();
}

}  // namespace sinew
