#pragma once

#include <vector>

#include "sinew/anim/skin.hpp"
#include "sinew/asset/library.hpp"

namespace sinew {

/// A clip that is loaded, played once over whatever a character is doing, and let go. See Scene::play_once().
struct OneOffDef {
  ClipAddress clip;
  std::vector<float> joint_mask;  ///< This and the next four are as in LayerDef.
  std::vector<float> morph_mask;
  int order = 1;
  float weight = 1;
  LayerMode mode = LayerMode::override;  ///< An additive one is measured from the clip's first frame.
  float fade_in = 0.2F;                  ///< Seconds, from the clip's start.
  float fade_out = 0.2F;                 ///< Seconds, on its last frame.
  float speed = 1;                       ///< Not zero. Negative plays it from its end.
  LoadDef load;
};

enum class OneOffState {
  loading,
  playing,  ///< Its fades included.
  over,     ///< It ended, failed or was stopped, or its instance was destroyed; or the id is not a one-off's.
};

}  // namespace sinew
