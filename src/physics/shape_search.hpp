// The step that every query of a world begins with.
#pragma once

#include "collision/placed_shape.hpp"
#include "physics/filter.hpp"
#include "physics/simulation.hpp"

namespace sinew {

/// Calls `visit(collider, placed_shape)` for the shapes that pass `filter` and whose boxes `probe` reaches within
/// `limit`, in no fixed order. `visit` may lower the limit.
template <class Visit>
void search_shapes(const Simulation& simulation, const Probe& probe, const float& limit, const QueryFilter& filter,
                   const Visit& visit) {
  const Bodies& bodies = simulation.bodies();
  simulation.broad_phase().search(probe, limit, [&](std::uint32_t item, float /*key*/) {
    const auto collider = static_cast<std::int32_t>(item);
    if (passes(filter, bodies, collider)) visit(collider, bodies.placed(collider));
    return limit;
  });
}

}  // namespace sinew
