#include "viewer/draw_list.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <tuple>
#include <unordered_map>

namespace sinew {
namespace {

constexpr std::size_t texels_per_instance = 5;
constexpr std::size_t max_texels = 1 << 24;  // Their indices travel as floats.

struct Placed {
  const DrawItem* item;
  Mat3x4 world;
  float distance;
};

struct Group {
  Batch batch;
  std::vector<Placed> members;
};

bool is_mirror(const Mat3x4& matrix) {
  const auto row = [&](int index) { return normalize(xyz(matrix.rows[index])); };  // Lest a tiny model's underflow.
  return dot(row(0), cross(row(1), row(2))) < 0;
}

/// In order of first appearance, so that the picture does not depend on addresses.
std::vector<Group> group_items(std::span<const DrawItem> items, Vec3 eye) {
  std::vector<Group> groups;
  std::map<std::tuple<const Mesh*, const Material*, bool, bool>, std::size_t> group_of;
  for (const DrawItem& item : items) {
    const MeshDef& def = item.mesh->def();
    if (def.indices.empty()) continue;
    // The matrix that moves the first vertex most stands for all of a skinned mesh's.
    const bool skinned = def.influence_count > 0 && !item.skin_matrices.empty();
    const auto weights = def.weights.begin();
    const int slot = skinned ? def.slots[std::max_element(weights, weights + def.influence_count) - weights] : 0;
    const Mat3x4 typical = item.skin_matrices.empty() ? item.world : item.world * item.skin_matrices[slot];
    const bool mirrored = is_mirror(typical);

    const auto [entry, is_new] = group_of.try_emplace({item.mesh, item.material, skinned, mirrored}, groups.size());
    if (is_new) groups.push_back({{item.mesh, item.material, skinned, mirrored}});
    const float away = distance(eye, transform_point(typical, def.positions.front()));
    groups[entry->second].members.push_back({&item, skinned ? item.world : typical, is_finite(away) ? away : 0});
  }
  return groups;
}

bool is_blended(const Group& group) { return group.batch.material->alpha_mode == AlphaMode::blend; }

/// Blended surfaces go from back to front, to blend rightly; solid ones from front to back, to shade less.
void sort_by_depth(std::vector<Group>& groups) {
  for (Group& group : groups) {
    const float sign = is_blended(group) ? -1 : 1;
    std::stable_sort(group.members.begin(), group.members.end(),
                     [sign](const Placed& a, const Placed& b) { return sign * a.distance < sign * b.distance; });
  }
  const auto blended = std::stable_partition(groups.begin(), groups.end(), std::not_fn(is_blended));
  std::stable_sort(blended, groups.end(), [](const Group& a, const Group& b) {
    return a.members.front().distance > b.members.front().distance;
  });
}

class InstanceWriter {
 public:
  explicit InstanceWriter(std::size_t instance_count) : texels_(instance_count * texels_per_instance) {}

  void write(int instance, const Placed& placed, Vec4 tint) {
    const float matrices = add_matrices(placed.item->skin_matrices);
    const float morphs = end();
    add_morphs(placed.item->morph_weights);
    const Vec4 record[] = {
        placed.world.rows[0], placed.world.rows[1], placed.world.rows[2], tint, {matrices, morphs, end()}};
    std::copy_n(record, texels_per_instance, &texels_[instance * texels_per_instance]);
  }

  std::vector<Vec4> finish() {
    if (texels_.size() > max_texels) throw std::runtime_error("too much to draw: over 256 MiB of matrices in a frame");
    return std::move(texels_);
  }

 private:
  float end() const { return static_cast<float>(texels_.size()); }

  float add_matrices(std::span<const Mat3x4> matrices) {
    const auto [entry, is_new] = matrices_at_.try_emplace(matrices.data(), end());
    if (!is_new) return entry->second;
    for (const Mat3x4& matrix : matrices) texels_.insert(texels_.end(), matrix.rows, matrix.rows + 3);
    return entry->second;
  }

  void add_morphs(std::span<const float> weights) {
    for (std::size_t target = 0; target < weights.size(); ++target) {
      if (weights[target] != 0) texels_.push_back({static_cast<float>(target), weights[target]});
    }
  }

  std::vector<Vec4> texels_;
  std::unordered_map<const Mat3x4*, float> matrices_at_;
};

}  // namespace

DrawList make_draw_list(std::span<const DrawItem> items, const Tint& tint, Vec3 eye) {
  std::vector<Group> groups = group_items(items, eye);
  sort_by_depth(groups);

  DrawList list;
  InstanceWriter writer(items.size());
  int instance = 0;
  for (Group& group : groups) {
    group.batch.first_instance = instance;
    group.batch.instance_count = static_cast<int>(group.members.size());
    (is_blended(group) ? list.blended : list.solid).push_back(group.batch);
    for (const Placed& placed : group.members) {
      writer.write(instance++, placed, tint ? tint(*placed.item) : Vec4{1, 1, 1, 1});
    }
  }
  list.instance_data = writer.finish();
  return list;
}

}  // namespace sinew
