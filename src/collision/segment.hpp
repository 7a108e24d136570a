// Closest points on line segments. A place on one is given as the signed distance from its centre.
#pragma once

#include "sinew/math/vector.hpp"

namespace sinew {

struct Segment {
  Vec3 center;
  Vec3 direction = y_axis;  ///< Of unit length.
  float half_length = 0;
};

inline Segment segment_between(Vec3 start, Vec3 end) {
  return {lerp(start, end, 0.5F), normalize(end - start, y_axis), 0.5F * distance(start, end)};
}

inline Vec3 point_at(const Segment& segment, float along) { return segment.center + segment.direction * along; }

inline float closest_place(const Segment& segment, Vec3 point) {
  return clamp(dot(point - segment.center, segment.direction), -segment.half_length, segment.half_length);
}

inline Vec3 closest_point(const Segment& segment, Vec3 point) {
  return point_at(segment, closest_place(segment, point));
}

/// The point of the centred box with these half extents that is closest to `point`.
inline Vec3 clamp_to_box(Vec3 point, Vec3 half_extents) { return min(max(point, -half_extents), half_extents); }

struct SegmentPlaces {
  float on_a = 0;
  float on_b = 0;
};

SegmentPlaces closest_places(const Segment& a, const Segment& b);

/// A place on `segment` that is closest to the solid, centred box with these half extents, or inside it.
float closest_place_to_box(const Segment& segment, Vec3 half_extents);

}  // namespace sinew
