// Tests of one box, point or ray against the eight lanes of a TriangleNode or a TrianglePacket.
//
// Include this after <hwy/foreach_target.h>. No NaN reaches Min or Max here, and their results are only compared, so
// the sign of a zero does not matter.
#if defined(SINEW_GEOMETRY_TRIANGLE_PROBES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_GEOMETRY_TRIANGLE_PROBES_INL
#undef SINEW_GEOMETRY_TRIANGLE_PROBES_INL
#else
#define SINEW_GEOMETRY_TRIANGLE_PROBES_INL
#endif

#include <hwy/highway.h>

#include "geometry/triangle_tree.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using LaneTag = hn::CappedTag<float, triangle_tree_width>;
using Lanes = hn::Vec<LaneTag>;
using LaneMask = hn::Mask<LaneTag>;
using LaneFaces = float[2][3][triangle_tree_width];

inline constexpr int lanes_at_once = static_cast<int>(hn::MaxLanes(LaneTag()));

struct alignas(32) LaneKeys {
  float values[triangle_tree_width];
};

struct alignas(32) LaneBoxes {
  LaneFaces faces;
};

HWY_INLINE Lanes all_lanes(float value) { return hn::Set(LaneTag(), value); }
HWY_INLINE Lanes load_lanes(const float* row, int first) { return hn::Load(LaneTag(), row + first); }

HWY_INLINE unsigned to_bits(LaneMask mask, int first) {
  std::uint8_t bits[8];
  hn::StoreMaskBits(LaneTag(), mask, bits);
  return unsigned{bits[0]} << first;
}

/// One bit for each of the `count` boxes that `probe` reaches within `limit`. The keys say how soon.
template <class Probe>
HWY_INLINE unsigned reached(const Probe& probe, const LaneFaces& faces, int count, float limit, LaneKeys& keys) {
  unsigned bits = 0;
  for (int first = 0; first < triangle_tree_width; first += lanes_at_once) {
    Lanes key;
    bits |= to_bits(probe.test(faces, first, all_lanes(limit), key), first);
    hn::Store(key, LaneTag(), keys.values + first);
  }
  return bits & ((1U << count) - 1);
}

HWY_INLINE void bound_triangles(const TrianglePacket& packet, LaneBoxes& boxes) {
  for (int first = 0; first < triangle_tree_width; first += lanes_at_once) {
    for (int axis = 0; axis < 3; ++axis) {
      const Lanes a = load_lanes(packet.corners[0][axis], first);
      const Lanes b = load_lanes(packet.corners[1][axis], first);
      const Lanes c = load_lanes(packet.corners[2][axis], first);
      hn::Store(hn::Min(hn::Min(a, b), c), LaneTag(), boxes.faces[0][axis] + first);
      hn::Store(hn::Max(hn::Max(a, b), c), LaneTag(), boxes.faces[1][axis] + first);
    }
  }
}

/// How far the scaled boxes lie beyond the span from `lower` to `upper` on one axis. Not positive where they overlap.
HWY_INLINE Lanes gap_along(const LaneFaces& faces, int first, int axis, float scale, float lower, float upper) {
  return hn::Max(load_lanes(faces[0][axis], first) * all_lanes(scale) - all_lanes(upper),
                 all_lanes(lower) - load_lanes(faces[1][axis], first) * all_lanes(scale));
}

/// Its key is zero for every box that it overlaps.
struct BoxProbe {
  Aabb box;
  Vec3 scale;

  HWY_INLINE LaneMask test(const LaneFaces& faces, int first, Lanes limit, Lanes& key) const {
    key = all_lanes(0);
    for (int axis = 0; axis < 3; ++axis) {
      key = hn::Max(key, gap_along(faces, first, axis, scale[axis], box.lower[axis], box.upper[axis]));
    }
    return hn::Le(key, limit);
  }
};

/// Its key is the distance.
struct PointProbe {
  Vec3 point;
  Vec3 scale;

  HWY_INLINE LaneMask test(const LaneFaces& faces, int first, Lanes limit, Lanes& key) const {
    Lanes sum = all_lanes(0);
    for (int axis = 0; axis < 3; ++axis) {
      const Lanes gap = hn::Max(all_lanes(0), gap_along(faces, first, axis, scale[axis], point[axis], point[axis]));
      sum = sum + gap * gap;
    }
    key = hn::Sqrt(sum);
    return hn::Le(key, limit);
  }
};

