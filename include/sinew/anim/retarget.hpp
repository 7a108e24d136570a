// Makes clips for one skeleton from those of another.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sinew/anim/clip.hpp"
#include "sinew/anim/humanoid.hpp"
#include "sinew/anim/mesh.hpp"
#include "sinew/anim/skin_binding.hpp"
#include "sinew/core/jobs.hpp"

namespace sinew {

/// A joint of the target, and the joint of the source that it turns with. With no source it just follows its parent.
struct JointPair {
  std::string target;
  std::string source;
};

/// Corrections to the automatic match.
struct RetargetMap {
  std::vector<JointRole> source_roles;
  std::vector<JointRole> target_roles;
  std::vector<JointPair> joints;
};

struct SkinnedMesh {
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const SkinBinding> binding;
};

struct RetargetDef {
  RetargetMap map;
  /// Bends the legs, and lowers the hips if need be, so that feet planted in the source stand still on the floor.
  /// Needs two humanoids.
  bool lock_feet = false;
  /// The target's, to show where its heels and toes end. Without them a sole runs from under the ankle to the ball, and
  /// a long boot can dip into the floor as it rolls. Used only to lock feet, and not kept.
  std::vector<SkinnedMesh> meshes;
  /// The source is sampled at its own keys, and between them at least this often a second: from 1 to 1000. Locking feet
  /// raises it to 48.
  float sample_rate = 20;
  CompressionDef compression;
};

struct RetargetPlan;

/// The match between two skeletons, worked out once for any number of clips. Humanoids are matched by the parts of
/// their bodies, and other skeletons by their joints' names. Immutable, cheap to copy and safe on many threads.
class Retargeter {
 public:
  /// Fails if the map names a joint that is not there, or if the skeletons are neither humanoids nor of one rig.
  static Result<Retargeter> create(std::shared_ptr<const Skeleton> source, std::shared_ptr<const Skeleton> target,
                                   const RetargetDef& def = {});

  /// An ordinary clip of the target, with the same name, duration and events. `clip` must fit the source skeleton.
  Result<std::shared_ptr<const Clip>> retarget(const std::shared_ptr<const Clip>& clip) const;
  /// The same, before compression.
  Result<ClipDef> curves(const std::shared_ptr<const Clip>& clip) const;

  /// The joints that are driven, in the target's order.
  std::vector<JointPair> pairs() const;
  /// What the travel of the hips and the root is multiplied by: for humanoids, the ratio of their legs' lengths.
  float scale() const;

 private:
  explicit Retargeter(std::shared_ptr<const RetargetPlan> plan) : plan_(std::move(plan)) {}

  std::shared_ptr<const RetargetPlan> plan_;
};

/// Retargets clips from any files, side by side if there are `jobs`. ClipSet::create() takes the result.
Result<std::vector<std::shared_ptr<const Clip>>> retarget_clips(std::span<const std::shared_ptr<const Clip>> clips,
                                                                const std::shared_ptr<const Skeleton>& target,
                                                                const RetargetDef& def = {}, JobSystem* jobs = nullptr);

/// Whether bones of one name differ in length by more than half a percent. If so, a clip that is merely bound by name
/// may give the target the source's lengths.
bool differ_in_proportions(const Skeleton& source, const Skeleton& target);

}  // namespace sinew
