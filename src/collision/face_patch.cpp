#include "collision/face_patch.hpp"

#include <bit>
#include <limits>

namespace sinew {
namespace {

/// The previous slots are kept while they cover this share of the area of a fresh choice.
constexpr float min_kept_area_share = 0.9F;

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

SlotList choose_slots(const FacePatch& patch, SlotList previous, float tolerance) {
  std::uint32_t had = 0;
  for (int place = 0; place < 4; ++place) had |= slot_bit_at(previous, place);
  if (had == patch.slots) return previous;

  const std::uint32_t chosen = std::popcount(patch.slots) <= 4 ? patch.slots : steady_four(patch, had, tolerance);
  return chosen == had ? previous : assign_places(patch, chosen, previous);
}

}  // namespace sinew
