#pragma once

#include "collision/polyhedron.hpp"
#include "sinew/collision/feature.hpp"

namespace sinew {

/// A vertex, a half-edge or a face of a Polyhedron.
struct MeshFeature {
  FeatureKind kind = FeatureKind::vertex;
  int index = 0;

  bool operator==(const MeshFeature&) const = default;
};

enum class WalkEnd : std::uint8_t {
  apart,
  overlapping,
  stuck,  ///< Rounding led the walk round in a circle.
};

struct Walk {
  WalkEnd end = WalkEnd::stuck;
  int steps = 0;
  Separation separation;  ///< If they are apart. Its normal means nothing if they touch.
};

/// V-Clip. Moves `of_a` and `of_b` from neighbour to neighbour until they are the closest features, or show that the
/// shapes overlap. Any features will do to start from, and those of the last frame take a step or two.
Walk walk_to_closest_features(const PolyhedronPair& pair, MeshFeature& of_a, MeshFeature& of_b);

}  // namespace sinew
