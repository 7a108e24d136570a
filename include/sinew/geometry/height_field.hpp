#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "sinew/core/result.hpp"
#include "sinew/geometry/aabb.hpp"

namespace sinew {

inline constexpr int max_height_field_side = 16385;

/// The sample in `column` and `row` lies at (column * spacing.x, heights[row * columns + column], row * spacing.y).
struct HeightFieldDef {
  int columns = 0;                       ///< Samples along X, from 2 to `max_height_field_side`.
  int rows = 0;                          ///< Samples along Z, likewise.
  std::span<const float> heights;        ///< In metres.
  Vec2 spacing{1, 1};                    ///< Between samples along X and Z, in metres.
  std::span<const std::uint32_t> holes;  ///< Cells to leave out, each as `row * (columns - 1) + column`.
};

/// Terrain for static and kinematic bodies: a surface that faces +Y and behaves as a TriangleMesh does, in a tenth of
/// the memory. Immutable, so any number of shapes, worlds and threads can share it.
///
/// Cell `c` is cut from its corner of least X and Z to the opposite one. Triangle `2 * c` is the half towards +Z, and
/// `2 * c + 1` the half towards +X.
class HeightField {
 public:
  /// Copies what it needs. Refuses NaN, a size beyond `max_shape_size`, a hole out of range, and nothing but holes.
  static Result<std::shared_ptr<const HeightField>> create(const HeightFieldDef& def);
  ~HeightField();

  int columns() const;
  int rows() const;
  Vec2 spacing() const;
  std::span<const float> heights() const;
  /// Also true of a cell that is outside the field.
  bool is_hole(int column, int row) const;
  /// Around the cells that are not holes.
  Aabb bounds() const;

 private:
  friend class TriangleSource;
  struct Data;

  explicit HeightField(std::unique_ptr<const Data> data);

  std::unique_ptr<const Data> data_;
};

}  // namespace sinew
