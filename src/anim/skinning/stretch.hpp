#pragma once

#include "anim/skinning/skinning_plan.hpp"
#include "sinew/math/matrix.hpp"

namespace sinew {

/// One attribute of a stretch's vertices, from the first of them. `skinned` is null if it is not wanted.
template <class Value>
struct StretchAttribute {
  const Value* morphed = nullptr;
  Value* skinned = nullptr;
};

/// Whole blocks of a mesh's vertices, few enough that what is noted about them stays in the first-level cache.
struct Stretch {
  static constexpr int max_vertices = 16 * block_width;

  int first_vertex;
  int vertex_count;
  const SkinningPlan::Run* run;  // That of the first vertex.
  StretchAttribute<Vec3> positions, normals;
  StretchAttribute<Vec4> tangents;
};

namespace kernel {

void transform_vertices(const SkinningPlan& plan, const Mat3x4* matrices, const Stretch& stretch);

/// Sets `count` floats of `sums` to `values` plus `weight` times `offsets`. The first two may be the same array.
void add_weighted(float* sums, const float* values, const float* offsets, float weight, int count);

}  // namespace kernel
}  // namespace sinew
