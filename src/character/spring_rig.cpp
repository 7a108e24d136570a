#include "character/spring_rig.hpp"

#include <algorithm>

#include "anim/ik/joint_space.hpp"
#include "anim/ik/rig_checks.hpp"
#include "core/errors.hpp"
#include "sinew/geometry/aabb.hpp"

namespace sinew {
namespace {

Result<void> check_spring_chain(const SpringChainDef& chain) {
  SINEW_TRY(ik::check_range("stiffness", chain.stiffness, 0, 1e6F));
  SINEW_TRY(ik::check_range("damping_ratio", chain.damping_ratio, 0, 100));
  SINEW_TRY(ik::check_range("drag", chain.drag, 0, 1000));
  SINEW_TRY(ik::check_range("gravity_scale", chain.gravity_scale, 0, 1000));
  SINEW_TRY(ik::check_range("max_angle", chain.max_angle, 0, pi));
  SINEW_TRY(ik::check_range("radius", chain.radius, 0, 1e6F));
  if (is_workable(chain.tip.value_or(Vec3{}))) return {};
  return make_error(ErrorCode::invalid_argument, "its tip must be finite, and within 1e12 of its joint");
}

/// For each joint of the skeleton, the chain that it is in, or -1.
Result<std::vector<int>> chains_of_joints(const SpringBonesDef& def) {
  const Skeleton& skeleton = *def.skeleton;
  if (def.chains.empty()) return make_error(ErrorCode::invalid_argument, "spring bones need at least one chain");
  std::vector<int> chains(skeleton.joint_count(), -1);
  for (int index = 0; index < std::ssize(def.chains); ++index) {
    const SpringChainDef& chain = def.chains[index];
    if (const Result<void> checked = check_spring_chain(chain); !checked) {
      return with_context(concatenate("the chain from \"", chain.root, "\""), checked.error());
    }
    SINEW_ASSIGN(const int root, ik::joint_below(skeleton, chain.root, ik::model_space));
    if (std::exchange(chains[root], index) >= 0) {
      return make_error(ErrorCode::invalid_argument, "two chains start at the joint \"", chain.root, "\"");
    }
  }
  for (int joint = 0; joint < skeleton.joint_count(); ++joint) {
    if (chains[joint] < 0 && skeleton.parents()[joint] >= 0) chains[joint] = chains[skeleton.parents()[joint]];
  }
  return chains;
}

int link_of(SpringRig& rig, std::vector<int>& links_of_joints, int joint) {
  const std::span<const std::int16_t> parents = rig.def.skeleton->parents();
  std::vector<int> missing;
  for (int each = joint; each >= 0 && links_of_joints[each] < 0; each = parents[each]) missing.push_back(each);
  for (; !missing.empty(); missing.pop_back()) {
    const int each = missing.back();
    links_of_joints[each] = static_cast<int>(rig.links.size());
    rig.links.push_back({each, parents[each] >= 0 ? links_of_joints[parents[each]] : -1});
  }
  return links_of_joints[joint];
}

void list_bones_and_solids(SpringRig& rig, std::span<const int> chains) {
  const Skeleton& skeleton = *rig.def.skeleton;
  std::vector<int> links(chains.size(), -1), bones(chains.size(), -1);
  for (int joint = 0; joint < skeleton.joint_count(); ++joint) {
    if (chains[joint] < 0) continue;
    const int parent = skeleton.parents()[joint] >= 0 ? bones[skeleton.parents()[joint]] : -1;
    const Transform bind = skeleton.bind_pose().joint(joint);
    const Vec3 onward = transform_direction(inverse(to_mat3x4(bind)), bind.translation);
    if (parent >= 0) ++rig.bones[parent].child_count;
    bones[joint] = static_cast<int>(rig.bones.size());
    rig.bones.push_back({.link = link_of(rig, links, joint),
                         .parent = parent,
                         .chain = chains[joint],
                         .tip = rig.def.chains[chains[joint]].tip.value_or(onward)});
  }
  if (!rig.def.body) return;
  for (const RagdollPart& part : rig.def.body->parts) {
    const int joint = *skeleton.find_joint(part.joint);
    if (chains[joint] >= 0) continue;
    for (const RagdollShape& piece : part.shapes) {
      const Aabb box = bounds_of(piece.shape, {});
      rig.solids.push_back({link_of(rig, links, joint),
                            {piece.offset.position, normalize(piece.offset.rotation)},
                            convex_of(piece.shape),
                            length(max(abs(box.lower), abs(box.upper)))});
    }
  }
}

Result<void> find_clearances(SpringRig& rig) {
  SpringFrame bind = rig.make_frame(allocator_or_default(nullptr));
  SpringRig::Scratch scratch = rig.make_scratch(allocator_or_default(nullptr));
  if (!rig.measure(rig.def.skeleton->bind_pose(), {}, scratch, bind)) {
    return make_error(ErrorCode::invalid_argument, "the bind pose puts spring bones or their body out of range");
  }
  for (const BoneEnds& bone : bind.bones) {
    for (std::size_t solid = 0; solid < rig.solids.size(); ++solid) {
      const RigidTransform inward = inverse(bind.solids[solid]);
      const auto distance_from = [&](Vec3 start) {
        const std::optional<Separation> apart = separation_of_line(
            rig.solids[solid].convex, transform_point(inward, start), transform_point(inward, bone.tail), 1e9F);
        return apart ? apart->distance : 1e9F;
      };
      rig.clearances.push_back({distance_from(lerp(bone.head, bone.tail, spring_neck)), distance_from(bone.tail)});
    }
  }
  return {};
}

}  // namespace

Result<std::shared_ptr<const SpringRig>> SpringRig::create(const SpringBonesDef& def) {
  SINEW_TRY(ik::check_has_skeleton(def.skeleton));
  SINEW_TRY(ik::check_range("teleport_speed", def.teleport_speed, 0, 1e6F));
  if (def.body) SINEW_TRY(validate(*def.body, *def.skeleton));
  SINEW_ASSIGN(const std::vector<int> chains, chains_of_joints(def));
  auto rig = std::make_shared<SpringRig>(SpringRig{.def = def});
  list_bones_and_solids(*rig, chains);
  SINEW_TRY(find_clearances(*rig));
  return std::shared_ptr<const SpringRig>(std::move(rig));
}

SpringFrame SpringRig::make_frame(Allocator* allocator) const {
  return {std::pmr::vector<BoneEnds>(bones.size(), allocator),
          std::pmr::vector<RigidTransform>(solids.size(), allocator)};
}

SpringRig::Scratch SpringRig::make_scratch(Allocator* allocator) const {
  return {std::pmr::vector<Mat3x4>(links.size(), allocator), std::pmr::vector<Vec3>(bones.size(), allocator)};
}

bool SpringRig::measure(const Pose& pose, const Mat3& model_to_world, Scratch& scratch, SpringFrame& frame) const {
  for (std::size_t index = 0; index < links.size(); ++index) {
    const Mat3x4 local = to_mat3x4(pose.joint(links[index].joint));
    scratch.matrices[index] = links[index].parent >= 0 ? scratch.matrices[links[index].parent] * local : local;
  }
  for (std::size_t index = 0; index < bones.size(); ++index) {
    const Bone& bone = bones[index];
    scratch.tails[index] = bone.child_count == 0 ? bone.tip : Vec3{};
    if (bone.parent < 0) continue;
    const Vec3 offset = pose.joint(links[bone.link].joint).translation;
    scratch.tails[bone.parent] += offset / static_cast<float>(bones[bone.parent].child_count);
  }
  for (std::size_t index = 0; index < bones.size(); ++index) {
    const Mat3x4& matrix = scratch.matrices[bones[index].link];
    frame.bones[index] = {model_to_world * translation_of(matrix),
                          model_to_world * transform_point(matrix, scratch.tails[index])};
  }

  // A mirror is a rotation with all three axes reversed.
  const float sign = determinant(model_to_world) < 0 ? -1 : 1;
  const Transform outer = to_transform(to_mat3x4(model_to_world * sign));
  frame.scale = sign * (outer.scale.x + outer.scale.y + outer.scale.z) / 3;
  for (std::size_t index = 0; index < solids.size(); ++index) {
    const RigidTransform place = to_rigid_transform(scratch.matrices[solids[index].link]) * solids[index].offset;
    frame.solids[index] = {model_to_world * place.position, outer.rotation * place.rotation};
  }
  return is_workable(frame);
}

bool is_workable(const SpringFrame& frame) {
  const auto is_bone = [](const BoneEnds& ends) { return is_workable(ends.head) && is_workable(ends.tail); };
  const auto is_solid = [](const RigidTransform& place) {
    return is_workable(place.position) && abs(dot(place.rotation, place.rotation) - 1) < 0.01F;
  };
  return abs(frame.scale) >= 1e-9F && abs(frame.scale) <= 1e9F && std::ranges::all_of(frame.bones, is_bone) &&
         std::ranges::all_of(frame.solids, is_solid);
}

std::optional<Separation> separation_of_line(const Convex& solid, Vec3 from, Vec3 to, float reach) {
  if (from == to) return find_separation(solid, {}, {to}, reach);
  const float half = distance(from, to) / 2;
  const Convex line{.core = CoreKind::segment, .size = half, .half_extents = y_axis * half};
  return find_separation(solid, line, {(from + to) / 2, rotation_between(y_axis, to - from)}, reach);
}

}  // namespace sinew
