// What spring bones work out from their definition. It never changes, so a crowd can share one.
#pragma once

#include <span>

#include "collision/convex.hpp"
#include "sinew/character/spring_bones.hpp"

namespace sinew {

/// The share of a bone, next to its head, that meets no solid. The slightest touch there would fling its tail about.
inline constexpr float spring_neck = 0.125F;

/// Where the animation has a bone.
struct BoneEnds {
  Vec3 head, tail;

  friend bool operator==(const BoneEnds&, const BoneEnds&) = default;
};

/// Where it has all the bones and solids: along the world's axes, from the origin of the model's space.
struct SpringFrame {
  std::pmr::vector<BoneEnds> bones;
  std::pmr::vector<RigidTransform> solids;
  float scale = 1;  ///< Of the solids. Negative in a mirror.

  friend bool operator==(const SpringFrame&, const SpringFrame&) = default;
};

struct SpringRig {
  /// A joint that swings or carries a solid, or one above those. Parents come first.
  struct Link {
    int joint;
    int parent;
  };
  struct Bone {
    int link;
    int parent;  ///< An earlier bone, or -1.
    int chain;
    int child_count = 0;
    Vec3 tip;  ///< In its joint's space, if it has no children.
  };
  struct Solid {
    int link;
    RigidTransform offset;
    Convex convex;
    float reach;  ///< From its origin.
  };
  /// How far a bone past its neck, and its tail alone, are from a solid in the bind pose, in the model's units.
  struct Clearance {
    float whole, tail;
  };
  /// What measure() finds on its way.
  struct Scratch {
    std::pmr::vector<Mat3x4> matrices;  ///< Of the links.
    std::pmr::vector<Vec3> tails;       ///< Of the bones, each in its joint's space.
  };

  static Result<std::shared_ptr<const SpringRig>> create(const SpringBonesDef& def);

  SpringFrame make_frame(Allocator* allocator) const;
  Scratch make_scratch(Allocator* allocator) const;
  /// Returns whether all of the frame is finite and of a size that can be worked with.
  bool measure(const Pose& pose, const Mat3& model_to_world, Scratch& scratch, SpringFrame& frame) const;
  std::span<const Clearance> clearances_of(std::size_t bone) const {
    return std::span(clearances).subspan(bone * solids.size(), solids.size());
  }

  SpringBonesDef def;
  std::vector<Link> links;
  std::vector<Bone> bones;
  std::vector<Solid> solids;
  std::vector<Clearance> clearances;
};

/// The limit on each part of a position or a velocity.
inline constexpr float max_spring_value = 1e12F;
inline bool is_workable(Vec3 v) { return is_finite(v) && max_component(abs(v)) <= max_spring_value; }
bool is_workable(const SpringFrame& frame);

/// Between a solid and a line in its space, which may have no length. Nothing if they are further apart than `reach`.
std::optional<Separation> separation_of_line(const Convex& solid, Vec3 from, Vec3 to, float reach);

}  // namespace sinew
