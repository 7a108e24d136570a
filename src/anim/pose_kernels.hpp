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

struct SkinMatrixJob {
  const Skeleton& skeleton;
  const Pose& pose;
  std::span<const std::shared_ptr<const SkinBinding>> bindings;
  Mat3x4* matrices;       // Those of each binding in turn.
  PaddedMatrix* scratch;  // For every joint and one more.
  const Pose& upcoming;   // A pose that is wanted soon, to fetch into the cache meanwhile.
};

namespace kernel {

void sample(const ClipData& clip, const NameMap* map, float time, Pose& pose, const Blend& blend);

void copy_pose(const Pose& source, Pose& pose);
void blend_poses(const Pose& source, Pose& pose, const Blend& blend);

void local_to_model(const Skeleton& skeleton, const Pose& pose, Mat3x4* model);
void skin_matrices(const SkinBinding& binding, const Mat3x4* model, Mat3x4* matrices);

/// Both of the above, for every binding.
void pose_to_skin_matrices(const SkinMatrixJob& job);

void skin_mesh(const MeshDef& mesh, std::span<const Mat3x4> matrices, std::span<const float> morph_weights,
               const SkinnedVertices& output);

}  // namespace kernel
}  // namespace sinew
