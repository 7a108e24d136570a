#pragma once

#include <string>

#include "sinew/scene/scene.hpp"

namespace sinew {

/// Gathers the stage times of many frames.
class StageReport {
 public:
  void add(const FrameTimes& times, int ticks);

  /// A table of means: over ticks for the stages of a tick, and over frames for those of the display.
  std::string text() const;

 private:
  int frames_ = 0;
  int ticks_ = 0;
  double controllers_ = 0, broad_phase_ = 0, narrow_phase_ = 0, solve_ = 0, other_physics_ = 0;
  double skin_matrices_ = 0, nodes_ = 0;
};

}  // namespace sinew
