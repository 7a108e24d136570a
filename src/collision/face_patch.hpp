// The patch where one rectangular face, the incident face, lies over another, the reference face.
//
// Coordinates here belong to the reference face: x and y from its centre along its sides, and z above it.
#pragma once

#include <cstdint>

#include "sinew/math/vector.hpp"

namespace sinew {

struct IncidentFace {
  Vec3 center;
  Vec3 half_sides[2];
};

/// Every place where the patch can have a corner keeps a slot of its own:
///
///   0 to 3   where incident edge i starts, or enters the reference face
///   4 to 7   where incident edge i leaves the reference face
///   8 to 11  corner i of the reference face
struct FacePatch {
  static constexpr int first_exit = 4;
  static constexpr int first_corner = 8;
  static constexpr int slot_count = 12;

  alignas(16) float x[slot_count];
  float y[slot_count];
  float z[slot_count];
  std::uint32_t slots;  ///< One bit for each slot in use. One that has just gone out of use is still near its place.
};

/// The corners of the patch that are at most `max_height` above the reference face, which has half sides `half`.
FacePatch clip_face(const IncidentFace& incident, Vec2 half, float max_height);

/// Four places, each empty or holding a slot. Zero is the empty list.
using SlotList = std::uint16_t;

/// Negative if the place is empty.
inline int slot_at(SlotList list, int place) { return (list >> 4 * place & 15) - 1; }

/// Up to four of the patch's slots that cover much of its area and come within `tolerance` of its depth.
///
/// Those of the `previous` frame are preferred, and keep their places. A new slot takes the place of the nearest that
/// has gone, since that is nearly always the same corner, which has crept over a side of one of the faces.
SlotList choose_slots(const FacePatch& patch, SlotList previous, float tolerance);

}  // namespace sinew
