// Models made of one box a bone, for the oddities that no real file at hand has.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "sinew/asset/prefab.hpp"
#include "sinew/asset/ragdoll_description.hpp"
#include "support/results.hpp"

namespace sinew::test {

struct Bone {
  std::string name, parent;
  Vec3 from, to;     ///< In the model's space.
  float radius = 0;  ///< Zero carries no vertices.
};

inline void add_both_sides(std::vector<Bone>& bones, const std::vector<Bone>& left) {
  for (const float sign : {1.0F, -1.0F}) {
    const auto sided = [&](std::string name) {
      if (name.ends_with('.')) name += sign > 0 ? "L" : "R";
      return name;
    };
    for (const Bone& bone : left) {
      bones.push_back({sided(bone.name), sided(bone.parent), bone.from * Vec3{sign, 1, 1}, bone.to * Vec3{sign, 1, 1},
                       bone.radius});
    }
  }
}

/// 1.8 m tall in a T-pose, facing +Z.
inline std::vector<Bone> person_bones() {
  std::vector<Bone> bones{{"hips", "armature", {0, 0.95F, 0}, {0, 1.1F, 0}, 0.13F},
                          {"spine", "hips", {0, 1.1F, 0}, {0, 1.27F, 0}, 0.12F},
                          {"chest", "spine", {0, 1.27F, 0}, {0, 1.5F, 0}, 0.14F},
                          {"head", "chest", {0, 1.55F, 0}, {0, 1.8F, 0}, 0.09F}};
  add_both_sides(bones, {{"upper_arm.", "chest", {0.18F, 1.44F, 0}, {0.47F, 1.44F, 0}, 0.05F},
                         {"forearm.", "upper_arm.", {0.47F, 1.44F, 0}, {0.73F, 1.44F, 0}, 0.04F},
                         {"hand.", "forearm.", {0.73F, 1.44F, 0}, {0.83F, 1.44F, 0}, 0.03F},
                         {"finger.", "hand.", {0.83F, 1.44F, 0}, {0.89F, 1.44F, 0}, 0.01F},
                         {"thigh.", "hips", {0.1F, 0.92F, 0}, {0.1F, 0.5F, 0}, 0.07F},
                         {"shin.", "thigh.", {0.1F, 0.5F, 0}, {0.1F, 0.08F, 0}, 0.05F},
                         {"foot.", "shin.", {0.1F, 0.05F, 0}, {0.1F, 0.05F, 0.15F}, 0.04F},
                         {"toe.", "foot.", {0.1F, 0.03F, 0.15F}, {0.1F, 0.03F, 0.2F}, 0.03F}});
  return bones;
}

inline Bone& bone_named(std::vector<Bone>& bones, const std::string& name) {
  return *std::ranges::find(bones, name, &Bone::name);
}

inline void add_bone_box(const Bone& bone, int slot, MeshDef& mesh) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  const Vec3 along = normalize(bone.to - bone.from), u = perpendicular(along), v = cross(along, u);
  for (const Vec3 end : {bone.from, bone.to}) {
    for (const Vec3 corner : {u + v, v - u, -u - v, u - v}) mesh.positions.push_back(end + corner * bone.radius);
  }
  mesh.slots.resize(mesh.positions.size(), static_cast<std::uint16_t>(slot));
  mesh.weights.resize(mesh.positions.size(), 1);
  for (const std::uint32_t index : {0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7}) mesh.indices.push_back(first + index);
  for (std::uint32_t i = 0; i < 4; ++i) {
    const std::uint32_t next = (i + 1) % 4;
    for (const std::uint32_t index : {i, next, next + 4, i, next + 4, i + 4}) mesh.indices.push_back(first + index);
  }
}

/// Whatever the armature's transform, the mesh and the joints lie where the bones say. Each joint has axes of its own.
inline Prefab make_figure(const std::vector<Bone>& bones, const Transform& armature = {}) {
  SkeletonDef skeleton{.name = "figure", .joints = {{"armature", -1, armature}}};
  std::vector<Mat3x4> model{to_mat3x4(armature)};
  SkinBindingDef binding;
  MeshDef mesh{.influence_count = 1};
  for (const Bone& bone : bones) {
    const auto found = std::ranges::find(skeleton.joints, bone.parent, &SkeletonJointDef::name);
    const int parent = static_cast<int>(found - skeleton.joints.begin());
    const auto joint = static_cast<float>(model.size());
    const Transform local{transform_point(inverse(model.at(parent)), bone.from),
                          from_rotation_vector({joint, 1, -joint / 3})};
    skeleton.joints.push_back({bone.name, parent, local});
    model.push_back(model[parent] * to_mat3x4(local));
    if (bone.radius > 0) add_bone_box(bone, static_cast<int>(binding.joints.size()), mesh);
    binding.joints.push_back(static_cast<std::uint16_t>(joint));
    binding.inverse_binds.push_back(inverse(model.back()));
  }
  Prefab prefab{.name = "figure", .skeleton = must(Skeleton::create(skeleton))};
  binding.skeleton = prefab.skeleton;
  prefab.clip_set = must(ClipSet::create(prefab.skeleton, {}));
  prefab.bindings = {must(SkinBinding::create(binding))};
  prefab.materials.resize(1);
  for (const SkeletonJointDef& joint : skeleton.joints) {
    prefab.nodes.push_back(
        {.parent = joint.parent, .local = joint.rest, .joint = static_cast<int>(prefab.nodes.size())});
  }
  prefab.parts = {{.mesh = must(Mesh::create(mesh)), .binding = 0}};
  return prefab;
}

/// Null if the joint has no part.
inline const RagdollPart* part_of(const RagdollDescription& description, const std::string& joint) {
  const auto found = std::ranges::find(description.parts, joint, &RagdollPart::joint);
  return found == description.parts.end() ? nullptr : &*found;
}

/// The joint of the part that this joint's part hangs from; empty if there is none.
inline std::string parent_of(const RagdollDescription& description, const std::string& joint) {
  const RagdollPart* part = part_of(description, joint);
  return part == nullptr || part->parent < 0 ? "" : description.parts[part->parent].joint;
}

}  // namespace sinew::test
