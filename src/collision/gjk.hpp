#pragma once

#include "collision/simplex.hpp"

namespace sinew {

enum class CoreRelation : std::uint8_t {
  far,          ///< The shapes are more than the distance that was asked for apart.
  apart,        ///< The simplex holds the closest points of the cores.
  overlapping,  ///< The simplex holds the origin, or all but.
};

/// Fills an empty simplex, starting from a `guess` at the normal, which is left as the last direction that was tried.
CoreRelation run_gjk(const ConvexPair& pair, float max_distance, Vec3& guess, Simplex& simplex);

/// For a simplex that GJK left `apart`.
inline Separation separation_of(const ConvexPair& pair, const Simplex& simplex) {
  const double distance = length(simplex.closest);
  return separation_at(pair, simplex, simplex.closest * (1 / distance), distance);
}

/// For a simplex that GJK left `overlapping`.
Separation run_epa(const ConvexPair& pair, const Simplex& simplex);

}  // namespace sinew
