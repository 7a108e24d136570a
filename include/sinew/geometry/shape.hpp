#pragma once

#include <cstdint>

#include "sinew/core/result.hpp"
#include "sinew/math/vector.hpp"

namespace sinew {

// Sizes are in metres. Each solid is centred on the origin of its own space.

inline constexpr float min_shape_size = 1e-5F;  ///< The smallest radius or half extent.
inline constexpr float max_shape_size = 1e6F;   ///< The largest radius, half extent, half height or plane offset.

struct Sphere {
  float radius = 0.5F;
};

/// The points within `radius` of the segment from (0, -half_height, 0) to (0, half_height, 0).
struct Capsule {
  float radius = 0.5F;
  float half_height = 0.5F;  ///< Of the cylinder between the caps. May be zero.
};

struct Box {
  Vec3 half_extents{0.5F, 0.5F, 0.5F};
};

/// Endless ground: solid wherever dot(normal, point) <= offset.
struct Plane {
  Vec3 normal = y_axis;  ///< Of unit length.
  float offset = 0;
};

/// Later releases add kinds, so give a switch over them a default.
enum class ShapeKind : std::uint8_t { sphere, capsule, box, plane };

/// Any one of the shapes above, as a small value: `Shape shape = Box{{1, 2, 3}};`.
class Shape {
 public:
  Shape() : Shape(Sphere{}) {}
  Shape(Sphere sphere) : kind_(ShapeKind::sphere), sphere_(sphere) {}
  Shape(Capsule capsule) : kind_(ShapeKind::capsule), capsule_(capsule) {}
  Shape(Box box) : kind_(ShapeKind::box), box_(box) {}
  Shape(Plane plane) : kind_(ShapeKind::plane), plane_(plane) {}

  ShapeKind kind() const { return kind_; }

  // Each is null if the shape is of another kind, and lives as long as the shape.
  const Sphere* sphere() const { return kind_ == ShapeKind::sphere ? &sphere_ : nullptr; }
  const Capsule* capsule() const { return kind_ == ShapeKind::capsule ? &capsule_ : nullptr; }
  const Box* box() const { return kind_ == ShapeKind::box ? &box_ : nullptr; }
  const Plane* plane() const { return kind_ == ShapeKind::plane ? &plane_ : nullptr; }

 private:
  ShapeKind kind_;
  union {
    Sphere sphere_;
    Capsule capsule_;
    Box box_;
    Plane plane_;
  };
};

/// Refuses NaN, a size outside the limits above, and a normal that is not of unit length.
Result<void> validate(const Shape& shape);

}  // namespace sinew
