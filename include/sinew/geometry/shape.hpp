#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "sinew/core/result.hpp"
#include "sinew/math/vector.hpp"

namespace sinew {

class ConvexHull;
class HeightField;
class TriangleMesh;

// Sizes are in metres. Spheres, capsules, boxes and cylinders are centred on the origin of their own space.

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

/// Stands along the y axis, with flat caps.
struct Cylinder {
  float radius = 0.5F;
  float half_height = 0.5F;
};

/// Endless ground: solid wherever dot(normal, point) <= offset.
struct Plane {
  Vec3 normal = y_axis;  ///< Of unit length.
  float offset = 0;
};

/// Later releases add kinds, so give a switch over them a default.
enum class ShapeKind : std::uint8_t { sphere, capsule, box, plane, cylinder, hull, mesh, height_field };

/// Any one shape, as a small value: `Shape shape = Box{{1, 2, 3}};`. Copies share a hull, a mesh or a height field,
/// and keep it alive.
class Shape {
 public:
  Shape() : Shape(Sphere{}) {}
  Shape(Sphere sphere) : kind_(ShapeKind::sphere), sphere_(sphere) {}
  Shape(Capsule capsule) : kind_(ShapeKind::capsule), capsule_(capsule) {}
  Shape(Box box) : kind_(ShapeKind::box), box_(box) {}
  Shape(Plane plane) : kind_(ShapeKind::plane), plane_(plane) {}
  Shape(Cylinder cylinder) : kind_(ShapeKind::cylinder), cylinder_(cylinder) {}
  Shape(std::shared_ptr<const ConvexHull> hull) : kind_(ShapeKind::hull), scale_{1, 1, 1}, shared_(std::move(hull)) {}
  Shape(std::shared_ptr<const TriangleMesh> mesh, Vec3 scale = {1, 1, 1})
      : kind_(ShapeKind::mesh), scale_(scale), shared_(std::move(mesh)) {}
  Shape(std::shared_ptr<const HeightField> field, Vec3 scale = {1, 1, 1})
      : kind_(ShapeKind::height_field), scale_(scale), shared_(std::move(field)) {}

  ShapeKind kind() const { return kind_; }
  /// Whether it is a bounded convex solid: not a plane, a mesh or a height field.
  bool is_convex() const { return kind_ != ShapeKind::plane && !has_triangles(); }
  /// Whether it is a mesh or a height field.
  bool has_triangles() const { return kind_ == ShapeKind::mesh || kind_ == ShapeKind::height_field; }
  /// What the points of a mesh or a height field are multiplied by. Other shapes have their scale built in, and give 1.
  Vec3 scale() const { return has_triangles() ? scale_ : Vec3{1, 1, 1}; }

  // Each is null if the shape is of another kind, and lives as long as the shape.
  const Sphere* sphere() const { return kind_ == ShapeKind::sphere ? &sphere_ : nullptr; }
  const Capsule* capsule() const { return kind_ == ShapeKind::capsule ? &capsule_ : nullptr; }
  const Box* box() const { return kind_ == ShapeKind::box ? &box_ : nullptr; }
  const Plane* plane() const { return kind_ == ShapeKind::plane ? &plane_ : nullptr; }
  const Cylinder* cylinder() const { return kind_ == ShapeKind::cylinder ? &cylinder_ : nullptr; }
  const ConvexHull* hull() const { return shared<ConvexHull>(ShapeKind::hull); }
  const TriangleMesh* mesh() const { return shared<TriangleMesh>(ShapeKind::mesh); }
  const HeightField* height_field() const { return shared<HeightField>(ShapeKind::height_field); }

 private:
  friend Result<Shape> scaled(const Shape& shape, Vec3 scale);

  template <class T>
  const T* shared(ShapeKind kind) const {
    return kind_ == kind ? static_cast<const T*>(shared_.get()) : nullptr;
  }

  ShapeKind kind_;
  union {
    Sphere sphere_;
    Capsule capsule_;
    Box box_;
    Plane plane_;
    Cylinder cylinder_;
    Vec3 scale_;
  };
  std::shared_ptr<const void> shared_;
};

/// Refuses NaN, a size outside the limits above, a normal that is not of unit length, a scale that is not positive,
/// and a null pointer.
Result<void> validate(const Shape& shape);

/// `shape` stretched along its own axes about its own origin, by positive factors. A hull is built anew; a mesh or a
/// height field stays shared. Refuses what would no longer be round: a sphere and a capsule need three equal factors,
/// and a cylinder needs x equal to z.
Result<Shape> scaled(const Shape& shape, Vec3 scale);

}  // namespace sinew
