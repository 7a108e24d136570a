#include "collision/face_patch.hpp"

#include <bit>
#include <limits>

namespace sinew {
namespace {

// The corners of a square in order, and the edges that lead from each to the next.
constexpr float corner_x[4] = {1, -1, -1, 1};
constexpr float corner_y[4] = {1, 1, -1, -1};
constexpr float edge_x[4] = {-2, 0, 2, 0};
constexpr float edge_y[4] = {0, -2, 0, 2};
constexpr std::uint32_t slot_bit[4] = {1, 2, 4, 8};

/// A corner that rounding puts just outside the incident face might not be found by clipping the edges either.
constexpr float corner_reach = 1.00001F;

/// The previous slots are kept while they cover this share of the area of a fresh choice.
constexpr float min_kept_area_share = 0.9F;

struct Interval {
  float enter;
  float leave;
};

/// The fractions of `step` for which `start` is within `half` of zero.
Interval slab_interval(float start, float step, float half) {
  const float per_step = 1 / (step + ::copysignf(1e-24F, step));
  const float low = (-half - start) * per_step;
  const float high = (half - start) * per_step;
  return {min(low, high), max(low, high)};
}

std::uint32_t all_ones_if(bool condition) { return 0U - static_cast<std::uint32_t>(condition); }

Vec2 position(const FacePatch& patch, int slot) { return {patch.x[slot], patch.y[slot]}; }

/// The first of `slots` with the highest score, or the first of all if no score is positive. Parallel sides make
/// exact ties common, so a lead as small as rounding does not count.
template <class Score>
int best_slot(std::uint32_t slots, Score score) {
  int best = std::countr_zero(slots);
  float to_beat = 0;
  for (; slots != 0; slots &= slots - 1) {
    const int slot = std::countr_zero(slots);
    const float slot_score = score(slot);
    best = slot_score > to_beat ? slot : best;
    to_beat = max(slot_score * 1.001F, to_beat);
  }
  return best;
}

float lowest_height(const FacePatch& patch, std::uint32_t slots) {
  float lowest = std::numeric_limits<float>::infinity();
  for (; slots != 0; slots &= slots - 1) lowest = min(lowest, patch.z[std::countr_zero(slots)]);
  return lowest;
}

/// Twice the area of four slots: the cross product of their diagonals, which is the largest of the three pairings.
float doubled_area(const FacePatch& patch, std::uint32_t slots) {
  Vec2 p[4];
  for (Vec2& point : p) {
    point = position(patch, std::countr_zero(slots));
    slots &= slots - 1;
  }
  return max(abs(cross(p[1] - p[0], p[3] - p[2])),
             max(abs(cross(p[2] - p[0], p[3] - p[1])), abs(cross(p[3] - p[0], p[2] - p[1]))));
}

/// Gregorius, "Robust contact creation for physics simulations", GDC 2015: a deep point, the point farthest from it,
/// and the two that add most area. Of the points that are about as deep, the first is the outermost, since on a flat
/// patch the deepest is chosen by noise and may be halfway along a side.
std::uint32_t widest_four(const FacePatch& patch, float deep_enough) {
  std::uint32_t rest = patch.slots;
  const auto take = [&](auto score) {
    const int slot = best_slot(rest, score);
    rest &= ~(1U << slot);
    return position(patch, slot);
  };

  Vec2 middle;
  for (std::uint32_t slots = rest; slots != 0; slots &= slots - 1) middle += position(patch, std::countr_zero(slots));
  middle = middle / static_cast<float>(std::popcount(rest));

  const Vec2 a = take(
      [&](int slot) { return patch.z[slot] <= deep_enough ? length_squared(position(patch, slot) - middle) : -1.0F; });
  const Vec2 b = take([&](int slot) { return length_squared(position(patch, slot) - a); });
  const Vec2 c = take([&](int slot) { return abs(cross(b - a, position(patch, slot) - a)); });
  const float winding = cross(b - a, c - a) < 0 ? -1.0F : 1.0F;
  take([&](int slot) {
    const Vec2 p = position(patch, slot);
    return max(winding * cross(p - a, b - a), max(winding * cross(p - b, c - b), winding * cross(p - c, a - c)));
  });
  return patch.slots & ~rest;
}

/// The widest four, or the `previous` ones for as long as those are nearly as good.
std::uint32_t steady_four(const FacePatch& patch, std::uint32_t previous, float tolerance) {
  const float lowest = lowest_height(patch, patch.slots);
  const std::uint32_t fresh = widest_four(patch, lowest + 0.5F * tolerance);
  const bool keep = std::popcount(previous) == 4 && (previous & patch.slots) == previous &&
                    lowest_height(patch, previous) <= lowest + tolerance &&
                    doubled_area(patch, previous) >= min_kept_area_share * doubled_area(patch, fresh);
  return keep ? previous : fresh;
}

/// Zero if the place is empty.
std::uint32_t slot_bit_at(SlotList list, int place) { return 1U << (slot_at(list, place) + 1) >> 1; }

SlotList assign_places(const FacePatch& patch, std::uint32_t chosen, SlotList previous) {
  SlotList list = 0;
  const auto assign = [&](int place, int slot) {
    list |= (slot + 1) << 4 * place;
    chosen &= ~(1U << slot);
  };
  for (int place = 0; place < 4; ++place) {
    if ((slot_bit_at(previous, place) & chosen) != 0) assign(place, slot_at(previous, place));
  }

  // The closest match goes first. A place that was empty is the worst of matches.
  const auto nearness = [&](int place, int slot) {
    const int gone = slot_at(previous, place);
    return gone < 0 ? 0 : 1 / (length_squared(position(patch, slot) - position(patch, gone)) + 1e-20F);
  };
  while (chosen != 0) {
    int best_place = -1;
    int best_match = 0;
    for (int place = 0; place < 4; ++place) {
      if (slot_at(list, place) >= 0) continue;
      const int slot = best_slot(chosen, [&](int candidate) { return nearness(place, candidate); });
      if (best_place >= 0 && nearness(place, slot) <= nearness(best_place, best_match)) continue;
      best_place = place;
      best_match = slot;
    }
    assign(best_place, best_match);
  }
  return list;
}

}  // namespace

// Each incident edge is clipped by itself (Liang and Barsky, 1984) and each reference corner tested by itself. Unlike
// clipping a polygon by one side after another, that needs no branch, and compilers run the four in one vector.
FacePatch clip_face(const IncidentFace& incident, Vec2 half, float max_height) {
  const Vec3 center = incident.center;
  const Vec3 u = incident.half_sides[0];
  const Vec3 v = incident.half_sides[1];
  const float per_area = 1 / (u.x * v.y - u.y * v.x);

  FacePatch patch;
  const auto set_slot = [&patch, max_height](int first, int i, Vec3 point, std::uint32_t exists) {
    patch.x[first + i] = point.x;
    patch.y[first + i] = point.y;
    patch.z[first + i] = point.z;
    return exists & all_ones_if(point.z <= max_height) & (slot_bit[i] << first);
  };

  std::uint32_t slots = 0;
#pragma GCC unroll 1  // Unrolled first, it would not be vectorised.
  for (int i = 0; i < 4; ++i) {
    const Vec3 start = center + (u * corner_x[i] + v * corner_y[i]);
    const Vec3 step = u * edge_x[i] + v * edge_y[i];
    const Interval in_x = slab_interval(start.x, step.x, half.x);
    const Interval in_y = slab_interval(start.y, step.y, half.y);
    const float enter = max(max(in_x.enter, in_y.enter), 0.0F);
    const float leave = min(min(in_x.leave, in_y.leave), 1.0F);
    const std::uint32_t crosses = all_ones_if(enter <= leave);
    // Worked out just as the next edge works out its start, so that a corner on the border is lost by neither.
    const Vec3 end = center + (u * (corner_x[i] + edge_x[i]) + v * (corner_y[i] + edge_y[i]));
    const std::uint32_t ends_outside = all_ones_if(abs(end.x) > half.x) | all_ones_if(abs(end.y) > half.y);
    slots |= set_slot(0, i, start + step * enter, crosses);
    slots |= set_slot(FacePatch::first_exit, i, start + step * leave, crosses & ends_outside);

    const Vec2 corner{half.x * corner_x[i], half.y * corner_y[i]};
    const Vec2 from_center = corner - Vec2{center.x, center.y};
    const float along_u = cross(from_center, Vec2{v.x, v.y}) * per_area;
    const float along_v = cross(Vec2{u.x, u.y}, from_center) * per_area;
    slots |= set_slot(FacePatch::first_corner, i, {corner.x, corner.y, center.z + (u.z * along_u + v.z * along_v)},
                      all_ones_if(max(abs(along_u), abs(along_v)) <= corner_reach));
  }
  patch.slots = slots;
  return patch;
}

SlotList choose_slots(const FacePatch& patch, SlotList previous, float tolerance) {
  std::uint32_t had = 0;
  for (int place = 0; place < 4; ++place) had |= slot_bit_at(previous, place);
  if (had == patch.slots) return previous;

  const std::uint32_t chosen = std::popcount(patch.slots) <= 4 ? patch.slots : steady_four(patch, had, tolerance);
  return chosen == had ? previous : assign_places(patch, chosen, previous);
}

}  // namespace sinew
