#pragma once

#include "support/results.hpp"
#include "support/temporary_folder.hpp"
#include "viewer/viewer_state.hpp"

namespace sinew::test {

inline const std::filesystem::path mannequin_file = SINEW_SOURCE_DIR "/assets/mannequin.glb";
inline const std::filesystem::path mannequin_clips[] = {SINEW_SOURCE_DIR "/assets/mannequin.ani.glb"};

/// The mannequin, paused at the start of a clip.
inline ViewerState mannequin_state(const std::string& clip = "walk") {
  static const ModelFiles loaded = [] {
    ModelFiles files(mannequin_file, mannequin_clips);
    std::vector<std::string> warnings;
    files.load(warnings);
    return files;
  }();
  return {loaded, clip, 0.F, {}};
}

/// A clip file that turns the mannequin's head for a second. Its model is written beside it.
inline std::filesystem::path write_nod(const TemporaryFolder& folder, const std::string& name, int degrees = 40) {
  folder.write("mannequin.glb", content_of(mannequin_file));
  return folder.write("nod.anim", R"({"version": 1, "model": "mannequin.glb", "frame_rate": 30, "name": ")" + name +
                                      R"(", "motions": [{"joint": "head", "axis": "x", "from": 0, "to": 30, "turn": )" +
                                      std::to_string(degrees) + "}]}");
}

/// As it is shown.
inline Mat3x4 joint_matrix(ViewerState& state, const char* joint) {
  Exhibit& exhibit = state.viewer().exhibit();
  return must(exhibit.scene().displayed_matrix(must(exhibit.scene().find_node(exhibit.instance().id, joint))));
}

inline Vec3 joint_position(ViewerState& state, const char* joint) { return translation_of(joint_matrix(state, joint)); }

/// Where a point of the world is in a view.
inline Vec2 pixel_of(ViewerState& state, Vec3 point, PixelSize size) {
  return state.viewer().camera().pixel_of(point, size).value();
}

/// The same input for `seconds`, at 60 frames a second.
inline void keep_up(ViewerState& state, float seconds, Input input = {}) {
  input.seconds = 1.F / 60;
  for (int frame = 0; frame < seconds * 60; ++frame) state.update(input, {});
}

}  // namespace sinew::test
