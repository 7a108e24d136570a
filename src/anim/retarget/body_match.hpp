// How one humanoid takes the pose of another.
#pragma once

#include "anim/retarget/figure.hpp"

namespace sinew::retarget {

/// What turns one joint of the target.
struct Link {
  int source = -1;  ///< None if negative.
  int second = -1;  ///< Where the source has no joint at this place in a chain, the turn lies between two.
  float share = 0;  ///< That of `second`.
  Quat alignment;   ///< Takes the target's stance to the source's: an arm from an A to a T.
  /// For a limb's bones: the joints at their far ends. The target's bone is kept parallel to the source's.
  int source_tip = -1;
  int target_tip = -1;
};

/// The target at one moment, in figure space.
struct BodyPose {
  std::vector<Quat> turns;  ///< From the stance, for each linked joint.
  Vec3 seat;
  Vec3 root_travel;
};

struct BodyMatch {
  BodyMatch(Figure from, Figure to);

  /// `pose` is the source's. Heights are right if its floor is at zero.
  BodyPose follow(const FigurePose& pose) const;

  /// Sets the linked joints of `pose`, the target's, in which every other joint is as it should be.
  void write(const BodyPose& body, Pose& pose) const;

  Figure source;
  Figure target;
  float scale;
  std::vector<Link> links;  ///< For each joint of the target.
};

}  // namespace sinew::retarget
