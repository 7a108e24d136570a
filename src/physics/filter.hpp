// Which shapes take notice of each other, and which a query sees.
#pragma once

#include "physics/bodies.hpp"
#include "sinew/physics/filter.hpp"

namespace sinew {

inline bool filters_allow(const Collider& a, const Collider& b) {
  return a.body != b.body && (a.group == 0 || a.group != b.group) && (a.layers & b.mask) != 0 &&
         (b.layers & a.mask) != 0;
}

inline bool may_collide(const Collider& a, const Collider& b) {
  return (a.is_dynamic || b.is_dynamic) && !a.is_sensor && !b.is_sensor && filters_allow(a, b);
}

inline ShapeRef ref_of(const Bodies& bodies, std::int32_t index) {
  const Collider& collider = bodies.colliders()[index];
  return {bodies.colliders().id_at(index), bodies.ids().id_at(collider.body), collider.user_value,
          bodies[collider.body].user_value};
}

inline bool passes(const QueryFilter& filter, const Bodies& bodies, std::int32_t index) {
  const Collider& collider = bodies.colliders()[index];
  if ((collider.layers & filter.mask) == 0 || (collider.is_sensor && !filter.include_sensors)) return false;
  if (filter.group != 0 && filter.group == collider.group) return false;
  if (filter.ignored_body && filter.ignored_body == bodies.ids().id_at(collider.body)) return false;
  return !filter.accept || filter.accept(ref_of(bodies, index));
}

}  // namespace sinew
