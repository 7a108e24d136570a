// All of a model's meshes as one, in a pose.
#pragma once

#include <array>
#include <vector>

#include "sinew/anim/kernels.hpp"
#include "sinew/asset/prefab.hpp"
#include "sinew/geometry/aabb.hpp"
#include "support/results.hpp"

namespace sinew::test {

inline std::vector<Mat3x4> model_matrices(const Skeleton& skeleton, const Pose& pose) {
  std::vector<Mat3x4> matrices(skeleton.joint_count());
  must(local_to_model(skeleton, pose, matrices));
  return matrices;
}

inline std::vector<Vec3> posed_vertices(const Prefab& model, const Pose& pose, const Mat3x4& to_world) {
  std::vector<Mat3x4> joints = model_matrices(*model.skeleton, pose), nodes;
  for (Mat3x4& joint : joints) joint = to_world * joint;
  for (const PrefabNode& node : model.nodes) {
    const Mat3x4 parent = node.parent < 0 ? to_world : nodes[node.parent];
    nodes.push_back(node.joint >= 0 ? joints[node.joint] : parent * to_mat3x4(node.local));
  }
  std::vector<Vec3> vertices;
  for (const PrefabPart& part : model.parts) {
    if (part.binding >= 0) {
      std::vector<Mat3x4> matrices(model.bindings[part.binding]->slot_count());
      must(skin_matrices(*model.bindings[part.binding], joints, matrices));
      vertices.resize(vertices.size() + part.mesh->vertex_count());
      must(skin_mesh(*part.mesh, matrices, {}, {.positions = std::span(vertices).last(part.mesh->vertex_count())}));
    } else {
      for (const Vec3 point : part.mesh->def().positions) vertices.push_back(transform_point(nodes[part.node], point));
    }
  }
  return vertices;
}

/// Into the vertices of all meshes.
inline std::vector<std::array<int, 3>> triangles_of(const Prefab& model) {
  std::vector<std::array<int, 3>> triangles;
  int first = 0;
  for (const PrefabPart& part : model.parts) {
    const std::vector<std::uint32_t>& indices = part.mesh->def().indices;
    const auto corner = [&](std::size_t i) { return first + static_cast<int>(indices[i]); };
    for (std::size_t i = 0; i < indices.size(); i += 3) triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
    first += part.mesh->vertex_count();
  }
  return triangles;
}

inline Aabb bounds_of_points(std::span<const Vec3> points) {
  Aabb box{points[0], points[0]};
  for (const Vec3 point : points) box = merge(box, {point, point});
  return box;
}

/// The most by which any edge has grown.
inline float most_stretch(const Prefab& model, std::span<const Vec3> before, std::span<const Vec3> after) {
  float most = 0;
  for (const std::array<int, 3>& corners : triangles_of(model)) {
    for (int i = 0; i < 3; ++i) {
      const int a = corners[i], b = corners[(i + 1) % 3];
      most = max(most, distance(after[a], after[b]) - distance(before[a], before[b]));
    }
  }
  return most;
}

}  // namespace sinew::test
