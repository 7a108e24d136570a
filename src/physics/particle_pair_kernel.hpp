#pragma once

#include <span>

#include "physics/particle_tree.hpp"

namespace sinew {

/// Pairs of rows that may touch within the step, whatever their filters say.
struct NearPairs {
  std::span<const std::int32_t> a;
  const std::int32_t* b = nullptr;
  const std::int32_t* lateness = nullptr;
};

/// Finds the pairs whose `a` is in a tile of `tree` and whose `b` is in `others`. If those are one tree, `b` is the
/// later row. The order of the pairs depends on the trees alone, but not how they are shared among the visits.
void find_near_pairs(const ParticleTree& tree, int tile, const ParticleTree& others, float dt,
                     FunctionRef<void(const NearPairs&)> visit);

}  // namespace sinew
