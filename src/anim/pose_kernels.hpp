// The vector kernels behind sinew/anim/kernels.hpp. Callers have checked the sizes and hold a StandardFloatMode.
#pragma once

#include <span>

#include "anim/clip_format.hpp"
#include "anim/name_map.hpp"
#include "sinew/anim/kernels.hpp"

namespace sinew {

/// A matrix on a cache line of its own, which one 512-bit vector can load.
struct alignas(64) PaddedMatrix {
  float values[16];
};

class FetchList;

struct SampleJob {
  static constexpr std::size_t most_at_once = 16;

  const ClipData* clip;
  const NameMap* map;
  float time;
  Pose* pose;
  Blend blend;
  GroupSet moved = all_groups;  // In the others, the pose is known to hold the rest pose of the clip's skeleton.

  /// Whether the clip's moved groups are written whole and not read, so that they need not be put at rest first.
  bool replaces_groups() const {
    return moved == 0 && clip->has_plain_groups && blend.weight >= 1 && blend.joint_mask.empty();
  }
};

struct SkinMatrixJob {
  const Skeleton& skeleton;
  const Pose& pose;
  std::span<const std::shared_ptr<const SkinBinding>> bindings;
  Mat3x4* matrices;       // Those of each binding in turn.
  PaddedMatrix* scratch;  // For every joint and one more.
  const Pose& upcoming;   // A pose that is wanted soon, to fetch into the cache meanwhile.
};

/// One of several characters with the same binding.
struct CrowdMember {
  const PoseBlock* pose;
  Mat3x4* matrices;
  GroupSet moved;  // In the others, `pose` is at rest.
  // Of a character that is wanted soon, to fetch into the cache meanwhile.
  const void* upcoming_pose;
  const void* upcoming_matrices;
};

namespace kernel {

/// At most SampleJob::most_at_once of them. Some of `upcoming`, which may be null, is fetched meanwhile.
void sample(std::span<const SampleJob> jobs, FetchList* upcoming);
inline void sample(const SampleJob& job) { sample({&job, 1}, nullptr); }

/// Morph weights are always copied.
void copy_pose(const Pose& source, Pose& pose, GroupSet groups = all_groups);
void blend_poses(const Pose& source, Pose& pose, const Blend& blend);
void add_poses(const Pose& source, const Pose& reference, Pose& pose, const Blend& blend);

void local_to_model(const Skeleton& skeleton, const Pose& pose, Mat3x4* model);
void skin_matrices(const SkinBinding& binding, const Mat3x4* model, Mat3x4* matrices);

/// Both of the above, for every binding.
void pose_to_skin_matrices(const SkinMatrixJob& job);

/// The same bits, sooner, for as many of the first members as fill the vectors well enough. Returns how many that was.
std::size_t crowd_to_skin_matrices(const SkinBinding& binding, std::span<const CrowdMember> crowd);

void skin_mesh(const Mesh& mesh, std::span<const Mat3x4> matrices, std::span<const float> morph_weights,
               const SkinnedVertices& output);

}  // namespace kernel
}  // namespace sinew
