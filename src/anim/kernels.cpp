#include "sinew/anim/kernels.hpp"

#include "anim/checks.hpp"
#include "anim/pose_kernels.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"

namespace sinew {
namespace {

Result<void> check_count(std::size_t given, std::size_t needed, std::string_view what) {
  if (given == needed) return {};
  return make_error(ErrorCode::mismatch, given, " ", what, " were given, but ", needed, " are needed");
}

Result<void> check_count_or_none(std::size_t given, std::size_t needed, std::string_view what) {
  return check_count(given, given == 0 ? 0 : needed, what);
}

}  // namespace

Result<void> sample(const BoundClip& clip, float time, Pose& pose, const Blend& blend) {
  if (!clip.skeleton()) return make_error(ErrorCode::invalid_argument, "the clip has been moved from");
  SINEW_TRY(check_finite(time, "the time"));
  SINEW_TRY(check_pose_fits(pose, *clip.skeleton()));
  SINEW_TRY(check_blend(blend, pose));
  const StandardFloatMode mode;
  kernel::sample({&BoundClipAccess::data(clip), BoundClipAccess::map(clip), max(time, 0), &pose, blend});
  return {};
}

Result<void> blend_poses(const Pose& source, Pose& pose, const Blend& blend) {
  SINEW_TRY(check_pose_fits(pose, source.joint_count(), static_cast<int>(source.morph_weights().size())));
  SINEW_TRY(check_blend(blend, pose));
  const StandardFloatMode mode;
  kernel::blend_poses(source, pose, blend);
  return {};
}

Result<void> add_poses(const Pose& source, const Pose& reference, Pose& pose, const Blend& blend) {
  const int morph_count = static_cast<int>(source.morph_weights().size());
  SINEW_TRY(check_pose_fits(reference, source.joint_count(), morph_count));
  SINEW_TRY(check_pose_fits(pose, source.joint_count(), morph_count));
  SINEW_TRY(check_blend(blend, pose));
  const StandardFloatMode mode;
  kernel::add_poses(source, reference, pose, blend);
  return {};
}

Result<void> local_to_model(const Skeleton& skeleton, const Pose& pose, std::span<Mat3x4> model) {
  SINEW_TRY(check_pose_fits(pose, skeleton));
  SINEW_TRY(check_count(model.size(), skeleton.joint_count(), "model matrices"));
  const StandardFloatMode mode;
  kernel::local_to_model(skeleton, pose, model.data());
  return {};
}

Result<void> skin_matrices(const SkinBinding& binding, std::span<const Mat3x4> model, std::span<Mat3x4> matrices) {
  SINEW_TRY(check_count(model.size(), binding.skeleton()->joint_count(), "model matrices"));
  SINEW_TRY(check_count(matrices.size(), binding.slot_count(), "skin matrices"));
  const StandardFloatMode mode;
  kernel::skin_matrices(binding, model.data(), matrices.data());
  return {};
}

Result<void> skin_mesh(const Mesh& mesh, std::span<const Mat3x4> matrices, std::span<const float> morph_weights,
                       const SkinnedVertices& output) {
  const MeshDef& def = mesh.def();
  if (static_cast<int>(matrices.size()) < mesh.slot_count()) {
    return check_count(matrices.size(), mesh.slot_count(), "skin matrices");
  }
  SINEW_TRY(check_count_or_none(morph_weights.size(), def.morph_targets.size(), "morph weights"));
  SINEW_TRY(check_count_or_none(output.positions.size(), def.positions.size(), "positions"));
  SINEW_TRY(check_count_or_none(output.normals.size(), def.normals.size(), "normals"));
  SINEW_TRY(check_count_or_none(output.tangents.size(), def.tangents.size(), "tangents"));
  for (const float weight : morph_weights) SINEW_TRY(check_finite(weight, "a morph weight"));
  const StandardFloatMode mode;
  kernel::skin_mesh(mesh, matrices, morph_weights, output);
  return {};
}

}  // namespace sinew
