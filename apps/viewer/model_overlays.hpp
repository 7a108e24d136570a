#pragma once

#include <string>

#include "viewer/overlay.hpp"

namespace sinew {

class ModelViewer;

struct OverlayChoice {
  bool skeleton = false;
  bool names = false;
  bool sockets = false;
  bool colliders = false;
  bool contacts = false;
  bool limits = false;
  bool broad_phase = false;
  std::string socket_joint;  ///< One more joint to show as a socket.

  bool needs_bodies() const { return colliders || contacts || limits || broad_phase; }
};

struct OverlayKind {
  bool OverlayChoice::*is_shown;
  const char* option;  ///< On the command line.
  const char* label;
};

inline constexpr OverlayKind overlay_kinds[] = {
    {&OverlayChoice::skeleton, "skeleton", "Skeleton"},
    {&OverlayChoice::names, "names", "Joint names"},
    {&OverlayChoice::sockets, "sockets", "Sockets"},
    {&OverlayChoice::colliders, "colliders", "Colliders"},
    {&OverlayChoice::contacts, "contacts", "Contacts"},
    {&OverlayChoice::limits, "limits", "Joint limits"},
    {&OverlayChoice::broad_phase, "broad-phase", "Broad phase"},
};

/// What has been chosen, and the line by which a body is being dragged.
Overlay make_overlay(ModelViewer& viewer, const OverlayChoice& choice);

}  // namespace sinew
