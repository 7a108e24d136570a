#pragma once

#include "viewer/panels/file_browser.hpp"

namespace sinew {

class ViewerState;

/// Asks for a model or a clip file, and opens it.
class OpenDialog {
 public:
  /// These two belong in a frame of a Ui, outside any window.
  void start(const std::filesystem::path& near_file);
  void show(ViewerState& state);

 private:
  FileBrowser browser_{{".glb", ".gltf", ".bvh", ".anim", ".clip", ".prefab"}};
};

}  // namespace sinew
