// A figure with arms, legs and a tail, and its clips, as compiled files.
#pragma once

#include "asset/encode.hpp"
#include "physics/worlds.hpp"
#include "support/stored_snapshots.hpp"

namespace sinew::test {

inline std::shared_ptr<const Skeleton> biped_skeleton() {
  constexpr float leg = 0.45F;
  SkeletonDef def{.name = "biped.glb", .morphs = {{"breath"}}};
  const auto add_chain = [&](int parent, std::initializer_list<std::pair<std::string, Vec3>> links) {
    for (const auto& [name, offset] : links) {
      def.joints.push_back({name, parent, {.translation = offset}});
      parent = static_cast<int>(def.joints.size()) - 1;
    }
  };
  add_chain(-1, {{"hips", y_axis * (2 * leg + 0.1F)}, {"chest", y_axis * 0.25F}, {"head", y_axis * 0.3F}});
  for (const auto& [side, out] : {std::pair<std::string, Vec3>{"left_", x_axis}, {"right_", -x_axis}}) {
    add_chain(0, {{side + "thigh", out * 0.1F}, {side + "shin", {0, -leg, 0.02F}}, {side + "foot", {0, -leg, -0.02F}}});
    add_chain(1,
              {{side + "arm", out * 0.2F + y_axis * 0.2F}, {side + "forearm", out * 0.3F}, {side + "hand", out / 4}});
  }
  add_chain(0, {{"tail_1", z_axis * -0.15F}, {"tail_2", z_axis * -0.2F}, {"tail_3", z_axis * -0.2F}});
  return must(Skeleton::create(def));
}

/// Every other joint sways about an axis of its own, while the hips travel.
inline std::shared_ptr<const Clip> biped_clip(const std::string& name, std::uint32_t seed) {
  Dice dice(seed);
  const float end = dice.between(0.3F, 0.6F);
  ClipDef def{.name = name, .skeleton = biped_skeleton(), .events = {{"step", end / 2}, {"swing", end / 5, end / 2}}};
  def.channels = {{.property = ChannelProperty::translation, .times = {0, end}, .values = {0, 1, 0, 0, 1, 0.1F}},
                  {.property = ChannelProperty::morph_weight, .times = {0, end}, .values = {0, 1}}};
  for (int joint = static_cast<int>(seed % 2); joint < def.skeleton->joint_count(); joint += 2) {
    const Quat q = from_rotation_vector(dice.vector(0.3F));
    def.channels.push_back(
        {.target = joint, .times = {0, end / 2, end}, .values = {0, 0, 0, 1, q.x, q.y, q.z, q.w, 0, 0, 0, 1}});
  }
  return must(Clip::create(def));
}

inline Prefab prefab_of_clips(const std::string& name, const std::vector<std::shared_ptr<const Clip>>& clips) {
  return {.name = name,
          .skeleton = clips[0]->skeleton(),
          .clips = clips,
          .clip_set = must(ClipSet::create(clips[0]->skeleton(), clips))};
}

/// Each joint has a node, and carries two triangles: around itself, and around its far end.
inline Prefab biped_prefab(const std::string& name = "biped.glb", std::uint32_t seed = 0) {
  Prefab biped = prefab_of_clips(name, {biped_clip("walk", seed), biped_clip("run", seed + 1)});
  const Skeleton& skeleton = *biped.skeleton;
  SkinBindingDef binding{.skeleton = biped.skeleton};
  MeshDef mesh{.influence_count = 1};
  std::vector<Vec3> places, tips;
  for (int joint = 0; joint < skeleton.joint_count(); ++joint) {
    const int parent = skeleton.parents()[joint];
    const Transform local = skeleton.rest_pose().joint(joint);
    biped.nodes.push_back({.name = skeleton.joint_names()[joint], .parent = parent, .local = local, .joint = joint});
    places.push_back(local.translation + (parent >= 0 ? places[parent] : Vec3{}));
    tips.push_back(places[joint] + local.translation / 4);
    if (parent == joint - 1 && parent >= 0) tips[parent] = places[joint];
    binding.joints.push_back(joint);
    binding.inverse_binds.push_back(to_mat3x4(Transform{.translation = -places[joint]}));
  }
  for (int vertex = 0; vertex < 6 * skeleton.joint_count(); ++vertex) {
    const Vec3 axes[] = {x_axis, y_axis, z_axis};
    const bool is_at_tip = vertex % 6 >= 3;
    mesh.positions.push_back((is_at_tip ? tips : places)[vertex / 6] + axes[vertex % 3] * (is_at_tip ? 0.06F : -0.06F));
    mesh.indices.push_back(vertex);
    mesh.slots.push_back(vertex / 6);
    mesh.weights.push_back(1);
  }
  biped.nodes.push_back({.name = "lamp", .parent = 2, .local = {.translation = y_axis / 4}});
  biped.bindings = {must(SkinBinding::create(binding))};
  biped.materials = {{.name = "skin"}};
  biped.parts = {{.node = skeleton.joint_count(), .mesh = must(Mesh::create(mesh)), .binding = 0}};
  return biped;
}

inline void add_compiled(StoredFiles& files, const Prefab& prefab) {
  for (const CompiledFile& file : must(encode_prefab(prefab)))
    files[prefab.name + "/" + file.name] = as_file(file.bytes);
}

inline const StoredFiles& biped_files() {
  static const StoredFiles all = [] {
    StoredFiles files;
    add_compiled(files, biped_prefab());
    add_compiled(files, biped_prefab("cousin.glb", 2));
    add_compiled(files, prefab_of_clips("gaits.ani.glb", {biped_clip("walk", 4), biped_clip("limp", 5)}));
    add_compiled(files, prefab_of_clips("gestures.ani.glb", {biped_clip("wave", 6), biped_clip("bow", 7)}));
    return files;
  }();
  return all;
}

}  // namespace sinew::test
