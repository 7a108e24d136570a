// Linear blend skinning, with one vertex in each lane.
#include "anim/pose_kernels.hpp"
#include "anim/skinning/stretch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "skinning/transform_vertices.cpp"
#include <hwy/foreach_target.h>

#include "anim/matrix_rows-inl.hpp"
#include "anim/skinning/triples-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

// The sum of the matrices in `slots`, each times its row of weights.
HWY_INLINE WideMatrix sum_shared(const Mat3x4* matrices, const std::uint16_t* slots, int term_count,
                                 const float* weights) {
  WideMatrix sum = splat_matrix(matrices[slots[0]]);
  HWY_UNROLL(12)
  for (int at = 0; at < 12; ++at) sum.rows[at / 4].parts[at % 4] *= load(weights);
  HWY_UNROLL(1)
  for (int term = 1; term < term_count; ++term) {
    const WideMatrix matrix = splat_matrix(matrices[slots[term]]);
    const WideFloat weight = load(weights + term * block_width);
    HWY_UNROLL(12)
    for (int at = 0; at < 12; ++at) sum.rows[at / 4].parts[at % 4] += matrix.rows[at / 4].parts[at % 4] * weight;
  }
  return sum;
}

// A vertex at a time, so that matrices are brought side by side only once, and no vertex pays for another's terms.
HWY_INLINE void sum_gathered(const Mat3x4* matrices, const SkinningPlan::Term* terms, int term_count,
                             PaddedMatrix (&sums)[block_width]) {
  const auto weighted = [&](const SkinningPlan::Term& term) HWY_ATTR {
    MatrixRows rows = load_rows(matrices[term.slot]);
    for (WideFloat& part : rows.parts) part *= splat(term.weight);
    return rows;
  };
  HWY_UNROLL(16)
  for (int lane = 0; lane < block_width; ++lane) store_rows(weighted(terms[lane]), sums[lane]);
  for (int term = block_width; term < term_count; ++term) {
    PaddedMatrix& sum = sums[terms[term].lane];
    MatrixRows rows = weighted(terms[term]);
    for (int part = 0; part < MatrixRows::part_count; ++part) rows.parts[part] += load_rows(sum).parts[part];
    store_rows(rows, sum);
  }
}

// One vector of vertices' matrices, and what follows from them.
struct VertexMaps {
  HWY_INLINE explicit VertexMaps(const WideMatrix& matrix) {
    const auto column = [&](int index) HWY_ATTR {
      return WideVec3{matrix.rows[0].parts[index], matrix.rows[1].parts[index], matrix.rows[2].parts[index]};
    };
    linear = {{column(0), column(1), column(2)}};
    translation = column(3);
    cofactors = {{cross(column(1), column(2)), cross(column(2), column(0)), cross(column(0), column(1))}};
    determinant = dot(column(0), cofactors.columns[0]);
  }

  WideMat3 linear, cofactors;
  WideVec3 translation;
  WideFloat determinant;
};

// Directions are noted as they come and scaled in a loop of their own. In one loop, the wait for each square root and
// division would be too long for the processor to fill with the next vertices' work.
struct Directions {
  static constexpr int capacity = Stretch::max_vertices / lane_count;

  WideVec3 normals[capacity];
  WideFloat determinants[capacity];
  WideMat3 linears[capacity];
};

HWY_INLINE WideFloat sign_of(WideFloat determinant) {
  return hn::IfThenElseZero(determinant < splat(0), hn::SignBit(FloatTag()));
}

HWY_INLINE void write_normals(const Directions& directions, const Stretch& stretch) {
  Vec3* const skinned = stretch.normals.skinned;
  for (int vector = 0, count = stretch.vertex_count / lane_count; vector < count; ++vector) {
    const WideVec3& normal = directions.normals[vector];
    const WideFloat squared = dot(normal, normal);
    const WideFloat scale = hn::IfThenElseZero(squared > splat(1e-36F), splat(1) / sqrt(squared));
    store_triples(normal * hn::Xor(scale, sign_of(directions.determinants[vector])), skinned + vector * lane_count);
  }
}

