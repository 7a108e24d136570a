// From the ids that users hold to the indices that the simulation does.
#pragma once

#include <string_view>

#include "core/errors.hpp"
#include "physics/simulation.hpp"

namespace sinew {

struct World::State : Simulation {
  using Simulation::Simulation;
};

template <class Tag, class T, template <class> class Array>
Result<std::int32_t> find(const SlotMap<Id<Tag>, T, Array>& map, Id<Tag> id, std::string_view kind) {
  if (map.contains(id)) return static_cast<std::int32_t>(id.index);
  return make_error(ErrorCode::stale_id, kind, " ", id.index, " of generation ", id.generation,
                    " has been destroyed, or was never in this world");
}

inline Result<std::int32_t> find(const Simulation& simulation, BodyId id) {
  return find(simulation.bodies().ids(), id, "body");
}

inline Result<std::int32_t> find(const Simulation& simulation, ShapeId id) {
  return find(simulation.bodies().colliders(), id, "shape");
}

}  // namespace sinew
