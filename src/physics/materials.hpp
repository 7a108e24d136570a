#pragma once

#include <algorithm>

#include "sinew/core/result.hpp"
#include "sinew/physics/contact_hook.hpp"
#include "sinew/physics/material.hpp"

namespace sinew {

inline constexpr float max_friction = 1e3F;

/// Of a ShapeDef or a Collider.
template <class Source>
SurfaceMaterial material_of(const Source& source) {
  return {source.friction, source.restitution, source.rolling_friction, source.friction_rule, source.restitution_rule};
}

Result<void> check(const SurfaceMaterial& material);

float combine(float a, float b, CombineRule rule);

/// What the contact of two materials does unless a hook says otherwise.
inline ContactResponse combine(const SurfaceMaterial& a, const SurfaceMaterial& b) {
  const CombineRule friction_rule = std::max(a.friction_rule, b.friction_rule);
  const CombineRule restitution_rule = std::max(a.restitution_rule, b.restitution_rule);
  return {.friction = friction_rule == CombineRule::standard ? sqrt(a.friction * b.friction)
                                                             : combine(a.friction, b.friction, friction_rule),
          .restitution = restitution_rule == CombineRule::standard
                             ? max(a.restitution, b.restitution)
                             : combine(a.restitution, b.restitution, restitution_rule),
          .rolling_friction = max(a.rolling_friction, b.rolling_friction)};
}

}  // namespace sinew
