// Hair, tails and capes: joints that trail the animation, and keep out of the body.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sinew/anim/controller.hpp"
#include "sinew/asset/ragdoll_description.hpp"

namespace sinew {

/// The layer at which a scene attaches spring bones: above a ragdoll, so that they swing as it falls.
inline constexpr int spring_bones_order = 2000;

/// A joint and all below it, but for those of another chain. Each is a pendulum that points at its children. Lengths
/// are the world's metres, whatever the model's scale.
struct SpringChainDef {
  std::string root;
  /// In m/s^2, up to 1e6: the pull in the animated direction. At 9.81 a level tail droops by 45 degrees; at 0 it hangs.
  float stiffness = 20;
  /// Up to 100, where 1 just stops a joint overshooting. It does not resist steady travel.
  float damping_ratio = 0.5F;
  float drag = 0.5F;        ///< In 1/s, up to 1,000, against the air: what makes a runner's cape stream.
  float gravity_scale = 1;  ///< Up to 1,000. Give 0 if the model already hangs as it should.
  float max_angle = pi;     ///< Radians, up to pi, from each joint's animated direction. The body can push it further.
  float radius = 0.02F;     ///< The gap that each bone keeps from the body.
  bool collides = true;
  /// Where a joint with no children ends, in its own space. If not given, it goes on as far again as it is from its
  /// parent.
  std::optional<Vec3> tip;
};

struct SpringBonesDef {
  std::shared_ptr<const Skeleton> skeleton;
  std::vector<SpringChainDef> chains;
  /// The shapes to keep out of, usually from fit_ragdoll(); null for none. Shared, not copied. Parts that swing are
  /// left out, and a bone may always come as near to a shape as it is in the bind pose.
  std::shared_ptr<const RagdollDescription> body;
  /// In m/s. If the root of a chain moves faster than this, it counts as a teleport and swings nothing.
  float teleport_speed = 50;
  Allocator* allocator = nullptr;
};

/// Turns the joints of its chains, and changes nothing else. It needs no physics world. Once all has come to rest, it
/// is idle until something moves.
class SpringBones : public Controller {
 public:
  static Result<std::shared_ptr<SpringBones>> create(const SpringBonesDef& def);

  /// Says where the character is. It starts as the identity. Refuses a matrix that has no inverse.
  virtual Result<void> set_model_to_world(const Mat3x4& model_to_world) = 0;
  /// In world space and m/s^2. It starts as the Earth's. A scene calls this and the last itself.
  virtual Result<void> set_gravity(Vec3 gravity) = 0;
  /// The velocity of the air, in world space and m/s.
  virtual Result<void> set_wind(Vec3 wind) = 0;
  /// Starts again from the animated pose, as the first update does. For after a cut.
  virtual void reset() = 0;

 private:
  friend class SpringController;
  SpringBones() = default;
};

}  // namespace sinew