/// A moving box, in unscaled space. Its key is the fraction at which it arrives, made a little early so that rounding
/// loses no box (Ize, "Robust BVH Ray Traversal", 2013).
class SweepProbe {
 public:
  HWY_INLINE SweepProbe(const Aabb& box, Vec3 displacement) {
    for (int axis = 0; axis < 3; ++axis) {
      const bool is_still = sinew::abs(displacement[axis]) < 1e-30F;
      const bool is_backward = !is_still && displacement[axis] < 0;
      const float rate = is_still ? 1e30F : 1 / displacement[axis];
      near_face_[axis] = is_backward ? 1 : 0;
      front_[axis] = is_backward ? box.lower[axis] : box.upper[axis];
      back_[axis] = is_backward ? box.upper[axis] : box.lower[axis];
      // A box that slides along a face never leaves it.
      if (is_still) back_[axis] -= 0x1p-22F * sinew::abs(back_[axis]) + 1e-20F;
      entry_rate_[axis] = rate * (1 - 0x1p-20F);
      exit_rate_[axis] = rate;
    }
  }

  HWY_INLINE LaneMask test(const LaneFaces& faces, int first, Lanes limit, Lanes& key) const {
    key =
        hn::Max(hn::Max(entry(faces, first, 0), entry(faces, first, 1)), hn::Max(entry(faces, first, 2), all_lanes(0)));
    return hn::Le(
        key, hn::Min(hn::Min(exit(faces, first, 0), exit(faces, first, 1)), hn::Min(exit(faces, first, 2), limit)));
  }

 private:
  HWY_INLINE Lanes entry(const LaneFaces& faces, int first, int axis) const {
    return (load_lanes(faces[near_face_[axis]][axis], first) - all_lanes(front_[axis])) * all_lanes(entry_rate_[axis]);
  }
  HWY_INLINE Lanes exit(const LaneFaces& faces, int first, int axis) const {
    return (load_lanes(faces[1 - near_face_[axis]][axis], first) - all_lanes(back_[axis])) *
           all_lanes(exit_rate_[axis]);
  }

  int near_face_[3] = {};
  float front_[3] = {};
  float back_[3] = {};
  float entry_rate_[3] = {};
  float exit_rate_[3] = {};
};

/// Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013. Space is sheared to put the ray on an axis.
/// Neighbours then compute the same number for the edge that they share, with opposite signs.
class ShearedRay {
 public:
  HWY_INLINE ShearedRay(Vec3 origin, Vec3 displacement) {
    const float start[3] = {origin.x, origin.y, origin.z};
    const float step[3] = {displacement.x, displacement.y, displacement.z};
    const Vec3 size = sinew::abs(displacement);
    const int z = size.z > sinew::max(size.x, size.y) ? 2 : static_cast<int>(size.y > size.x);
    const int turn = step[z] < 0 ? 1 : 2;  // So that a front face winds the same way whichever way the ray runs.
    axes_[0] = (z + turn) % 3;
    axes_[1] = (z + 3 - turn) % 3;
    axes_[2] = z;
    for (int i = 0; i < 3; ++i) origin_[i] = start[axes_[i]];
    rate_ = 1 / step[z];
    shear_[0] = step[axes_[0]] / step[z];
    shear_[1] = step[axes_[1]] / step[z];
  }

  /// One bit for each triangle whose front is hit within `limit`. A ray of no length makes NaN, and hits none.
  HWY_INLINE unsigned hits(const TrianglePacket& packet, float limit, LaneKeys& fractions) const {
    const Lanes zero = all_lanes(0);
    unsigned bits = 0;
    for (int first = 0; first < triangle_tree_width; first += lanes_at_once) {
      const Corner a = sheared(packet, 0, first), b = sheared(packet, 1, first), c = sheared(packet, 2, first);
      const Lanes u = b.x * c.y - b.y * c.x, v = c.x * a.y - c.y * a.x, w = a.x * b.y - a.y * b.x;
      const Lanes fraction = (u * a.z + v * b.z + w * c.z) * all_lanes(rate_) / (u + v + w);
      const LaneMask inside = hn::And(hn::And(hn::Ge(u, zero), hn::Ge(v, zero)), hn::Ge(w, zero));
      bits |= to_bits(hn::And(inside, hn::And(hn::Ge(fraction, zero), hn::Le(fraction, all_lanes(limit)))), first);
      hn::Store(fraction, LaneTag(), fractions.values + first);
    }
    return bits & ((1U << packet.count) - 1);
  }

 private:
  struct Corner {
    Lanes x, y, z;
  };

  HWY_INLINE Corner sheared(const TrianglePacket& packet, int corner, int first) const {
    const auto& rows = packet.corners[corner];
    const Lanes z = load_lanes(rows[axes_[2]], first) - all_lanes(origin_[2]);
    return {load_lanes(rows[axes_[0]], first) - all_lanes(origin_[0]) - all_lanes(shear_[0]) * z,
            load_lanes(rows[axes_[1]], first) - all_lanes(origin_[1]) - all_lanes(shear_[1]) * z, z};
  }

  int axes_[3] = {};
  float origin_[3] = {};
  float shear_[2] = {};
  float rate_ = 0;
};

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
