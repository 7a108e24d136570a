#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sinew/character/ragdoll.hpp"
#include "viewer/clip_fitting.hpp"
#include "viewer/model_overlays.hpp"
#include "viewer/picture.hpp"

namespace sinew {

struct ViewOptions {
  std::filesystem::path model;
  std::vector<std::filesystem::path> animation_files;
  std::optional<std::string> clip;
  std::optional<float> time;
  std::optional<std::filesystem::path> screenshot;
  std::optional<std::filesystem::path> recording;
  std::optional<float> seconds;  ///< How long to record, or to play before a screenshot.
  int frames_per_second = 25;
  std::optional<bool> panels;  ///< By default they are shown, except in a recording.
  OverlayChoice overlays;
  std::optional<RagdollMode> ragdoll;
  bool edits = false;                ///< Start in the editor.
  std::optional<std::string> joint;  ///< The one that the editor starts with.
  PixelSize size;
  ImportDef import;
  FitOptions fit;
};

/// Shows a model in a window until that is closed, or writes a picture or a recording of it. A failure is thrown.
void view(const ViewOptions& options);

}  // namespace sinew
