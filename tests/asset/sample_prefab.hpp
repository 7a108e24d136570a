#pragma once

#include "sinew/asset/prefab.hpp"
#include "sinew/geometry/convex_hull.hpp"
#include "sinew/geometry/triangle_mesh.hpp"
#include "support/results.hpp"

namespace sinew::test {

inline std::shared_ptr<const Skeleton> arm_skeleton(float length = 1) {
  return must(Skeleton::create({.name = "arm.glb",
                                .joints = {{.name = "shoulder"},
                                           {.name = "elbow",
                                            .parent = 0,
                                            .rest = {.translation = {0, length, 0}},
                                            .bind = Transform{.translation = {length, 0, 0}}}},
                                .morphs = {{"arm/flex", 0.25F}}}));
}

inline std::shared_ptr<const Clip> arm_clip(const std::shared_ptr<const Skeleton>& skeleton, const std::string& name) {
  const ChannelDef bend{.target = 1, .times = {0, 2}, .values = {0, 0, 0, 1, 0, 0, 1, 1}};
  return must(Clip::create({.name = name, .skeleton = skeleton, .channels = {bend}}));
}

/// An arm with something of everything, and no value at its default. Two parts share a mesh, and two materials a
/// texture.
inline Prefab arm_prefab(float length = 1) {
  Prefab prefab{.name = "arm.glb", .skeleton = arm_skeleton(length)};
  prefab.clips = {arm_clip(prefab.skeleton, "bend"), arm_clip(prefab.skeleton, "wave")};
  prefab.clip_set = must(ClipSet::create(prefab.skeleton, prefab.clips));
  prefab.bindings = {must(SkinBinding::create(
      {prefab.skeleton, {1, 0}, {to_mat3x4(Mat3{}, {-length, 0, 0}), to_mat3x4(diagonal({2, 3, 4}))}}))};

  const auto texture = std::make_shared<const Texture>(Texture{2, 1, {1, 2, 3, 4, 5, 6, 7, 8}});
  const TextureSampler sampler{TextureWrap::clamp_to_edge, TextureWrap::mirrored_repeat, TextureFilter::nearest,
                               TextureFilter::linear, false};
  prefab.materials = {{"cloth", {0.1F, 0.2F, 0.3F, 0.4F}, texture, sampler, AlphaMode::mask, 0.75F, true},
                      {.name = "skin", .base_color_texture = texture},
                      {.name = "steel"}};

  const std::vector<Vec3> corners{{0, 0, 0}, {length, 0, 0}, {0, 1, 0}};
  const auto sleeve = must(Mesh::create({.name = "sleeve",
                                         .positions = corners,
                                         .normals = {z_axis, y_axis, x_axis},
                                         .tangents = {{1, 0, 0, 1}, {1, 0, 0, -1}, {0, 1, 0, 1}},
                                         .texture_coordinates = {{0, 0}, {1, 0}, {0, 1}},
                                         .colors = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 0.5F}},
                                         .indices = {2, 0, 1},
                                         .influence_count = 2,
                                         .slots = {0, 1, 1, 0, 1, 0},
                                         .weights = {0.5F, 0.5F, 1, 0, 0.75F, 0.25F},
                                         .morph_targets = {{corners, {x_axis, x_axis, z_axis}, {}}}}));
  const auto ring = must(Mesh::create({.name = "ring", .positions = corners, .indices = {0, 1, 2}}));
  prefab.nodes = {{.name = "shoulder", .source_index = 7, .joint = 0},
                  {.name = "elbow", .source_index = 3, .parent = 0, .local = {{0, length, 0}}, .joint = 1},
                  {.source_index = 5, .parent = 1, .local = {.scale = {1, 2, 3}}, .tags = {"ring", "loot"}}};
  prefab.parts = {{.node = 0, .mesh = sleeve, .material = 1, .binding = 0, .first_morph = 0},
                  {.node = 2, .mesh = ring, .material = 2},
                  {.node = 2, .primitive = 1, .mesh = ring}};
  const std::vector<Vec3> wedge{{0, 0, 0}, {length, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  prefab.colliders = {must(ConvexHull::create(wedge)),
                      must(TriangleMesh::create(wedge, std::vector{0U, 1U, 2U, 3U, 3U, 1U}))};
  return prefab;
}

}  // namespace sinew::test
