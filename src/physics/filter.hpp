#pragma once

#include "physics/bodies.hpp"

namespace sinew {

inline bool may_collide(const Collider& a, const Collider& b) {
  return (a.is_dynamic || b.is_dynamic) && a.body != b.body && (a.group == 0 || a.group != b.group);
}

}  // namespace sinew
