// ozz has a loop for each number of influences, so the mesh is sorted into parts by that number, as its samples have
// it.
#include <ozz/base/maths/simd_math.h>
#include <ozz/geometry/runtime/skinning_job.h>

#include <array>
#include <bit>
#include <stdexcept>

#include "anim/skinner.hpp"

namespace sinew::bench {
namespace {

struct OzzPart {
  std::vector<std::size_t> vertices;  // Of the mesh.
  std::vector<std::uint16_t> slots;
  std::vector<float> weights;  // Without each vertex's last.
  std::vector<float> positions, normals, skinned_positions, skinned_normals;
};

class OzzSkinner final : public MeshSkinner {
 public:
  OzzSkinner(const MeshDef& mesh, std::span<const Mat3x4> matrices) : vertex_count_(mesh.positions.size()) {
    for (const Mat3x4& matrix : matrices) matrices_.push_back(std::bit_cast<ozz::math::Float4x4>(to_mat4(matrix)));
    for (std::size_t vertex = 0; vertex < vertex_count_; ++vertex) add_vertex(mesh, vertex);
    for (OzzPart& part : parts_) {
      part.skinned_positions = part.positions;
      part.skinned_normals = part.normals;
    }
  }

  void skin() override {
    for (int influences = 1; influences <= Mesh::max_influences; ++influences) {
      OzzPart& part = parts_[influences];
      if (part.vertices.empty()) continue;
      ozz::geometry::SkinningJob job;
      job.vertex_count = static_cast<int>(part.vertices.size());
      job.influences_count = influences;
      job.joint_matrices = ozz::make_span(matrices_);
      job.joint_indices = ozz::make_span(part.slots);
      job.joint_indices_stride = influences * sizeof(std::uint16_t);
      job.joint_weights = ozz::make_span(part.weights);
      job.joint_weights_stride = (influences - 1) * sizeof(float);
      job.in_positions = ozz::make_span(part.positions);
      job.out_positions = ozz::make_span(part.skinned_positions);
      job.in_normals = ozz::make_span(part.normals);
      job.out_normals = ozz::make_span(part.skinned_normals);
      job.in_positions_stride = job.out_positions_stride = sizeof(Vec3);
      job.in_normals_stride = job.out_normals_stride = sizeof(Vec3);
      if (!job.Run()) throw std::logic_error("ozz refused to skin a mesh");
    }
  }

  std::vector<Vec3> positions() const override {
    std::vector<Vec3> positions(vertex_count_);
    for (const OzzPart& part : parts_) {
      const float* position = part.skinned_positions.data();
      for (const std::size_t vertex : part.vertices) {
        positions[vertex] = {position[0], position[1], position[2]};
        position += 3;
      }
    }
    return positions;
  }

 private:
  void add_vertex(const MeshDef& mesh, std::size_t vertex) {
    std::vector<std::size_t> influences;
    for (std::size_t at = vertex * mesh.influence_count; at < (vertex + 1) * mesh.influence_count; ++at) {
      if (mesh.weights[at] > 0) influences.push_back(at);
    }
    OzzPart& part = parts_[influences.size()];
    part.vertices.push_back(vertex);
    for (const std::size_t at : influences) {
      part.slots.push_back(mesh.slots[at]);
      if (at != influences.back()) part.weights.push_back(mesh.weights[at]);
    }
    const auto append = [](std::vector<float>& floats, Vec3 v) { floats.insert(floats.end(), {v.x, v.y, v.z}); };
    append(part.positions, mesh.positions[vertex]);
    if (!mesh.normals.empty()) append(part.normals, mesh.normals[vertex]);
  }

  std::size_t vertex_count_;
  std::vector<ozz::math::Float4x4> matrices_;
  std::array<OzzPart, Mesh::max_influences + 1> parts_;
};

}  // namespace

std::unique_ptr<MeshSkinner> make_ozz_skinner(const MeshDef& mesh, std::span<const Mat3x4> matrices) {
  return std::make_unique<OzzSkinner>(mesh, matrices);
}

}  // namespace sinew::bench
