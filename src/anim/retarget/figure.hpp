// A humanoid, measured. All is in "figure space": the model's, turned so that the character faces +Z.
#pragma once

#include <memory>
#include <vector>

#include "sinew/anim/humanoid.hpp"

namespace sinew::retarget {

/// The two points on which a foot stands: under the ankle, and under the ball.
using Sole = std::array<Vec3, 2>;

/// How each joint has turned from the figure's stance, and where it is.
struct FigurePose {
  std::vector<Quat> turns;
  std::vector<Vec3> positions;
};

class Figure {
 public:
  Figure(std::shared_ptr<const Skeleton> skeleton, Humanoid body);

  const Skeleton& skeleton() const { return *skeleton_; }
  const Humanoid& body() const { return body_; }
  /// From model space to figure space.
  Quat facing() const { return facing_; }

  /// The joint's matrix in the stance: the bind pose, upright and with the soles flat.
  const Mat3x4& stance(int joint) const { return stance_[joint]; }
  Vec3 at(int joint) const { return translation_of(stance_[joint]); }
  Vec3 bone(int from, int to) const { return at(to) - at(from); }
  /// Midway between the hip joints. Rigs put the hips themselves anywhere near it.
  Vec3 seat() const { return lerp(at(body_.sides[0].leg.upper), at(body_.sides[1].leg.upper), 0.5F); }

  /// From hip to ankle, when straight.
  float leg_length() const { return leg_length_; }
  float ankle_height() const { return ankle_height_; }
  /// The height of the soles in the stance.
  float floor() const { return floor_; }
  /// Whether the rig was built standing at height zero. Those of motion capture are not.
  bool knows_floor() const { return knows_floor_; }

  /// Where the sole is, given the place of the ankle and the turns of the foot and the toes.
  Sole sole(int side, Vec3 ankle, Quat foot, Quat toes) const;

  FigurePose measure(const Pose& pose) const;

 private:
  void stand_upright();
  bool close_legs();
  void measure_legs(bool legs_were_closed);

  std::shared_ptr<const Skeleton> skeleton_;
  Humanoid body_;
  Quat facing_;
  std::vector<Mat3x4> stance_;
  std::vector<Quat> inverse_orientations_;
  float leg_length_ = 0;
  float ankle_height_ = 0;
  float floor_ = 0;
  bool knows_floor_ = false;
};

}  // namespace sinew::retarget
