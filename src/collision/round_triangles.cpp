#include "collision/round_triangles.hpp"

#include "collision/overlap_polygon.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "round_triangles.cpp"
#include <hwy/foreach_target.h>

#include "math/wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

struct Nearest {
  WideFloat distance_squared, part;
};

/// Between the core, which lies along Y, and an edge (Lumelsky, as in closest_places()).
HWY_INLINE Nearest nearest_on_edge(const WideVec3& start, const WideVec3& along, WideFloat half_length, int edge) {
  const WideFloat zero = splat(0), one = splat(1), least = splat(1e-30F);
  const auto on_core = [&](WideFloat share)
                           HWY_ATTR { return clamp(start.y + along.y * share, negate(half_length), half_length); };
  const WideFloat across = negate(start.x * along.x + start.z * along.z);
  const WideFloat flat_squared = along.x * along.x + along.z * along.z;
  const WideFloat first = on_core(clamp(across / max(flat_squared, least), zero, one));
  const WideFloat share = clamp((across + (first - start.y) * along.y) / max(dot(along, along), least), zero, one);
  const WideVec3 apart = start + along * share - WideVec3{zero, on_core(share), zero};
  const auto part = [](int number) HWY_ATTR { return splat(static_cast<float>(number)); };
  return {dot(apart, apart),
          select(share == zero, part(nearest_corner + edge),
                 select(share == one, part(nearest_corner + (edge + 1) % 3), part(nearest_edge + edge)))};
}

HWY_INLINE WideMask measure_lanes(const RoundQuery& query, int lane, RoundTriangles& triangles) {
  const Mat3& turn = query.to_shape;
  const WideMat3 to_shape{{splat(turn.columns[0]), splat(turn.columns[1]), splat(turn.columns[2])}};
  WideVec3 corners[3];
  for (int i = 0; i < 3; ++i) corners[i] = to_shape * (load(triangles.corners[i], lane) - splat(query.position));

  const WideFloat zero = splat(0), half_length = splat(query.shape.half_extents.y);
  const WideVec3 normal = normalize(cross(corners[1] - corners[0], corners[2] - corners[0]));
  const WideFloat middle_height = negate(dot(corners[0], normal));
  const WideFloat lowest = select(normal.y > zero, negate(half_length), half_length);
  const WideFloat height = middle_height + lowest * normal.y;

  WideVec3 outwards[3];
  WideFloat offsets[3], beyond = splat(-1);
  Nearest nearest{splat(1e30F), zero};
  for (int edge = 0; edge < 3; ++edge) {
    const WideVec3 along = corners[(edge + 1) % 3] - corners[edge];
    outwards[edge] = normalize(cross(along, normal));
    offsets[edge] = dot(corners[edge], outwards[edge]);
    beyond = max(beyond, lowest * outwards[edge].y - offsets[edge]);
    const Nearest found = nearest_on_edge(corners[edge], along, half_length, edge);
    nearest.part = select(found.distance_squared < nearest.distance_squared, found.part, nearest.part);
    nearest.distance_squared = min(found.distance_squared, nearest.distance_squared);
  }

  const WideMask is_over_face = beyond <= zero;
  const WideFloat slack = select(is_over_face, splat(query.face_slack), load(triangles.seam_slack + lane));
  WideFloat ends[2] = {negate(half_length), half_length}, sharpest = zero;
  for (int edge = 0; edge < 3; ++edge) {
    const WideFloat slope = outwards[edge].y, reach = (offsets[edge] + slack) / max(abs(slope), splat(1e-20F));
    ends[0] = select(slope < zero, max(negate(reach), ends[0]), ends[0]);
    ends[1] = select(slope < zero, ends[1], min(reach, ends[1]));
    sharpest = min(sharpest, dot(outwards[edge], outwards[(edge + 1) % 3]));
  }

  const WideFloat distance = select(is_over_face, height, sqrt(nearest.distance_squared));
  const WideMask is_unknown = hn::Or(height <= zero, sharpest < splat(max_blunt_cosine));
  const WideFloat part =
      select(is_unknown, splat(nearest_unknown), select(is_over_face, splat(nearest_face), nearest.part));
  store(normal, triangles.normal, lane);
  store(distance, triangles.distance + lane);
  hn::Store(hn::ConvertTo(IntTag(), part), IntTag(), triangles.nearest + lane);
  for (int i = 0; i < 2; ++i) {
    store(ends[i], triangles.ends[i] + lane);
    store(middle_height + ends[i] * normal.y, triangles.heights[i] + lane);
  }

  // A core that passes through the plane may pass through the triangle, far from its edges.
  const WideMask is_near = hn::Or(distance <= splat(query.shape.radius + query.margin), height <= zero);
  return hn::And(is_near, hn::And(middle_height >= zero, dot(normal, normal) > zero));
}

}  // namespace

std::uint32_t measure_triangles(const RoundQuery& query, int count, RoundTriangles& triangles) {
  std::uint32_t near = 0;
  for (int lane = 0; lane < count; lane += lane_count) near |= bits_of(measure_lanes(query, lane, triangles)) << lane;
  return near & ((1U << count) - 1);
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(measure_triangles);

std::uint32_t measure_triangles(const RoundQuery& query, int count, RoundTriangles& triangles) {
  return HWY_DYNAMIC_DISPATCH(measure_triangles)(query, count, triangles);
}

}  // namespace sinew
#endif
