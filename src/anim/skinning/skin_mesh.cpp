// Cuts a mesh into stretches, and morphs each before it is skinned.
#include <algorithm>
#include <type_traits>

#include "anim/pose_kernels.hpp"
#include "anim/skinning/stretch.hpp"

namespace sinew {
namespace {

// One attribute on its way from the mesh to the caller. It is read and written in place, except that morphed values
// need a copy, and so does a short last block, lest anything beyond the arrays be touched.
template <class Value>
class AttributeWindow {
 public:
  AttributeWindow(const MeshDef& mesh, const std::vector<Value>& values, std::vector<Vec3> MorphTarget::*offsets,
                  std::span<const float> morph_weights, std::span<Value> output)
      : targets_(mesh.morph_targets), values_(values), offsets_(offsets), weights_(morph_weights), output_(output) {}

  StretchAttribute<Value> open(int first, int count) {
    if (output_.empty()) return {};
    const Value* values = morph(first, count);
    if (count >= block_width) return {values, &output_[first]};
    if (values != copy()) std::copy_n(values, count, copy());
    std::fill(copy() + count, copy() + block_width, Value{});
    return {copy(), copy() + block_width};
  }

  void close(int first, int count) {
    if (!output_.empty() && count < block_width) std::copy_n(copy() + block_width, count, &output_[first]);
  }

 private:
  Value* copy() { return reinterpret_cast<Value*>(copy_); }

  const Value* morph(int first, int count) {
    const Value* values = &values_[first];
    for (std::size_t target = 0; target < weights_.size(); ++target) {
      const std::vector<Vec3>& offsets = targets_[target].*offsets_;
      const float weight = weights_[target];
      if (weight == 0 || offsets.empty()) continue;
      if constexpr (std::is_same_v<Value, Vec3>) {
        kernel::add_weighted(&copy()->x, &values->x, &offsets[first].x, weight, 3 * count);
      } else {
        for (int at = 0; at < count; ++at) {
          copy()[at] = to_vec4(xyz(values[at]) + offsets[first + at] * weight, values[at].w);
        }
      }
      values = copy();
    }
    return values;
  }

  std::span<const MorphTarget> targets_;
  std::span<const Value> values_;
  std::vector<Vec3> MorphTarget::*offsets_;
  std::span<const float> weights_;
  std::span<Value> output_;
  alignas(64) std::byte copy_[Stretch::max_vertices * sizeof(Value)];  // Bytes, which nothing fills with zeros.
};

}  // namespace

void kernel::skin_mesh(const Mesh& mesh, std::span<const Mat3x4> matrices, std::span<const float> morph_weights,
                       const SkinnedVertices& output) {
  const MeshDef& def = mesh.def();
  AttributeWindow positions(def, def.positions, &MorphTarget::positions, morph_weights, output.positions);
  AttributeWindow normals(def, def.normals, &MorphTarget::normals, morph_weights, output.normals);
  AttributeWindow tangents(def, def.tangents, &MorphTarget::tangents, morph_weights, output.tangents);
  const Mat3x4 identity;
  const SkinningPlan& plan = SkinningPlan::of(mesh);
  const SkinningPlan::Run* run = plan.runs.data();

  for (int first = 0, count = 0; first < mesh.vertex_count(); first += count) {
    count = std::min(mesh.vertex_count() - first, Stretch::max_vertices);
    if (count > block_width) count -= count % block_width;
    while (run->end_vertex <= first) ++run;
    transform_vertices(plan, matrices.empty() ? &identity : matrices.data(),
                       {first, std::max(count, block_width), run, positions.open(first, count),
                        normals.open(first, count), tangents.open(first, count)});
    positions.close(first, count);
    normals.close(first, count);
    tangents.close(first, count);
  }
}

}  // namespace sinew
