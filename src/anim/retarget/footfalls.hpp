// When the feet of a source clip are on the floor.
#pragma once

#include "anim/retarget/easing.hpp"
#include "anim/retarget/figure.hpp"

namespace sinew::retarget {

struct FootFrame {
  Sole sole;
  float ankle_y = 0;
  float height = 0;               ///< Of the sole's lower point above the floor.
  std::array<bool, 2> planted{};  ///< Whether each point of the sole is on the floor, and still.

  bool is_planted() const { return planted[0] || planted[1]; }
};

/// The runs of frames in which the foot is planted.
std::vector<FrameRun> find_stances(std::span<const FootFrame> frames);

struct Footfalls {
  /// Notes the soles of the next frame.
  void add(const Figure& figure, const FigurePose& pose);
  /// Finds the floor, and then fills in the rest of each frame. `times` are the frames', in seconds.
  void analyse(const Figure& figure, std::span<const float> times);

  std::array<std::vector<FootFrame>, 2> feet;
  float floor = 0;
};

}  // namespace sinew::retarget
