#include "viewer/gpu_mesh.hpp"

namespace sinew {
namespace {

// As in mesh.vert. Slots and weights take two locations each, of four influences.
enum Location : GLuint { position, normal, texture_coordinate, color, slots = 4, weights = 6 };

}  // namespace

GpuMesh::GpuMesh(const Mesh& mesh)
    : vertex_count_(mesh.vertex_count()),
      index_count_(static_cast<int>(mesh.def().indices.size())),
      influence_count_(mesh.def().influence_count) {
  const MeshDef& def = mesh.def();
  glBindVertexArray(vertex_array_);
  upload(GL_ELEMENT_ARRAY_BUFFER, def.indices);
  add_attribute(position, def.positions);
  add_attribute(normal, def.normals);
  add_attribute(texture_coordinate, def.texture_coordinates);
  add_attribute(color, def.colors);
  add_influences(def);
  add_morph_targets(def);
}

template <class T>
void GpuMesh::upload(GLenum target, const std::vector<T>& values) {
  glBindBuffer(target, buffers_.emplace_back());
  glBufferData(target, values.size() * sizeof(T), values.data(), GL_STATIC_DRAW);
}

template <class Vector>
void GpuMesh::add_attribute(GLuint location, const std::vector<Vector>& values) {
  if (values.empty()) return;
  upload(GL_ARRAY_BUFFER, values);
  glVertexAttribPointer(location, sizeof(Vector) / sizeof(float), GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(location);
}

void GpuMesh::add_influences(const MeshDef& def) {
  for (int first = 0; first < influence_count_; first += 4) {
    std::vector<Vec4> four_slots(vertex_count_), four_weights(vertex_count_);
    for (int vertex = 0; vertex < vertex_count_; ++vertex) {
      const auto gather = [&](const auto& values) {
        const auto at = [&](int i) -> float {
          return i < influence_count_ ? values[static_cast<std::size_t>(vertex) * influence_count_ + i] : 0;
        };
        return Vec4{at(first), at(first + 1), at(first + 2), at(first + 3)};
      };
      four_slots[vertex] = gather(def.slots);
      four_weights[vertex] = gather(def.weights);
    }
    add_attribute(slots + first / 4, four_slots);
    add_attribute(weights + first / 4, four_weights);
  }
}

void GpuMesh::add_morph_targets(const MeshDef& def) {
  std::vector<Vec4> offsets;
  for (const MorphTarget& target : def.morph_targets) {
    for (int vertex = 0; vertex < vertex_count_; ++vertex) {
      offsets.push_back(target.positions.empty() ? Vec4{} : to_vec4(target.positions[vertex], 0));
      offsets.push_back(target.normals.empty() || def.normals.empty() ? Vec4{} : to_vec4(target.normals[vertex], 0));
    }
  }
  morph_offsets_.upload(offsets, GL_STATIC_DRAW);
}

void GpuMesh::draw(const Shader& shader, int instance_count, bool skinned) const {
  shader.set("vertex_count", vertex_count_);
  shader.set("influence_count", skinned ? influence_count_ : 0);
  morph_offsets_.bind();
  glBindVertexArray(vertex_array_);
  glVertexAttrib4f(color, 1, 1, 1, 1);  // For a mesh that has none. Other attributes default to zero, which suits.
  glDrawElementsInstanced(GL_TRIANGLES, index_count_, GL_UNSIGNED_INT, nullptr, instance_count);
}

}  // namespace sinew
