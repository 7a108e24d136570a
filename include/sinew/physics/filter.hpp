#pragma once

#include <cstdint>
#include <functional>

#include "sinew/physics/body.hpp"

namespace sinew {

/// A shape of a world, as queries, filters and events name it.
struct ShapeRef {
  ShapeId shape;
  BodyId body;
  std::uint64_t shape_value = 0;  ///< The shape's `user_value`.
  std::uint64_t body_value = 0;   ///< The body's.
};

/// Says whether two shapes may collide, or a sensor notice a shape, once their layers and groups have allowed it.
///
/// It is called inside a step, one call at a time, on any of the step's threads; it must not use the world or throw.
/// An answer may be kept while the two stay near, so call World::refilter() when one would change.
using PairFilter = std::function<bool(const ShapeRef& a, const ShapeRef& b)>;

/// Which shapes a query sees: those that pass every test.
struct QueryFilter {
  LayerBits mask = all_layers;  ///< Shapes on at least one of these layers. Their own masks play no part.
  std::uint32_t group = 0;      ///< If not zero, no shape of this group.
  BodyId ignored_body;          ///< No shape of this body.
  bool include_sensors = false;
  /// If there is one, only the shapes for which it returns true. It is asked about shapes that are merely near, in no
  /// fixed order, and by a batch from several threads at once. It may make queries, but not change the world or throw.
  std::function<bool(const ShapeRef&)> accept;
};

}  // namespace sinew
