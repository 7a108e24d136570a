// A small model with one of everything that a scene has to place.
#pragma once

#include "sinew/scene/scene.hpp"
#include "support/math.hpp"
#include "support/results.hpp"

namespace sinew::test {

inline constexpr float tick = 1.F / 60;

enum ArmNode { shoulder, elbow, wrist, sword, sleeve, stand };
enum ArmPart { sleeve_part, cuff_part, sword_part, stand_part };

/// In one second, the shoulder turns by `angle` about +Z, the elbow by as much about +X, and the morph rises to 1.
inline std::shared_ptr<const Clip> make_swing(const std::shared_ptr<const Skeleton>& skeleton, std::string name,
                                              float angle) {
  const float s = sin(angle / 2), c = cos(angle / 2);
  return must(
      Clip::create({.name = std::move(name),
                    .skeleton = skeleton,
                    .channels = {{.target = shoulder, .times = {0, 1}, .values = {0, 0, 0, 1, 0, 0, s, c}},
                                 {.target = elbow, .times = {0, 1}, .values = {0, 0, 0, 1, s, 0, 0, c}},
                                 {.property = ChannelProperty::morph_weight, .times = {0, 1}, .values = {0, 1}}}}));
}

/// Three joints a metre apart along +X, with a rigid sword half a metre past the last. Two skinned meshes, one with a
/// morph, share a node that is far away, and a rigid stand is on no joint. `prefix` goes before the joints' names.
inline std::shared_ptr<Prefab> make_arm(const std::string& name = "arm.glb", float swing = pi / 2,
                                        const std::string& prefix = "") {
  const Transform along{.translation = x_axis};
  Prefab arm{.name = name};
  arm.skeleton = must(Skeleton::create(
      {.name = name,
       .joints = {{prefix + "shoulder"}, {prefix + "elbow", shoulder, along}, {prefix + "wrist", elbow, along}},
       .morphs = {{"bulge"}}}));
  arm.clips = {make_swing(arm.skeleton, "swing", swing)};
  arm.clip_set = must(ClipSet::create(arm.skeleton, arm.clips));
  arm.bindings = {must(SkinBinding::create({.skeleton = arm.skeleton, .joints = {shoulder, elbow, wrist}}))};
  arm.materials = {{.name = "cloth"}, {.name = "steel"}};
  arm.nodes = {{.name = "shoulder", .joint = shoulder},
               {.name = "elbow", .parent = shoulder, .local = along, .joint = elbow},
               {.name = "wrist", .parent = elbow, .local = along, .joint = wrist},
               {.name = "sword", .parent = wrist, .local = {.translation = x_axis / 2}, .tags = {"sword", "prop"}},
               {.name = "sleeve", .local = {.translation = {50, 0, 0}}},
               {.local = {.translation = -y_axis}, .tags = {"prop"}}};

  MeshDef triangle{.positions = {{}, x_axis, y_axis}, .indices = {0, 1, 2}};
  const auto rigid = must(Mesh::create(triangle));
  triangle.influence_count = 1;
  triangle.slots = {0, 1, 2};
  triangle.weights = {1, 1, 1};
  const auto skinned = must(Mesh::create(triangle));
  triangle.morph_targets = {{.positions = {z_axis, z_axis, z_axis}}};
  arm.parts = {{.node = sleeve, .mesh = must(Mesh::create(triangle)), .binding = 0, .first_morph = 0},
               {.node = sleeve, .primitive = 1, .mesh = skinned, .binding = 0},
               {.node = sword, .mesh = rigid, .material = 1},
               {.node = stand, .mesh = rigid, .material = 1}};
  return std::make_shared<Prefab>(std::move(arm));
}

inline Vec3 position_of(const Scene& scene, NodeId node) { return translation_of(must(scene.world_matrix(node))); }

inline void run_ticks(Scene& scene, int count) {
  for (int done = 0; done < count; ++done) must(scene.step(tick));
}

}  // namespace sinew::test
