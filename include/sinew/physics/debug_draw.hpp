#pragma once

#include <cstdint>

#include "sinew/geometry/aabb.hpp"

namespace sinew {

/// What a line or a point shows, so that you can choose its colour. Later releases add kinds.
enum class DebugItem : std::uint8_t {
  static_shape,
  kinematic_shape,
  dynamic_shape,
  sleeping_shape,
  sensor,
  bounds,
  center_of_mass,
  contact,
  joint,
  joint_limit,
  particle,
  particle_link,
  force,
};

/// Your renderer's side of World::draw(). Positions are in world space.
class DebugDraw {
 public:
  virtual ~DebugDraw() = default;

  /// Whether to draw that kind of thing at all.
  virtual bool wants(DebugItem item) const { return item != DebugItem::bounds; }
  /// Shapes and triangles outside this box are left out.
  virtual Aabb region() const { return expand({}, endless_extent); }

  virtual void line(Vec3 from, Vec3 to, DebugItem item) = 0;
  virtual void point(Vec3 position, DebugItem item) = 0;
};

}  // namespace sinew
