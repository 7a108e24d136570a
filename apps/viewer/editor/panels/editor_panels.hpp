// Each fills the current window of Dear ImGui, while the state has an editor. An edit that fails becomes a message.
#pragma once

#include "viewer/ui/widgets.hpp"
#include "viewer/viewer_state.hpp"

namespace sinew {

/// `typed_angles` lasts from frame to frame, so that a field which is dragged past a right angle does not jump.
void pose_panel(ViewerState& state, Vec3& typed_angles);
void morphs_panel(ViewerState& state);
void motions_panel(ViewerState& state);
void events_panel(ViewerState& state);
/// The row above the dope sheet.
void key_toolbar(ViewerState& state);

/// ClipDocument::drag(), for the widget that is in use. It settles when that is let go.
inline void edit_by_widget(ViewerState& state, std::string_view label, ClipDocument::Change change) {
  state.attempt([&] { state.editor()->document().drag(label, change); });
}

/// Gives the ease that was picked in this frame. A motion cannot be a spline.
std::optional<Ease> pick_ease(const char* label, std::optional<Ease> current, bool offers_spline);
/// Like "45° about X".
std::string summary_of(const AnimMotion& motion);

}  // namespace sinew
