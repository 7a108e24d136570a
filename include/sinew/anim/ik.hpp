// Inverse kinematics: controllers that turn joints of the pose below them until it meets a goal. They change no
// bone's length, and are exact under any scale above and between the joints.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sinew/anim/controller.hpp"

namespace sinew {

namespace ik {
class GoalSeeker;
}

/// In the model's space, and within 1e9 of its origin.
struct IkGoal {
  Vec3 target;
  /// A point that the knee, the bow of a chain or an aim's up axis turns towards. Its pull fades as it comes into line
  /// with the target. Without one, the limb stays as near to the animation as it can.
  std::optional<Vec3> pole;
  /// For the end joint, of any length but zero. Without one, it keeps its rotation from its parent. An aim ignores it.
  std::optional<Quat> rotation;
};

/// Does nothing until it has a goal. Attach it above the clips, or call update() on a pose of its skeleton.
class IkController : public Controller {
 public:
  virtual Result<void> set_goal(const IkGoal& goal) = 0;
  /// Lets go at once; to let go gently, fade the layer's weight.
  virtual void clear_goal() = 0;
  virtual const std::optional<IkGoal>& goal() const = 0;

 private:
  friend class ik::GoalSeeker;
  IkController() = default;
};

/// An arm or a leg. Each joint lies below the one before; others, such as twist joints, may lie between them.
struct LimbDef {
  std::string upper, middle, end;
  /// In the middle joint's space: a positive turn about it bends the limb. Zero means the plane in which the pose is
  /// bent already, which follows an animation that bends the joint backwards too.
  Vec3 hinge_axis;
  /// For a rig that hangs its feet from the root: `end` need not lie below `middle`, and is carried along with it.
  bool end_is_loose = false;
};

struct TwoBoneIkDef {
  std::shared_ptr<const Skeleton> skeleton;
  LimbDef limb;
  /// From 0 to 1: over this last part of its reach the limb trails the target, and so does not snap straight.
  float softness = 0;
  Allocator* allocator = nullptr;
};

/// Puts the end joint on the target, or as near as the limb allows.
Result<std::shared_ptr<IkController>> make_two_bone_ik(const TwoBoneIkDef& def);

struct AimIkDef {
  std::shared_ptr<const Skeleton> skeleton;
  /// Each below the one before, such as chest, neck and head. They share the turn evenly, and the last one aims.
  std::vector<std::string> joints;
  // In the last joint's space.
  Vec3 forward = z_axis;
  Vec3 up = y_axis;  ///< Turned towards the pole, if there is one.
  Vec3 origin;       ///< Where the line of sight starts: an eye, a muzzle.
  /// Radians, up to pi: how far the line of sight may leave the animated one.
  float max_angle = pi;
  Allocator* allocator = nullptr;
};

/// Makes a line of sight pass through the target.
Result<std::shared_ptr<IkController>> make_aim_ik(const AimIkDef& def);

struct ChainIkDef {
  static constexpr int max_joints = 256;

  std::shared_ptr<const Skeleton> skeleton;
  std::string root, end;  ///< Every joint from `root` down to `end` turns.
  int iterations = 16;    ///< From 1 to 1,000. More spread the bend more evenly; any number reaches the target.
  Allocator* allocator = nullptr;
};

/// Puts the end of a tail, a spine or a tentacle on the target, or as near as the chain allows.
Result<std::shared_ptr<IkController>> make_chain_ik(const ChainIkDef& def);

}  // namespace sinew
