#pragma once

#include "anim/retarget/figure.hpp"
#include "sinew/anim/retarget.hpp"

namespace sinew::retarget {

/// The points of one foot that can touch the floor.
class Tread {
 public:
  /// From the vertices that the foot carries or, if there are none, from its joints. `meshes` are on the figure.
  Tread(const Figure& figure, int side, std::span<const SkinnedMesh> meshes);

  /// The height of the lowest point above the ankle, when the foot and the toes have turned so from the stance.
  float lowest(Quat foot, Quat toes) const;

 private:
  Vec3 ball_;               // From the ankle.
  std::vector<Vec3> foot_;  // Likewise.
  std::vector<Vec3> toes_;  // From the ball.
};

}  // namespace sinew::retarget
