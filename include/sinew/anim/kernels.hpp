// The pure functions under the controllers, for engines that want nothing else. They allocate nothing, keep no state
// and are safe on any number of threads. Sizes that do not match are refused, and nothing is written. Arrays that
// are written must not overlap those that are read.
#pragma once

#include <span>

#include "sinew/anim/clip_set.hpp"
#include "sinew/anim/mesh.hpp"
#include "sinew/anim/skin_binding.hpp"

namespace sinew {

/// Writes what the clip animates at `time` (seconds, clamped to the clip) over `pose`, and leaves the rest alone.
/// There is no cache, so any time costs the same.
Result<void> sample(const BoundClip& clip, float time, Pose& pose, const Blend& blend = {});

/// Moves `pose` towards `source`.
Result<void> blend_poses(const Pose& source, Pose& pose, const Blend& blend);

/// Adds to `pose` how `source` differs from `reference`: rotations are composed in the joint's own space, scales
/// multiplied, and translations and morph weights added. What does not differ is kept to the bit.
Result<void> add_poses(const Pose& source, const Pose& reference, Pose& pose, const Blend& blend = {});

/// Fills `model`, one matrix a joint, with the maps from each joint's space to the model's.
Result<void> local_to_model(const Skeleton& skeleton, const Pose& pose, std::span<Mat3x4> model);

/// Fills `matrices`, one a slot, with the maps from the mesh's space to the posed model's.
Result<void> skin_matrices(const SkinBinding& binding, std::span<const Mat3x4> model, std::span<Mat3x4> matrices);

/// Where skin_mesh() writes. An array is empty, to be skipped, or has an entry for each vertex.
struct SkinnedVertices {
  std::span<Vec3> positions;
  std::span<Vec3> normals;   ///< Of unit length, and right under non-uniform scale.
  std::span<Vec4> tangents;  ///< Of unit length; the handedness flips where the matrices mirror.
};

/// Morphs the mesh by `morph_weights` (one a target, or empty) and then skins it by `matrices` (one a slot).
/// A rigid mesh is moved by the first matrix, if there is one.
Result<void> skin_mesh(const Mesh& mesh, std::span<const Mat3x4> matrices, std::span<const float> morph_weights,
                       const SkinnedVertices& output);

}  // namespace sinew
