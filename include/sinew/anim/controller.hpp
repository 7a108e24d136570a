#pragma once

#include <span>

#include "sinew/anim/controller_output.hpp"
#include "sinew/anim/skeleton.hpp"
#include "sinew/core/bytes.hpp"

namespace sinew {

/// One controller's share of an update.
struct ControllerTask {
  Controller* controller = nullptr;
  Pose* pose = nullptr;     ///< What the controllers below made of the rest pose. Write over it.
  Blend blend;              ///< How strongly to write.
  bool is_at_rest = false;  ///< Nothing has written over the rest pose yet, so a controller need not repeat its values.
};

/// Anything that writes into a skin's pose: a clip player, IK, a ragdoll, your own class. It has no transform and no
/// parent, and drives one skin at a time. Controllers of different skins are updated on different threads at once.
class Controller {
 public:
  using BatchUpdate = void (*)(std::span<const ControllerTask> tasks, float dt);

  Controller() = default;
  Controller(const Controller&) = delete;
  Controller& operator=(const Controller&) = delete;
  virtual ~Controller() = default;

  /// Moves on by `dt` seconds, which may be zero, and writes into `pose`. It must not throw, change the pose's size,
  /// or call anything on a skin that is being updated.
  virtual void update(float dt, Pose& pose, const Blend& blend) = 0;

  /// update(), with events and root motion going to `output`, which may be null: for a controller inside another.
  void update_into(float dt, Pose& pose, const Blend& blend, ControllerOutput* output);

  /// A function that does update() for many controllers at once, or null. Controllers that return the same function
  /// are handed to it together, each with a different skin. Asked once, on attaching.
  virtual BatchUpdate batch_update() const { return nullptr; }

  /// Asked on attaching: a controller that cannot drive this skeleton says why.
  virtual Result<void> check_fit(const Skeleton& /*skeleton*/) const { return {}; }

  /// True if another update would write what the last one wrote. A skin whose controllers are all idle is skipped.
  virtual bool is_idle() const { return false; }

  /// True once it has played to its end. See LayerDef::detach_when_finished.
  virtual bool is_finished() const { return false; }

  /// Called after the last update of a layer that has faded out, to end the range events that are still open.
  virtual void leave() {}

  /// Writes all that later updates depend on, apart from shared assets, which it names by content hash.
  virtual void save(ByteWriter& writer) const = 0;
  /// Reads what save() wrote, in this process or another. On failure the controller stays as it was.
  virtual Result<void> restore(ByteReader& reader) = 0;

 protected:
  /// The skeleton of the skin that this is attached to, or null.
  const Skeleton* driven_skeleton() const { return driven_skeleton_; }
  /// Where update() puts events and root motion. Null if nobody listens.
  ControllerOutput* output() const { return output_; }

 private:
  friend class Skin;
  friend struct SkinState;
  const Skeleton* driven_skeleton_ = nullptr;
  ControllerOutput* output_ = nullptr;
};

}  // namespace sinew
