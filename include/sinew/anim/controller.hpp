#pragma once

#include <span>
#include <string_view>

#include "sinew/anim/controller_output.hpp"
#include "sinew/anim/skeleton.hpp"
#include "sinew/core/bytes.hpp"

namespace sinew {

struct ControllerDescription;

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
  /// Reads what save() wrote, in this process or another. On failure the controller stays as it was. A scene calls it
  /// before restoring anything else, and again with the old state if something else is refused: so it should take ids
  /// as they come, and neither ask nor change the world or the skin.
  virtual Result<void> restore(ByteReader& reader) = 0;

  /// Names the class in a scene's snapshots, so that another process knows what to make. It must outlive the
  /// controller. Names that begin with "sinew." are the library's.
  virtual std::string_view kind() const { return {}; }
  /// Fills an empty description (controller_description.hpp) with what it takes to make another like this one. That
  /// must not change while it lives: whatever does belongs in save().
  virtual void describe(ControllerDescription& /*description*/) const {}
  /// A hash of the description, the same in every process, if one is at hand: describe() is then called once for all
  /// that share it. Zero if not.
  virtual std::uint64_t description_hash() const { return 0; }
  /// Called when a restore leaves it out of the scene, because it was attached after the snapshot, or was made for a
  /// restore that failed. Any ids that it holds may now name other things: forget them, and destroy nothing.
  virtual void disown() {}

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
