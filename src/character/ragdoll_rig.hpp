// What is worked out once for all the ragdolls of one description and one skeleton. Lengths are the model's, and masses
// are shares of the whole.
#pragma once

#include <memory>
#include <vector>

#include "physics/bodies.hpp"
#include "sinew/asset/ragdoll_description.hpp"

namespace sinew {

struct RigPart {
  int joint = 0;
  int parent = -1;
  int placed = 0;     ///< Its joint's place among those that bodies place.
  RagdollJoint link;  ///< The description's, with its rotations of unit length.
  float mass = 0;
  Vec3 center;  ///< Of mass, in the part's space.
  Mat3 spread;  ///< Its inertia about that centre, for each kilogram.
  // Of the part and all that hangs from it, about its origin, in the bind pose.
  float limb_mass = 0;
  float limb_moment = 0;  ///< Mass times distance.
  float limb_inertia = 0;
  bool is_low = false;     ///< It reaches near the ground in the bind pose, as a foot or a shin does.
  Kinship passes_through;  ///< The parts that it never collides with.
};

/// A joint of the skeleton that a body places, or that lies above one.
struct RigJoint {
  int joint = 0;
  int parent = -1;  ///< In RagdollRig::chain.
  int part = -1;    ///< That places it, as its own joint or as a follower; or -1.
  int placed = -1;  ///< Counts the joints that have a `part`.
};

struct RagdollRig {
  /// Refuses a description that is not valid for the skeleton.
  static Result<std::shared_ptr<const RagdollRig>> create(std::shared_ptr<const RagdollDescription> description,
                                                          std::shared_ptr<const Skeleton> skeleton);

  std::shared_ptr<const RagdollDescription> description;
  std::shared_ptr<const Skeleton> skeleton;
  std::vector<RigPart> parts;
  std::vector<RigJoint> chain;  ///< Parents first.
  int placed_count = 0;
  std::vector<int> carriers;  ///< For each joint of the skeleton, the part that it moves with, or -1.
  float size = 0;             ///< The longest side of the box around the shapes.
  int trunk = 0;              ///< The heaviest part.
  Vec3 belly;                 ///< In the trunk's space.
  std::uint64_t content_hash = 0;
};

/// The shapes of each part of a rig, for the ragdolls of one scale.
struct SizedShapes {
  float scale = 1;
  std::vector<std::vector<RagdollShape>> parts;
};

// A character whose scale is negative is the mirror image of its description, in the X of every space.
Vec3 scaled_by(Vec3 point, float scale);
RagdollJoint scaled_by(const RagdollJoint& link, float scale);
Result<RagdollShape> scaled_by(const RagdollShape& shape, float scale);

}  // namespace sinew
