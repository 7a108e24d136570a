#include "character/fit_flesh.hpp"

#include <algorithm>

#include "anim/retarget/joint_tree.hpp"

namespace sinew::fitting {
namespace {

constexpr float size_per_root_area = 1.5F;  // A person's is about 1.3.

void add_skinned_vertices(const MeshDef& mesh, const SkinBinding& binding, std::span<const Mat3x4> bind, Flesh& flesh) {
  std::vector<Mat3x4> matrices;
  for (const int joint : binding.joints()) {
    const bool has_inverse = !binding.inverse_binds().empty();
    matrices.push_back(has_inverse ? bind[joint] * binding.inverse_binds()[matrices.size()] : bind[joint]);
  }
  std::size_t entry = 0;
  for (const Vec3 position : mesh.positions) {
    FleshVertex vertex{.first_influence = static_cast<int>(flesh.influences.size())};
    const auto add = [&](int slot, float weight) {
      if (weight <= 0) return;
      vertex.position += transform_point(matrices[slot], position) * weight;
      flesh.influences.push_back({binding.joints()[slot], weight});
      ++vertex.influence_count;
    };
    for (int i = 0; i < mesh.influence_count; ++i, ++entry) add(mesh.slots[entry], mesh.weights[entry]);
    if (vertex.influence_count == 0) add(0, 1);
    flesh.vertices.push_back(vertex);
  }
}

// False if no joint moves the mesh.
bool add_rigid_vertices(const Prefab& model, int index, std::span<const Mat3x4> bind, Flesh& flesh) {
  Mat3x4 placement;
  int node = model.parts[index].node;
  for (; node >= 0 && model.nodes[node].joint < 0; node = model.nodes[node].parent) {
    placement = to_mat3x4(model.nodes[node].local) * placement;
  }
  if (node < 0) return false;
  const int joint = model.nodes[node].joint, influence = static_cast<int>(flesh.influences.size());
  placement = bind[joint] * placement;
  flesh.influences.push_back({joint, 1});
  for (const Vec3 position : model.parts[index].mesh->def().positions) {
    flesh.vertices.push_back({transform_point(placement, position), influence, 1, model.parts[index].node});
  }
  return true;
}

void add_triangle(const std::array<int, 3>& corners, Flesh& flesh) {
  Vec3 points[3];
  int joints[3];
  for (int i = 0; i < 3; ++i) {
    const FleshVertex& vertex = flesh.vertices[corners[i]];
    points[i] = vertex.position;
    joints[i] = std::ranges::max(flesh.influences_of(vertex), {}, &Influence::weight).joint;
  }
  const Vec3 share = cross(points[1] - points[0], points[2] - points[0]) / 6;
  const float area = length(share);
  if (!(area > 0) || !is_finite(area)) return;
  flesh.triangles.push_back(corners);
  for (int i = 0; i < 3; ++i) {
    const int next = (i + 1) % 3;
    flesh.patches[joints[i]].add({area, {points[i], points[i]}, points[i] * area, share, dot(points[i], share)});
    if (joints[i] != joints[next])
      flesh.seams[std::minmax(joints[i], joints[next])] += distance(points[i], points[next]);
  }
}

}  // namespace

void Patch::add(const Patch& other) {
  if (other.area == 0) return;
  bounds = area == 0 ? other.bounds : merge(bounds, other.bounds);
  area += other.area;
  moment += other.moment;
  facing += other.facing;
  flux += other.flux;
}

Flesh::Flesh(const Prefab& model) : skeleton(*model.skeleton), patches(skeleton.joint_count()) {
  const std::vector<Mat3x4> matrices = retarget::bind_matrices(skeleton);
  for (const Mat3x4& matrix : matrices) bind.push_back(to_rigid_transform(matrix));
  for (int index = 0; index < static_cast<int>(model.parts.size()); ++index) {
    const PrefabPart& part = model.parts[index];
    const MeshDef& mesh = part.mesh->def();
    const int first = static_cast<int>(vertices.size());
    if (part.binding >= 0) {
      add_skinned_vertices(mesh, *model.bindings[part.binding], matrices, *this);
    } else if (!add_rigid_vertices(model, index, matrices, *this)) {
      continue;
    }
    const auto corner = [&](std::size_t i) { return first + static_cast<int>(mesh.indices[i]); };
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
      add_triangle({corner(i), corner(i + 1), corner(i + 2)}, *this);
    }
  }
  for (const Patch& patch : patches) whole.add(patch);
  size = min(2 * max_component(half_extents_of(whole.bounds)), size_per_root_area * sqrt(whole.area));
}

}  // namespace sinew::fitting
