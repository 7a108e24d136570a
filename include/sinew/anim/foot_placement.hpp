#pragma once

#include <functional>

#include "sinew/anim/ik.hpp"

namespace sinew {

/// In the world's space.
struct GroundHit {
  Vec3 point;
  Vec3 normal = y_axis;  ///< Of any length.
};

/// The first ground on the way from one point of the world down to another. It is called once a leg in each update, on
/// that update's thread, and must not throw. A hit that is not finite counts as none.
using GroundQuery = std::function<std::optional<GroundHit>(Vec3 from, Vec3 to)>;

/// Lengths are the world's metres, whatever the model's scale.
struct FootPlacementDef {
  std::shared_ptr<const Skeleton> skeleton;
  std::string pelvis;         ///< Above every leg. It rises and sinks with the lowest foot.
  std::vector<LimbDef> legs;  ///< Hip, knee and ankle of each.
  GroundQuery ground;
  // How far above and below the model's floor the ground is looked for.
  float max_rise = 0.5F;
  float max_drop = 0.5F;
  /// An ankle this near to the floor is planted, and tilts with the ground. At three times the height it does not.
  float ankle_height = 0.1F;
  float max_tilt = pi / 4;   ///< Radians, up to 1.5.
  float smoothing = 0.05F;   ///< Seconds in which a foot covers about two thirds of a change in the ground.
  bool ground_moves = true;  ///< If not, a character that stands still in one pose becomes idle.
  Allocator* allocator = nullptr;
};

/// Fits an animation that was made on a flat floor, the plane y = 0 of the model's space, to uneven ground: each foot
/// keeps its animated height, above the ground that is under it. A foot with no ground stays as animated.
class FootPlacement : public Controller {
 public:
  static Result<std::shared_ptr<FootPlacement>> create(const FootPlacementDef& def);

  /// Says where the character is. It starts as the identity. Refuses a matrix that has no inverse.
  virtual Result<void> set_model_to_world(const Mat3x4& model_to_world) = 0;
  /// Makes the next update take the ground as it is, with no smoothing, as the first does. For after a teleport.
  virtual void snap() = 0;

 private:
  friend class FootPlacer;
  friend class WorldFeet;
  FootPlacement() = default;
};

}  // namespace sinew
