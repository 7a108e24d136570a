#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "math/block_width.hpp"
#include "sinew/anim/mesh.hpp"

namespace sinew {

/// A mesh's influences, for sixteen vertices at a time. Neighbours mostly follow the same few joints, so a block lists
/// those once, and their matrices are broadcast rather than gathered. However its block is stored, a vertex's matrix is
/// the sum of its terms in the order of their slots.
struct SkinningPlan {
  enum class Kind : std::uint8_t {
    rigid,     // One slot and no weights: every vertex follows that joint alone.
    shared,    // A term is one slot and a row of weights, with zeros for the vertices that ignore it.
    gathered,  // A term is a Term. The run is one block, and its first terms are each vertex's first.
  };

  /// Blocks that follow each other and differ only in their weights.
  struct Run {
    int first_vertex;
    int end_vertex;            // A multiple of the block width, even in the last.
    std::uint32_t first_slot;  // Or first Term.
    std::uint32_t first_weights;
    std::uint8_t term_count;
    Kind kind;
  };

  struct alignas(64) WeightRow {
    float lanes[block_width];
  };

  struct Term {
    std::uint16_t lane, slot;
    float weight;
  };

  std::vector<Run> runs;
  std::vector<std::uint16_t> slots;
  std::vector<WeightRow> weights;
  std::vector<Term> terms;

  /// `def` has been checked. A mesh without influences follows slot 0.
  static std::shared_ptr<const SkinningPlan> create(const MeshDef& def);
  static const SkinningPlan& of(const Mesh& mesh) { return *mesh.skinning_plan_; }
};

}  // namespace sinew
