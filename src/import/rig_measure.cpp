#include "import/rig_measure.hpp"

#include <optional>

#include "import/model_space.hpp"
#include "sinew/geometry/aabb.hpp"

namespace sinew {
namespace {

// With less weight than this, a joint hardly carries a vertex.
constexpr float least_carrying_weight = 0.1F;

void include(std::optional<Aabb>& bounds, Vec3 point) {
  if (is_finite(point)) bounds = merge(bounds.value_or(Aabb{point, point}), {point, point});
}

class RigMeasurer {
 public:
  explicit RigMeasurer(const Prefab& prefab)
      : prefab_(prefab),
        node_matrices_(model_matrices(prefab.nodes)),
        joint_matrices_(prefab.skeleton->joint_count()),
        reach_(prefab.skeleton->joint_count()) {
    for (std::size_t i = 0; i < prefab.nodes.size(); ++i) {
      const PrefabNode& node = prefab.nodes[i];
      carriers_.push_back(node.joint >= 0 || node.parent < 0 ? node.joint : carriers_[node.parent]);
      if (node.joint >= 0) joint_matrices_[node.joint] = node_matrices_[i];
    }
  }

  CompressionDef measure() && {
    for (const PrefabPart& part : prefab_.parts) part.binding >= 0 ? add_skinned(part) : add_rigid(part);
    const std::optional<Aabb> bounds = skinned_bounds_ ? skinned_bounds_ : rigid_bounds_;
    if (!bounds) return {};
    // Height stands for size, except in what is long and low, like a snake or a door lying flat.
    const Vec3 extent = bounds->upper - bounds->lower;
    return {.rig_size = max(extent.y, max_component(extent) / 3), .joint_reach = std::move(reach_)};
  }

 private:
  void add_skinned(const PrefabPart& part) {
    const SkinBinding& binding = *prefab_.bindings[part.binding];
    std::vector<Mat3x4> matrices(part.mesh->slot_count());
    for (std::size_t slot = 0; slot < matrices.size(); ++slot) {
      matrices[slot] = joint_matrices_[binding.joints()[slot]] * binding.inverse_binds()[slot];
    }
    const MeshDef& mesh = part.mesh->def();
    std::size_t influence = 0;
    for (const Vec3 position : mesh.positions) {
      Vec3 blended;
      for (int i = 0; i < mesh.influence_count; ++i, ++influence) {
        const Vec3 carried = transform_point(matrices[mesh.slots[influence]], position);
        blended += carried * mesh.weights[influence];
        if (mesh.weights[influence] > least_carrying_weight) reach(binding.joints()[mesh.slots[influence]], carried);
      }
      include(skinned_bounds_, blended);
    }
  }

  void add_rigid(const PrefabPart& part) {
    for (const Vec3 position : part.mesh->def().positions) {
      const Vec3 placed = transform_point(node_matrices_[part.node], position);
      include(rigid_bounds_, placed);
      if (carriers_[part.node] >= 0) reach(carriers_[part.node], placed);
    }
  }

  void reach(int joint, Vec3 point) {
    const float away = distance(translation_of(joint_matrices_[joint]), point);
    if (is_finite(away)) reach_[joint] = max(reach_[joint], away);
  }

  const Prefab& prefab_;
  std::vector<Mat3x4> node_matrices_;
  std::vector<Mat3x4> joint_matrices_;
  std::vector<int> carriers_;  // For each node, the nearest joint at or above it, or -1.
  std::vector<float> reach_;
  std::optional<Aabb> skinned_bounds_;
  std::optional<Aabb> rigid_bounds_;
};

}  // namespace

CompressionDef measure_rig(const Prefab& prefab) { return RigMeasurer(prefab).measure(); }

}  // namespace sinew
