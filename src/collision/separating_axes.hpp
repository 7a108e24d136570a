#pragma once

#include <cstdint>

#include "collision/polyhedron.hpp"

namespace sinew {

enum class AxisKind : std::uint8_t { none, face_of_a, face_of_b, edges };

/// Names a direction by the features that give it, so that it follows the shapes as they move.
struct AxisName {
  AxisKind kind = AxisKind::none;
  std::uint16_t of_a = 0, of_b = 0;  ///< A face or an edge.
};

struct SeparatingAxis {
  AxisName name;
  Vec3 normal;    ///< From A to B.
  float gap = 0;  ///< Between the shapes' shadows on the normal.
};

/// The axis that a unit `normal` lies along, if any.
AxisName name_axis(const PolyhedronPair& pair, Vec3 normal);

/// Nothing if the name is of no axis, or its edges are now parallel.
std::optional<SeparatingAxis> measure_axis(const PolyhedronPair& pair, AxisName name);

/// The axis with the widest gap, or the first whose gap is over `max_gap`. If the shapes overlap, it is their shortest
/// way out. If they are apart, its gap is positive, but is their distance only if a face or two edges are closest.
/// Edges are taken over a face only if they are better by `face_lead`.
SeparatingAxis find_separating_axis(const PolyhedronPair& pair, float max_gap, float face_lead);

}  // namespace sinew