HWY_INLINE void write_tangents(const Directions& directions, const Stretch& stretch) {
  for (int vector = 0; vector < stretch.vertex_count / lane_count; ++vector) {
    WideVec3 tangent;
    WideFloat side;
    hn::LoadInterleaved4(FloatTag(), &stretch.tangents.morphed[vector * lane_count].x, tangent.x, tangent.y, tangent.z,
                         side);
    tangent = normalize(directions.linears[vector] * tangent);
    hn::StoreInterleaved4(tangent.x, tangent.y, tangent.z, hn::Xor(side, sign_of(directions.determinants[vector])),
                          FloatTag(), &stretch.tangents.skinned[vector * lane_count].x);
  }
}

// Vertices [begin, end) of the stretch, by `maps_at(vertex)`.
template <class MapsAt>
HWY_INLINE void transform_run(const Stretch& stretch, unsigned begin, unsigned end, Directions& directions,
                              const MapsAt& maps_at) {
  const StretchAttribute<Vec3> positions = stretch.positions, normals = stretch.normals;
  const bool has_tangents = stretch.tangents.skinned != nullptr;
  for (unsigned vertex = begin; vertex < end; vertex += lane_count) {
    const VertexMaps& maps = maps_at(vertex);
    const unsigned vector = vertex / lane_count;
    if (positions.skinned != nullptr) {
      store_triples(maps.linear * load_triples(positions.morphed + vertex) + maps.translation,
                    positions.skinned + vertex);
    }
    if (has_tangents) {
      directions.linears[vector] = maps.linear;
      directions.determinants[vector] = maps.determinant;
    }
    if (normals.skinned != nullptr) {
      directions.normals[vector] = maps.cofactors * load_triples(normals.morphed + vertex);
      directions.determinants[vector] = maps.determinant;
    }
  }
}

}  // namespace

HWY_FLATTEN void transform_stretch(const SkinningPlan& plan, const Mat3x4* matrices, const Stretch& stretch) {
  Directions directions;
  const SkinningPlan::Run* run = stretch.run;
  for (int begin = 0, end = 0; begin < stretch.vertex_count; begin = end, ++run) {
    end = HWY_MIN(run->end_vertex - stretch.first_vertex, stretch.vertex_count);
    const int term_count = run->term_count;
    if (run->kind == SkinningPlan::Kind::rigid) {
      const VertexMaps maps(splat_matrix(matrices[plan.slots[run->first_slot]]));
      transform_run(stretch, begin, end, directions, [&](unsigned /*vertex*/) -> const VertexMaps& { return maps; });
    } else if (run->kind == SkinningPlan::Kind::shared) {
      const std::uint16_t* slots = &plan.slots[run->first_slot];
      const SkinningPlan::WeightRow* rows = &plan.weights[run->first_weights];
      const unsigned offset = stretch.first_vertex - run->first_vertex;
      transform_run(stretch, begin, end, directions, [&](unsigned vertex) HWY_ATTR {
        const float* weights = rows[(vertex + offset) / block_width * term_count].lanes + vertex % block_width;
        return VertexMaps(sum_shared(matrices, slots, term_count, weights));
      });
    } else {
      PaddedMatrix sums[block_width];
      sum_gathered(matrices, &plan.terms[run->first_slot], term_count, sums);
      transform_run(stretch, begin, end, directions, [&](unsigned vertex) HWY_ATTR {
        WideMatrix matrix;
        load_across(matrix.rows, 4, [&](int lane) { return sums[vertex % block_width + lane].values; });
        return VertexMaps(matrix);
      });
    }
  }
  if (stretch.normals.skinned != nullptr) write_normals(directions, stretch);
  if (stretch.tangents.skinned != nullptr) write_tangents(directions, stretch);
}

void add_weighted_floats(float* sums, const float* values, const float* offsets, float weight, int count) {
  const FloatTag tag;
  int at = 0;
  for (; at + lane_count <= count; at += lane_count) {
    hn::StoreU(hn::LoadU(tag, values + at) + hn::LoadU(tag, offsets + at) * splat(weight), tag, sums + at);
  }
  for (; at < count; ++at) sums[at] = values[at] + offsets[at] * weight;
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(transform_stretch);
HWY_EXPORT(add_weighted_floats);

void kernel::transform_vertices(const SkinningPlan& plan, const Mat3x4* matrices, const Stretch& stretch) {
  HWY_DYNAMIC_DISPATCH(transform_stretch)(plan, matrices, stretch);
}

void kernel::add_weighted(float* sums, const float* values, const float* offsets, float weight, int count) {
  HWY_DYNAMIC_DISPATCH(add_weighted_floats)(sums, values, offsets, weight, count);
}

}  // namespace sinew
#endif
