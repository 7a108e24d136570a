// What a ragdoll is made from, as plain data. Lengths are in the model's units and angles in radians; a ragdoll scales
// the lengths as its character is scaled.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "sinew/anim/skeleton.hpp"
#include "sinew/asset/file_system.hpp"
#include "sinew/geometry/shape.hpp"

namespace sinew {

inline constexpr int max_ragdoll_parts = 256;

struct RagdollShape {
  Shape shape;            ///< Convex.
  RigidTransform offset;  ///< From the shape's space to the part's.
};

struct AngleRange {
  float low = 0;
  float high = 0;
};

/// How a part turns on its parent, about the part's origin. The angles are a swing-twist's, and are zero where the two
/// sets of axes meet, which need not be in the bind pose. A knee or an elbow bends about X, and swings little or not at
/// all; elsewhere X runs along the bone.
struct RagdollJoint {
  Quat axes;                        ///< From the joint's space to the part's.
  Quat parent_axes;                 ///< From the joint's space to the parent part's.
  AngleRange twist{-0.5F, 0.5F};    ///< About X; within half a turn of zero.
  AngleRange swing_y{-0.5F, 0.5F};  ///< About the parent's Y. It includes zero, and is within 175 degrees of it.
  AngleRange swing_z{-0.5F, 0.5F};  ///< Likewise.
};

/// One rigid body. Its space is its joint's without the scale: to_rigid_transform() of the joint's model matrix.
struct RagdollPart {
  std::string joint;  ///< The skeleton's joint that it moves, and with it the joints below that have no part.
  /// An earlier part; -1 for the first part alone. Its joint need not lie above this one: some rigs hang the feet from
  /// the root.
  int parent = -1;
  std::vector<RagdollShape> shapes;  ///< At least one.
  float mass_share = 1;              ///< Above zero. Its part of the whole mass is this over the sum of all shares.
  RagdollJoint link;                 ///< To the parent. The first part's is not used.
  /// Joints that move with this part although the skeleton hangs them elsewhere, such as IK controls that carry
  /// vertices. Each keeps the place relative to the part that the animation gives it. One may lie above the part.
  std::vector<std::string> followers;
};

struct RagdollDescription {
  std::vector<RagdollPart> parts;  ///< One tree, of 1 to max_ragdoll_parts.
  float mass = 70;                 ///< Of the whole, in kg.
  /// Pairs of parts that pass through each other, besides each part and its parent.
  std::vector<std::array<int, 2>> ignored_pairs;
  // Unit directions in the model's space, in the bind pose.
  Vec3 forward = z_axis;  ///< The way that it walks.
  Vec3 belly = z_axis;    ///< The way that its belly faces: forward on two legs, and down on four.
};

/// Checks all that the comments above promise, and that no joint is named twice. Loaded descriptions have passed.
Result<void> validate(const RagdollDescription& description);
/// Also that the skeleton has every joint that is named. An unknown one is answered with the nearest names.
Result<void> validate(const RagdollDescription& description, const Skeleton& skeleton);

/// Loads what `sinew compile hero.ragdoll.json` wrote: the folder, or the `.ragdoll` file in it. It blocks, validates
/// the whole file, and is safe on many threads.
Result<RagdollDescription> load_ragdoll(const std::filesystem::path& path, FileSystem* files = nullptr);

}  // namespace sinew
