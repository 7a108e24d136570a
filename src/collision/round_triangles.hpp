// A sphere or a capsule beside many triangles at once, one in each lane.
#pragma once

#include <cstdint>

#include "collision/convex.hpp"
#include "math/block_width.hpp"

namespace sinew {

/// The part of a triangle that is nearest to the core. An edge or a corner adds its number.
enum NearestPart : std::int32_t {
  nearest_edge = 0,
  nearest_corner = 3,
  nearest_face = 6,
  nearest_unknown,  ///< The core passes through the triangle's plane, or the triangle is a sliver.
};

struct alignas(64) RoundTriangles {
  using Lanes = float[block_width];

  // Given. Spare lanes must hold numbers.
  Lanes corners[3][3];  ///< In the surface's space.
  Lanes seam_slack;     ///< By which the face is widened if it is not what is nearest.

  // Found, in the shape's space.
  Lanes normal[3];
  Lanes distance;  ///< From the core.
  std::int32_t nearest[block_width];
  Lanes ends[2];     ///< Of the part of the core that is over the face, along it. The wrong way round if none is.
  Lanes heights[2];  ///< Of those ends, over the face.
};

struct RoundQuery {
  const Convex& shape;  ///< Its core is a point or a segment.
  Vec3 position;        ///< In the surface's space.
  Mat3 to_shape;
  float margin;
  float face_slack;  ///< By which a face is widened if it is what is nearest.
};

/// Fills in the first `count` lanes. Returns a bit for each triangle that faces the shape and may be within the margin.
std::uint32_t measure_triangles(const RoundQuery& query, int count, RoundTriangles& triangles);

}  // namespace sinew
