#include "posed_model.hpp"

#include <algorithm>

#include "sinew/anim/clip_player.hpp"
#include "sinew/anim/kernels.hpp"
#include "sinew/anim/skin.hpp"

namespace sinew::cli {
namespace {

Result<void> play_first_clip(Skin& skin, const std::shared_ptr<const ClipSet>& clips, float time) {
  const auto player = std::make_shared<ClipPlayer>(clips);
  Result<void> result = skin.attach(player);
  if (result && !clips->clips().empty()) result = player->play(0, {.time = time, .mode = PlayMode::hold});
  return result ? skin.update(0) : result;
}

Result<std::vector<Mat3x4>> place_nodes(const Prefab& prefab, const Pose& pose) {
  std::vector<Mat3x4> joints(prefab.skeleton->joint_count());
  if (const Result<void> placed = local_to_model(*prefab.skeleton, pose, joints); !placed) return placed.error();
  std::vector<Mat3x4> nodes;
  for (const PrefabNode& node : prefab.nodes) {
    const Mat3x4 parent = node.parent < 0 ? Mat3x4{} : nodes[node.parent];
    nodes.push_back(node.joint >= 0 ? joints[node.joint] : parent * to_mat3x4(node.local));
  }
  return nodes;
}

Result<void> place_vertices(const PrefabPart& part, const Skin& skin, const Mat3x4& node, std::span<Vec3> positions) {
  std::span<const float> weights;
  if (part.first_morph >= 0) {
    weights = skin.pose().morph_weights().subspan(part.first_morph, part.mesh->def().morph_targets.size());
  }
  const std::span<const Mat3x4> matrices = part.binding >= 0 ? skin.matrices(part.binding) : std::span(&node, 1);
  return skin_mesh(*part.mesh, matrices, weights, {.positions = positions});
}

// A prefab that was made from a lone clip has no source, so its own order stands in.
int file_index(const Prefab& prefab, int node) {
  return prefab.nodes[node].source_index >= 0 ? prefab.nodes[node].source_index : node;
}

}  // namespace

Result<PosedModel> pose_model(const Prefab& prefab, float time, bool with_vertices) {
  Result<Skin> skin = Skin::create({.skeleton = prefab.skeleton, .bindings = prefab.bindings});
  if (!skin) return skin.error();
  if (const Result<void> played = play_first_clip(*skin, prefab.clip_set, time); !played) return played.error();
  const Result<std::vector<Mat3x4>> worlds = place_nodes(prefab, skin->pose());
  if (!worlds) return worlds.error();

  PosedModel model;
  for (int node = 0; node < std::ssize(prefab.nodes); ++node) {
    model.nodes.push_back({file_index(prefab, node), prefab.nodes[node].name, (*worlds)[node]});
  }
  for (int morph = 0; morph < prefab.skeleton->morph_count(); ++morph) {
    model.morph_weights.emplace_back(prefab.skeleton->morph_names()[morph], skin->pose().morph_weights()[morph]);
  }
  for (const PrefabPart& part : with_vertices ? prefab.parts : std::span<const PrefabPart>()) {
    std::vector<Vec3> positions(part.mesh->vertex_count());
    const Result<void> placed = place_vertices(part, *skin, (*worlds)[part.node], positions);
    if (!placed) return placed.error();
    model.primitives.push_back({file_index(prefab, part.node), part.primitive, std::move(positions)});
  }
  std::ranges::sort(model.nodes, {}, &PosedModel::Node::index);
  std::ranges::sort(model.primitives, {}, [](const auto& placed) { return std::pair(placed.node, placed.primitive); });
  return model;
}

}  // namespace sinew::cli
