#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sinew/anim/controller.hpp"
#include "sinew/anim/skin_binding.hpp"
#include "sinew/core/jobs.hpp"

namespace sinew {

struct SkinState;

struct SkinDef {
  std::shared_ptr<const Skeleton> skeleton;
  /// One matrix array is kept for each, and any number of meshes can use it.
  std::vector<std::shared_ptr<const SkinBinding>> bindings;
  Allocator* allocator = nullptr;
};

enum class LayerMode : std::uint8_t {
  override,  ///< Write over the controllers below.
  additive,  ///< Write over the reference pose, and add the difference to the controllers below, as add_poses() does.
};

/// How a controller is attached to a skin.
struct LayerDef {
  int order = 0;                  ///< Higher orders write later, over lower ones; equal ones in order of attaching.
  float weight = 1;               ///< In [0, 1].
  std::vector<float> joint_mask;  ///< See Blend, and masks.hpp for making one from names.
  std::vector<float> morph_mask;
  LayerMode mode = LayerMode::override;
  /// What an additive layer is measured from, often its clip's first frame. Null means the rest pose.
  std::shared_ptr<const Pose> reference;
  float fade_in = 0;  ///< Seconds in which the weight rises from 0.
  /// Once Controller::is_finished(), the layer fades out over `fade_out` seconds and the skin lets go of it.
  bool detach_when_finished = false;
  float fade_out = 0;
};

/// One character's live state: a pose, which its controllers write, and the matrices that a renderer uploads.
/// It starts in the rest pose. Different skins can be used from different threads. A skin that has been moved from
/// can only be assigned to or destroyed.
class Skin {
 public:
  static Result<Skin> create(const SkinDef& def);
  Skin(Skin&& other) noexcept;
  Skin& operator=(Skin&& other) noexcept;
  ~Skin();

  Result<void> attach(std::shared_ptr<Controller> controller, const LayerDef& layer = {});
  Result<void> detach(const Controller& controller);
  /// Eases the layer's weight to `weight` over `seconds`. It replaces any fade, even one that was to detach.
  Result<void> set_weight(const Controller& controller, float weight, float seconds = 0);
  /// Eases the weight to 0 and then detaches, in an update that has a length: if the skin is the controller's last
  /// owner, the controller is destroyed on that update's thread. Unlike detach(), this ends its open range events.
  Result<void> fade_out(const Controller& controller, float seconds);
  bool is_attached(const Controller& controller) const;
  /// Those that are attached, lowest first.
  std::vector<std::shared_ptr<Controller>> controllers() const;
  /// The layer's weight now.
  Result<float> weight(const Controller& controller) const;

  /// For a distant character: only one update in `interval`, from 1 to 1,024, runs the controllers, by all the time
  /// since the last. The others cost next to nothing. Skins with different `phase`s take different updates.
  Result<void> set_update_interval(int interval, std::uint32_t phase = 0);

  /// update_skins() for this skin alone.
  Result<void> update(float dt);

  const std::shared_ptr<const Skeleton>& skeleton() const;
  const Pose& pose() const;
  /// The skin matrices for SkinDef::bindings[binding], or none if there is no such binding. They stay where they are
  /// for as long as the skin lives, even if it is moved.
  std::span<const Mat3x4> matrices(int binding = 0) const;

  /// What fired in the latest update: by layer, lowest first, and then in the order met. The span stays readable
  /// until the next update that has a length, so a loop over it may play clips and call update(0).
  std::span<const FiredEvent> events() const;
  /// The travel in the latest update, blended over the layers.
  RootMotion root_motion() const;

  /// Writes the pose, the layers' weights and every controller's state.
  void save(ByteWriter& writer) const;
  /// Reads it back into a skin with the same skeleton and controllers. On failure nothing changes.
  Result<void> restore(ByteReader& reader);

  /// A hash of the bits of the pose.
  std::uint64_t state_hash() const;

 private:
  friend struct SkinState;
  explicit Skin(SkinState* state) : state_(state) {}

  SkinState* state_;
};

/// Runs the controllers of each skin, starting from the rest pose, and builds its matrices. Skins go through in
/// batches, spread over `jobs`; none may be listed twice. Allocates nothing. Refuses a negative or non-finite `dt`.
Result<void> update_skins(std::span<Skin* const> skins, float dt, JobSystem* jobs = nullptr);

}  // namespace sinew
