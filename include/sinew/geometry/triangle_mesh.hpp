#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "sinew/core/result.hpp"
#include "sinew/geometry/aabb.hpp"

namespace sinew {

inline constexpr int max_mesh_triangles = 1 << 24;

/// A surface for static and kinematic bodies. It has no inside, and each triangle has one side: the one from which its
/// corners run counter-clockwise. Immutable, so any number of shapes, worlds and threads can share it.
class TriangleMesh {
 public:
  /// Copies `vertices`, in metres, and three `indices` for each triangle. Triangles with corners at exactly the same
  /// places are neighbours, whether or not they share indices. Those with no area are dropped.
  ///
  /// Refuses NaN, a coordinate beyond `max_shape_size`, an index out of range, and a mesh with no triangle left.
  static Result<std::shared_ptr<const TriangleMesh>> create(std::span<const Vec3> vertices,
                                                            std::span<const std::uint32_t> indices);
  ~TriangleMesh();

  // As they were given, with the dropped triangles. A hit on triangle `t` is on the three indices from `3 * t`.
  std::span<const Vec3> vertices() const;
  std::span<const std::uint32_t> indices() const;

  /// How many triangles were kept.
  int triangle_count() const;
  /// How many were dropped for having no area.
  int dropped_count() const;
  /// Around the triangles that were kept.
  Aabb bounds() const;

 private:
  friend class TriangleSource;
  struct Data;

  explicit TriangleMesh(std::unique_ptr<const Data> data);

  std::unique_ptr<const Data> data_;
};

}  // namespace sinew
