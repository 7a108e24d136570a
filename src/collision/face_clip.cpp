// Each incident edge is clipped by itself (Liang and Barsky, 1984) and each reference corner tested by itself. Unlike
// clipping a polygon by one side after another, that needs no branch, and the four of each fit in one vector.
#include "collision/face_patch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "face_clip.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using QuadTag = hn::CappedTag<float, 4>;
using Quad = hn::Vec<QuadTag>;
using QuadMask = hn::Mask<QuadTag>;

struct QuadPoints {
  Quad x, y, z;
};

/// The fractions of a step between which it is inside something.
struct Interval {
  Quad enter, leave;
};

/// The corners of a square in order, and the first again.
constexpr float corner_x[5] = {1, -1, -1, 1, 1};
constexpr float corner_y[5] = {1, 1, -1, -1, 1};

/// A corner that rounding puts just outside the incident face might not be found by clipping the edges either.
constexpr float corner_reach = 1.00001F;

HWY_INLINE Quad all(float value) { return hn::Set(QuadTag(), value); }
HWY_INLINE Quad least(Quad a, Quad b) { return hn::IfThenElse(a < b, a, b); }
HWY_INLINE Quad most(Quad a, Quad b) { return hn::IfThenElse(a > b, a, b); }

HWY_INLINE QuadPoints points_on(const IncidentFace& face, Quad along_u, Quad along_v) {
  const auto& [u, v] = face.half_sides;
  return {all(face.center.x) + (all(u.x) * along_u + all(v.x) * along_v),
          all(face.center.y) + (all(u.y) * along_u + all(v.y) * along_v),
          all(face.center.z) + (all(u.z) * along_u + all(v.z) * along_v)};
}

HWY_INLINE QuadPoints points_between(const QuadPoints& from, const QuadPoints& to, Quad fraction) {
  return {from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction,
          from.z + (to.z - from.z) * fraction};
}

HWY_INLINE Interval interval_within(float half, Quad from, Quad to) {
  const Quad step = to - from;
  const Quad per_step = all(1) / (step + hn::CopySign(all(1e-24F), step));
  const Quad low = (all(-half) - from) * per_step;
  const Quad high = (all(half) - from) * per_step;
  return {least(low, high), most(low, high)};
}

HWY_INLINE std::uint32_t fill_slots(FacePatch& patch, int first, const QuadPoints& points, QuadMask exist,
                                    float max_height) {
  hn::Store(points.x, QuadTag(), patch.x + first);
  hn::Store(points.y, QuadTag(), patch.y + first);
  hn::Store(points.z, QuadTag(), patch.z + first);
  std::uint8_t bits[8];
  hn::StoreMaskBits(QuadTag(), hn::And(exist, points.z <= all(max_height)), bits);
  return std::uint32_t{bits[0]} << first;
}

HWY_INLINE std::uint32_t clip_edges(const IncidentFace& incident, Vec2 half, float max_height, int first,
                                    FacePatch& patch) {
  const auto corners_from = [&](int i) HWY_ATTR {
    return points_on(incident, hn::LoadU(QuadTag(), corner_x + i), hn::LoadU(QuadTag(), corner_y + i));
  };
  const QuadPoints start = corners_from(first);
  const QuadPoints end = corners_from(first + 1);
  const Interval in_x = interval_within(half.x, start.x, end.x);
  const Interval in_y = interval_within(half.y, start.y, end.y);
  const Quad enter = most(most(in_x.enter, in_y.enter), all(0));
  const Quad leave = least(least(in_x.leave, in_y.leave), all(1));
  const QuadMask crosses = enter <= leave;
  // Judged by the very point that the next edge starts from, so that a corner on the border is lost by neither.
  const QuadMask leaves = hn::And(crosses, hn::Or(hn::Abs(end.x) > all(half.x), hn::Abs(end.y) > all(half.y)));
  return fill_slots(patch, first, points_between(start, end, enter), crosses, max_height) |
         fill_slots(patch, FacePatch::first_exit + first, points_between(start, end, leave), leaves, max_height);
}

HWY_INLINE std::uint32_t cover_corners(const IncidentFace& incident, Vec2 half, float max_height, int first,
                                       FacePatch& patch) {
  const auto& [u, v] = incident.half_sides;
  const Quad x = all(half.x) * hn::LoadU(QuadTag(), corner_x + first);
  const Quad y = all(half.y) * hn::LoadU(QuadTag(), corner_y + first);
  const Quad from_center_x = x - all(incident.center.x);
  const Quad from_center_y = y - all(incident.center.y);
  const Quad per_area = all(1 / (u.x * v.y - u.y * v.x));
  const Quad along_u = (from_center_x * all(v.y) - from_center_y * all(v.x)) * per_area;
  const Quad along_v = (from_center_y * all(u.x) - from_center_x * all(u.y)) * per_area;
  const QuadMask covered = hn::And(hn::Abs(along_u) <= all(corner_reach), hn::Abs(along_v) <= all(corner_reach));
  return fill_slots(patch, FacePatch::first_corner + first, {x, y, points_on(incident, along_u, along_v).z}, covered,
                    max_height);
}

void fill_patch(const IncidentFace& incident, Vec2 half, float max_height, FacePatch& patch) {
  const IncidentFace face = incident;  // Writes to the patch cannot be taken to change a copy.
  std::uint32_t slots = 0;
  for (int first = 0; first < 4; first += static_cast<int>(hn::MaxLanes(QuadTag()))) {
    slots |= clip_edges(face, half, max_height, first, patch) | cover_corners(face, half, max_height, first, patch);
  }
  patch.slots = slots;
}

}  // namespace
}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(fill_patch);

FacePatch clip_face(const IncidentFace& incident, Vec2 half, float max_height) {
  FacePatch patch;
  HWY_DYNAMIC_DISPATCH(fill_patch)(incident, half, max_height, patch);
  return patch;
}

}  // namespace sinew
#endif
