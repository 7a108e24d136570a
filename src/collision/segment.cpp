#include "collision/segment.hpp"

#include <initializer_list>

namespace sinew {

// Lumelsky, "On fast computation of distance between line segments", 1985. Cross products stand in for his
// differences of dot products, which cancel when the segments are nearly parallel.
SegmentPlaces closest_places(const Segment& a, const Segment& b) {
  const Vec3 across = cross(a.direction, b.direction);
  const float sine_squared = length_squared(across);
  const float on_line = sine_squared > 1e-14F ? dot(cross(b.center - a.center, b.direction), across) / sine_squared : 0;
  const float on_b = closest_place(b, point_at(a, clamp(on_line, -a.half_length, a.half_length)));
  return {closest_place(a, point_at(b, on_b)), on_b};
}

// The squared distance is convex along the segment, and its slope is linear between the places where the segment
// crosses the planes of the faces. Those places narrow the bracket around the slope's zero to one linear piece.
float closest_place_to_box(const Segment& segment, Vec3 half_extents) {
  struct Sample {
    float along;
    float slope;
  };
  const auto sample_at = [&](float along) {
    const Vec3 point = point_at(segment, along);
    return Sample{along, dot(point - clamp_to_box(point, half_extents), segment.direction)};
  };

  Sample falling = sample_at(-segment.half_length);
  if (falling.slope >= 0) return falling.along;
  Sample rising = sample_at(segment.half_length);
  if (rising.slope <= 0) return rising.along;

  for (int axis = 0; axis < 3; ++axis) {
    if (segment.direction[axis] == 0) continue;
    for (const float face : {-half_extents[axis], half_extents[axis]}) {
      const float along = (face - segment.center[axis]) / segment.direction[axis];
      if (along <= falling.along || along >= rising.along) continue;
      const Sample sample = sample_at(along);
      (sample.slope < 0 ? falling : rising) = sample;
    }
  }
  return lerp(falling.along, rising.along, falling.slope / (falling.slope - rising.slope));
}

}  // namespace sinew
