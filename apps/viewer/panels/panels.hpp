// Each fills the current window of Dear ImGui, and keeps nothing of its own.
#pragma once

#include "viewer/ui/widgets.hpp"
#include "viewer/viewer_state.hpp"

namespace sinew {

/// True if the user asks to open a file.
bool files_panel(ViewerState& state);
void clips_panel(ViewerState& state);
void timeline_panel(ViewerState& state);
void controllers_panel(ViewerState& state);
void ragdoll_panel(ViewerState& state);
void overlays_panel(ViewerState& state);
void timings_panel(ViewerState& state);

/// A window of its own, at the foot of `view`, while there are messages.
void messages_panel(ViewerState& state, PixelRect view);

}  // namespace sinew
