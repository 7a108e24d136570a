#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sinew/anim/clip_player.hpp"
#include "sinew/anim/skin.hpp"
#include "sinew/asset/ragdoll_description.hpp"
#include "sinew/physics/world.hpp"

namespace sinew {

enum class RagdollMode : std::uint8_t {
  animated,  ///< A kinematic hit box: it goes where the animation does, and pushes what it meets.
  powered,   ///< A dynamic body, which a motor turns towards the animation.
  limp,      ///< A dynamic body, held by its joint alone.
};

/// The layer of a ragdoll, unless it is given another. Controllers of lower orders give it the pose to follow.
inline constexpr int ragdoll_order = 1000;

struct RagdollDef {
  std::shared_ptr<const RagdollDescription> description;  ///< Shared, not copied. It must not change.
  Mat3x4 model_to_world;                                  ///< Where the character is. Its scale sizes the ragdoll.
  Vec3 velocity;                                          ///< Of the model's space at the start, in m/s.
  RagdollMode mode = RagdollMode::animated;
  float strength = 1;         ///< See Ragdoll::set_strength().
  float pelvis_strength = 1;  ///< See Ragdoll::set_pelvis_strength().
  std::optional<float> mass;  ///< In kg. If not given, the description's, whatever the scale.
  int order = ragdoll_order;  ///< As in LayerDef.

  // For each body and shape, as in BodyDef and ShapeDef. With a group, no two parts collide either.
  float linear_damping = 0.05F;
  float angular_damping = 0.5F;
  float friction = 0.6F;
  std::uint32_t group = 0;
  LayerBits layers = 1;
  LayerBits mask = all_layers;
  std::uint64_t user_value = 0;

  /// The share of a limb's weight, held level, that the friction in its joint bears.
  float joint_friction = 0.05F;
  /// In m/s. If the model's space moves faster than this while the pelvis follows it, it counts as a teleport.
  float teleport_speed = 100;
};

/// Some of a ragdoll's parts; by default all of them.
struct RagdollParts {
  int first = 0;          ///< An index into RagdollDescription::parts.
  bool is_alone = false;  ///< Otherwise, with all that hangs from it.
};

/// A blow that the character reels from, and then recovers.
struct RagdollHit {
  int part = 0;
  Vec3 impulse;               ///< In world space and N s. A hard punch is about 30.
  std::optional<Vec3> point;  ///< In world space. If there is none, the part's centre of mass.
  float weakness = 0.8F;      ///< From 0 to 1: the share of its strength that the part loses. Its neighbours lose less.
  float recovery = 0.6F;      ///< Seconds in which the strength returns.
};

struct GetUpDef {
  /// What to play from the back, and from the belly. If one is empty the other serves; if both are, the character
  /// rises into the animation that it has.
  std::string face_up_clip, face_down_clip;
  PlayDef play{.mode = PlayMode::hold};
  RagdollMode mode = RagdollMode::animated;  ///< Or powered, which also drives a pelvis that was free.
  float fade = 0.5F;                         ///< Seconds from how it lies to the clip.
};

/// The controller that joins a skin to a world: a body for each part of a description, and joints between them. The
/// controllers below it give the pose to follow, and it writes what physics made of that. A change of mode keeps each
/// body's place and velocity.
///
/// The ragdoll, its skin and its world may be destroyed in any order; the world's allocator must outlive the ragdoll.
/// The bodies leave the world when the ragdoll is destroyed or, at the next update_before_physics(), if it has no skin.
/// From then on it writes nothing, and calls that can fail do. Calls that are not const change the world, and follow
/// its rule for threads. A call that fails changes nothing.
class Ragdoll : public Controller {
 public:
  /// Makes the bodies where the skin's pose has them, and attaches the ragdoll. A skin can have one.
  static Result<std::shared_ptr<Ragdoll>> create(World& world, Skin& skin, const RagdollDef& def);

  /// Takes the bodies out of the world now, whoever still holds the ragdoll.
  virtual void destroy() = 0;
  virtual bool exists() const = 0;

  virtual const RagdollDescription& description() const = 0;
  /// One for each part. They can be pushed, joined to others and asked about like any body.
  virtual std::span<const BodyId> bodies() const = 0;
  /// Each part's joint to its parent. The first part has none. Destroy one to sever a limb.
  virtual std::span<const JointId> joints() const = 0;
  /// The part that moves this joint of the skeleton.
  virtual Result<int> find_part(std::string_view joint) const = 0;

  /// A part that takes up the animation again eases into it over `fade` seconds.
  virtual Result<void> set_mode(RagdollMode mode, RagdollParts parts = {}, float fade = 0.3F) = 0;
  /// As it was set. A hit makes animated parts powered for a while, which this does not show.
  virtual Result<RagdollMode> mode(int part = 0) const = 0;

  /// How hard the motors of powered parts pull, from 0 to 100. At 0 they are slack, and at 1 about as strong as muscle.
  virtual Result<void> set_strength(float strength, RagdollParts parts = {}) = 0;
  virtual Result<float> strength(int part) const = 0;
  /// The same for the spring that drives the first part, when powered, to where the animation has it. At 0 the pelvis
  /// is free: the joints keep their pose, and the character falls.
  virtual Result<void> set_pelvis_strength(float strength) = 0;
  virtual float pelvis_strength() const = 0;

  /// Works in any mode. Animated parts are powered until the character has recovered.
  virtual Result<void> hit(const RagdollHit& hit) = 0;
  /// Whether it is still recovering from a hit, or easing into the animation.
  virtual bool is_recovering() const = 0;

  /// Whether its belly points upwards, which is +Y.
  virtual bool is_face_up() const = 0;
  /// The root mean square of the speeds of its parts, by mass, in m/s. Under about 0.2 a fall is over.
  virtual float speed() const = 0;
  /// Plays the clip that suits how it lies, moves the model's space onto the ground so that the clip starts where the
  /// body is, and eases into it. Returns the new model_to_world(). `player` may be null if no clip is named.
  virtual Result<Mat3x4> get_up(ClipPlayer* player, const GetUpDef& def = {}) = 0;

  /// Says where the character is to be at the end of the coming tick. Limp parts stay where they lie. A new scale
  /// resizes the ragdoll. Refuses a matrix that has no inverse. A scene does this itself.
  virtual Result<void> set_model_to_world(const Mat3x4& model_to_world) = 0;
  virtual Mat3x4 model_to_world() const = 0;
  /// Makes the coming tick's move of the model's space a jump, which takes every body along and pushes nothing.
  virtual void teleport() = 0;

 private:
  friend class RagdollState;
  Ragdoll() = default;
};

struct RagdollPartRef {
  Ragdoll* ragdoll = nullptr;
  int part = 0;
};

/// Whose part a body is, if anyone's: for what a query or an event has named.
std::optional<RagdollPartRef> find_ragdoll_part(const World& world, BodyId body);

// update_skins() in two halves, to stand on either side of World::step() with the same skins and the same `dt`, from 0
// to 1. They run on the world's job system, and take skins with no ragdoll too. A scene calls them itself.

/// Runs the controllers below each ragdoll, and aims its bodies and motors at their pose.
Result<void> update_before_physics(World& world, std::span<Skin* const> skins, float dt);
/// Runs each ragdoll and the controllers above it, and builds the matrices.
Result<void> update_after_physics(World& world, std::span<Skin* const> skins, float dt);

}  // namespace sinew
