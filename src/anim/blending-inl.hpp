// Writing new values over the rows of a pose block.
#if defined(SINEW_ANIM_BLENDING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_ANIM_BLENDING_INL
#undef SINEW_ANIM_BLENDING_INL
#else
#define SINEW_ANIM_BLENDING_INL
#endif

#include <cstdint>

#include "math/wide-inl.hpp"
#include "sinew/anim/pose.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

using VectorRows = float[3][block_width];
using RotationRows = float[4][block_width];

inline constexpr std::uint16_t all_lanes = 0xFFFF;

HWY_INLINE WideVec3 mix(const WideVec3& from, const WideVec3& to, WideFloat weight) { return lerp(from, to, weight); }

/// Not of unit length.
HWY_INLINE WideQuat weighted_sum(const WideQuat& from, const WideQuat& to, WideFloat weight) {
  const WideFloat shorter_way = hn::And(dot(from, to), hn::SignBit(FloatTag()));
  return from * (splat(1) - weight) + to * hn::Xor(weight, shorter_way);
}

HWY_INLINE WideQuat mix(const WideQuat& from, const WideQuat& to, WideFloat weight) {
  return normalize(weighted_sum(from, to, weight));
}

HWY_INLINE WideMask lanes_of(std::uint16_t bits, int lane) {
  alignas(64) static constexpr std::uint32_t lane_bits[block_width] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                                       256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
  return hn::RebindMask(FloatTag(), hn::TestBit(hn::Set(BitsTag(), bits), hn::Load(BitsTag(), lane_bits + lane)));
}

/// The weight of each lane of a block.
struct LaneWeights {
  alignas(64) float lanes[block_width];

  explicit LaneWeights(float weight) {
    for (int lane = 0; lane < block_width; lane += lane_count) store(splat(weight), lanes + lane);
  }

  LaneWeights(const Blend& blend, int block) : LaneWeights(blend.weight) {
    const int first = block * block_width;
    const int count = HWY_MIN(block_width, static_cast<int>(blend.joint_mask.size()) - first);
    for (int lane = 0; lane < count; ++lane) lanes[lane] *= blend.joint_mask[first + lane];
  }
};

/// Moves the driven lanes towards the new values. Weights of 0 and 1 keep and replace to the bit.
struct Crossfade {
  std::uint16_t driven;
  const LaneWeights& weights;

  template <class Value, class Rows>
  HWY_INLINE void operator()(const Value& value, Rows& rows, int lane) const {
    const WideFloat weight = hn::IfThenElseZero(lanes_of(driven, lane), load(weights.lanes + lane));
    const Value old = load(rows, lane);
    store(select(weight >= splat(1), value, select(weight > splat(0), mix(old, value, weight), old)), rows, lane);
  }
};

template <class Rows, class Write>
HWY_INLINE void write_rows(const Rows& source, Rows& rows, const Write& write) {
  for (int lane = 0; lane < block_width; lane += lane_count) write(load(source, lane), rows, lane);
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
