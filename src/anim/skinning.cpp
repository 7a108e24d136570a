// Linear blend skinning. Each vertex's matrices are summed with a whole matrix across the lanes, and then sixteen
// vertices are transformed side by side.
#include <algorithm>

#include "anim/pose_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "skinning.cpp"
#include <hwy/foreach_target.h>

#include "anim/matrix_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

// Vertices [first, first + count) of a mesh; only its last block is short.
struct VertexBlock {
  int first;
  int count;
};

template <int InfluenceCount>
HWY_INLINE void sum_matrices(const MeshDef& mesh, const Mat3x4* matrices, VertexBlock block, PaddedMatrix* sums) {
  const int influence_count = InfluenceCount != 0 ? InfluenceCount : mesh.influence_count;
  const std::uint16_t* slots = mesh.slots.data() + block.first * influence_count;
  const float* weights = mesh.weights.data() + block.first * influence_count;
  for (int vertex = 0; vertex < block.count; ++vertex, slots += influence_count, weights += influence_count) {
    MatrixRows sum = load_rows(matrices[slots[0]]);
    for (WideFloat& part : sum.parts) part = part * splat(weights[0]);
    for (int influence = 1; influence < influence_count; ++influence) {
      const MatrixRows rows = load_rows(matrices[slots[influence]]);
      for (int part = 0; part < MatrixRows::part_count; ++part) {
        sum.parts[part] = sum.parts[part] + rows.parts[part] * splat(weights[influence]);
      }
    }
    store_rows(sum, sums[vertex]);
  }
}

HWY_INLINE WideVec3 load_vectors(const Vec3* values) {
  WideVec3 v;
  hn::LoadInterleaved3(FloatTag(), reinterpret_cast<const float*>(values), v.x, v.y, v.z);
  return v;
}

// Reads and writes whole vectors of one attribute. A short block goes through a copy, so that nothing beyond the
// arrays is touched.
template <class Value>
class Window {
 public:
  HWY_INLINE const Value* read(const Value* values, VertexBlock block) {
    if (block.count == block_width) return values + block.first;
    std::fill(std::copy_n(values + block.first, block.count, copy_), copy_ + block_width, Value{});
    return copy_;
  }
  HWY_INLINE float* begin_writing(Value* values, VertexBlock block, int lane) {
    return reinterpret_cast<float*>((block.count == block_width ? values + block.first : copy_) + lane);
  }
  HWY_INLINE void end_writing(Value* values, VertexBlock block, int lane) const {
    if (block.count == block_width) return;
    std::copy_n(copy_ + lane, std::min(lane_count, block.count - lane), values + block.first + lane);
  }

 private:
  Value copy_[block_width];
};

class Skinner {
 public:
  Skinner(const MeshDef& mesh, std::span<const float> morph_weights, const SkinnedVertices& output)
      : mesh_(mesh), morph_weights_(morph_weights), output_(output) {}

  HWY_INLINE void transform(const PaddedMatrix* matrices, VertexBlock block, int lane) {
    WideRow rows[3];
    load_across(rows, 4, [&](int each) { return matrices[lane + each].values; });
    const WideRow &x = rows[0], &y = rows[1], &z = rows[2];
    const auto column = [&](int index) HWY_ATTR { return WideVec3{x.parts[index], y.parts[index], z.parts[index]}; };
    const WideMat3 linear{{column(0), column(1), column(2)}};

    if (!output_.positions.empty()) {
      const WideVec3 position = morph(read(mesh_.positions, block, lane), &MorphTarget::positions, block, lane);
      write(linear * position + column(3), output_.positions, block, lane);
    }
    if (output_.normals.empty() && output_.tangents.empty()) return;

    const WideMat3 cofactors{{cross(column(1), column(2)), cross(column(2), column(0)), cross(column(0), column(1))}};
    const WideFloat handedness = select(dot(column(0), cofactors.columns[0]) < splat(0), splat(-1), splat(1));
    if (!output_.normals.empty()) {
      const WideVec3 normal = morph(read(mesh_.normals, block, lane), &MorphTarget::normals, block, lane);
      write(normalize(cofactors * normal) * handedness, output_.normals, block, lane);
    }
    if (!output_.tangents.empty()) transform_tangents(linear, handedness, block, lane);
  }

 private:
  HWY_INLINE void transform_tangents(const WideMat3& linear, WideFloat handedness, VertexBlock block, int lane) {
    WideVec3 tangent;
    WideFloat side;
    hn::LoadInterleaved4(FloatTag(),
                         reinterpret_cast<const float*>(tangents_.read(mesh_.tangents.data(), block) + lane), tangent.x,
                         tangent.y, tangent.z, side);
    tangent = normalize(linear * morph(tangent, &MorphTarget::tangents, block, lane));
    hn::StoreInterleaved4(tangent.x, tangent.y, tangent.z, side * handedness, FloatTag(),
                          tangents_.begin_writing(output_.tangents.data(), block, lane));
    tangents_.end_writing(output_.tangents.data(), block, lane);
  }

  HWY_INLINE WideVec3 read(const std::vector<Vec3>& values, VertexBlock block, int lane) {
    return load_vectors(vectors_.read(values.data(), block) + lane);
  }

  HWY_INLINE void write(const WideVec3& v, std::span<Vec3> values, VertexBlock block, int lane) {
    hn::StoreInterleaved3(v.x, v.y, v.z, FloatTag(), vectors_.begin_writing(values.data(), block, lane));
    vectors_.end_writing(values.data(), block, lane);
  }

  HWY_INLINE WideVec3 morph(WideVec3 value, std::vector<Vec3> MorphTarget::*attribute, VertexBlock block, int lane) {
    for (std::size_t target = 0; target < morph_weights_.size(); ++target) {
      const std::vector<Vec3>& offsets = mesh_.morph_targets[target].*attribute;
      if (morph_weights_[target] == 0 || offsets.empty()) continue;
      value = value + read(offsets, block, lane) * splat(morph_weights_[target]);
    }
    return value;
  }

  const MeshDef& mesh_;
  std::span<const float> morph_weights_;
  SkinnedVertices output_;
  Window<Vec3> vectors_;
  Window<Vec4> tangents_;
};

}  // namespace

void skin_vertices(const MeshDef& mesh, std::span<const Mat3x4> matrices, std::span<const float> morph_weights,
                   const SkinnedVertices& output) {
  // A rigid mesh keeps these, and so do the spare lanes of a small one.
  const Mat3x4 rigid = matrices.empty() ? Mat3x4{} : matrices[0];
  PaddedMatrix sums[block_width];
  for (PaddedMatrix& sum : sums) store_rows(load_rows(rigid), sum);

  Skinner skinner(mesh, morph_weights, output);
  const int vertex_count = static_cast<int>(mesh.positions.size());
  for (int first = 0; first < vertex_count; first += block_width) {
    const VertexBlock block{first, std::min(block_width, vertex_count - first)};
    if (mesh.influence_count == 4) {
      sum_matrices<4>(mesh, matrices.data(), block, sums);
    } else if (mesh.influence_count != 0) {
      sum_matrices<0>(mesh, matrices.data(), block, sums);
    }
    for (int lane = 0; lane < block.count; lane += lane_count) skinner.transform(sums, block, lane);
  }
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(skin_vertices);

void kernel::skin_mesh(const MeshDef& mesh, std::span<const Mat3x4> matrices, std::span<const float> morph_weights,
                       const SkinnedVertices& output) {
  HWY_DYNAMIC_DISPATCH(skin_vertices)(mesh, matrices, morph_weights, output);
}

}  // namespace sinew
#endif
