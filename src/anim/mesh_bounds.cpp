// A skinned vertex is a weighted mean of where its slots' matrices put it. So it lies in any box that holds, for each
// slot, the moved box of all the vertices that the slot has a part in.
#include "sinew/anim/mesh_bounds.hpp"

#include <algorithm>
#include <limits>

#include "core/errors.hpp"
#include "core/float_mode.hpp"

namespace sinew {
namespace {

constexpr float farthest = std::numeric_limits<float>::max();
constexpr PosedBox nothing{{farthest, farthest, farthest}, {-farthest, -farthest, -farthest}};

PosedBox joined(const PosedBox& box, Vec3 lower, Vec3 upper) { return {min(box.lower, lower), max(box.upper, upper)}; }
Vec3 middle_of(const PosedBox& box) { return box.lower * 0.5F + box.upper * 0.5F; }
Vec3 radii_of(const PosedBox& box) { return box.upper * 0.5F - box.lower * 0.5F; }

// The half extents of a box once it has been moved.
Vec3 spread(const Mat3x4& m, Vec3 half_extents) {
  return {dot(abs(xyz(m.rows[0])), half_extents), dot(abs(xyz(m.rows[1])), half_extents),
          dot(abs(xyz(m.rows[2])), half_extents)};
}

// A rigid mesh has one list, of them all.
std::vector<std::vector<int>> vertices_by_slot(const Mesh& mesh) {
  const MeshDef& def = mesh.def();
  std::vector<std::vector<int>> lists(std::max(mesh.slot_count(), 1));
  for (int vertex = 0; vertex < mesh.vertex_count(); ++vertex) {
    if (def.influence_count == 0) lists[0].push_back(vertex);
    for (int entry = vertex * def.influence_count; entry < (vertex + 1) * def.influence_count; ++entry) {
      if (def.weights[entry] > 0) lists[def.slots[entry]].push_back(vertex);
    }
  }
  return lists;
}

PosedBox box_of(std::span<const Vec3> values, std::span<const int> vertices) {
  PosedBox box = nothing;
  for (const int vertex : vertices) box = joined(box, values[vertex], values[vertex]);
  return box;
}

float largest_weight_error(const MeshDef& def) {
  float error = 0;
  for (std::size_t first = 0; first < def.weights.size(); first += def.influence_count) {
    float sum = 0;
    for (int influence = 0; influence < def.influence_count; ++influence) sum += def.weights[first + influence];
    error = max(error, abs(sum - 1));
  }
  return error;
}

}  // namespace

MeshBounds::MeshBounds(const Mesh& mesh)
    : slot_count_(mesh.slot_count()), target_count_(static_cast<int>(mesh.def().morph_targets.size())) {
  const StandardFloatMode float_mode;
  const MeshDef& def = mesh.def();
  slack_ = largest_weight_error(def) + 4e-6F;
  const std::vector<std::vector<int>> lists = vertices_by_slot(mesh);
  for (int slot = 0; slot < std::ssize(lists); ++slot) {
    if (lists[slot].empty()) continue;
    const PosedBox box = box_of(def.positions, lists[slot]);
    clusters_.push_back({middle_of(box), radii_of(box), slot, 0});
    for (int target = 0; target < target_count_; ++target) {
      if (def.morph_targets[target].positions.empty()) continue;
      const PosedBox offsets = box_of(def.morph_targets[target].positions, lists[slot]);
      if (offsets.lower == Vec3{} && offsets.upper == Vec3{}) continue;
      morphs_.push_back({middle_of(offsets), radii_of(offsets), target});
      ++clusters_.back().morph_count;
    }
  }
}

Result<PosedBox> MeshBounds::around(std::span<const Mat3x4> matrices, std::span<const float> morph_weights,
                                    const Mat3x4& world) const {
  if (std::ssize(matrices) < slot_count_ || (!morph_weights.empty() && std::ssize(morph_weights) != target_count_)) {
    return make_error(ErrorCode::mismatch, "the mesh needs ", slot_count_, " matrices and ", target_count_,
                      " morph weights, but was given ", matrices.size(), " and ", morph_weights.size());
  }
  const StandardFloatMode float_mode;
  PosedBox posed = clusters_.empty() ? PosedBox{} : nothing;
  const Morph* morph = morphs_.data();
  const Mat3x4 unmoved;
  Vec3 checksum;  // Keeps a NaN, which min() and max() drop.
  for (const Cluster& cluster : clusters_) {
    Vec3 center = cluster.center, half_extents = cluster.half_extents;
    for (int left = morph_weights.empty() ? 0 : cluster.morph_count; left > 0; --left, ++morph) {
      center += morph->center * morph_weights[morph->target];
      half_extents += morph->half_extents * abs(morph_weights[morph->target]);
    }
    const Mat3x4& matrix = matrices.empty() ? unmoved : matrices[cluster.slot];
    half_extents = spread(matrix, half_extents + (abs(center) + half_extents) * slack_);
    center = transform_point(matrix, center);
    posed = joined(posed, center - half_extents, center + half_extents);
    checksum += center + half_extents;
  }
  const Vec3 middle = middle_of(posed), radii = radii_of(posed), center = transform_point(world, middle);
  const Vec3 half_extents = spread(world, radii + (abs(middle) + radii) * slack_) + abs(center) * 5e-7F;
  if (!is_finite(checksum + center + half_extents)) {
    return make_error(ErrorCode::invalid_argument, "the matrices or morph weights give bounds that are not finite");
  }
  return PosedBox{center - half_extents, center + half_extents};
}

}  // namespace sinew
