// Between Vec3s that follow each other in memory and one in each lane.
#if defined(SINEW_ANIM_TRIPLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_ANIM_TRIPLES_INL
#undef SINEW_ANIM_TRIPLES_INL
#else
#define SINEW_ANIM_TRIPLES_INL
#endif

#include "math/wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2

// Three does not divide the lane count, so in the three vectors that hold the triples, each lane has one x, one y and
// one z. Blends sort those into a vector each, and one permutation then puts its lanes in order. That takes fewer
// shuffles than Highway's interleaving.

/// Lane i is from `first`, `second` or `third` as i % 3 is 0, 1 or 2.
HWY_INLINE WideFloat take_in_turn(WideFloat first, WideFloat second, WideFloat third) {
#if HWY_TARGET == HWY_AVX3
  return {_mm512_mask_blend_ps(0x4924, _mm512_mask_blend_ps(0x2492, first.raw, second.raw), third.raw)};
#else
  return {_mm256_blend_ps(_mm256_blend_ps(first.raw, second.raw, 0x92), third.raw, 0x24)};
#endif
}

struct TripleOrders {
  alignas(64) std::int32_t to_lanes[3][lane_count];
  alignas(64) std::int32_t to_memory[3][lane_count];
};

inline constexpr TripleOrders triple_orders = [] {
  TripleOrders orders{};
  for (int at = 0; at < 3 * lane_count; ++at) {
    orders.to_lanes[at % 3][at / 3] = at % lane_count;
    orders.to_memory[at % 3][at % lane_count] = at / 3;
  }
  return orders;
}();

HWY_INLINE WideFloat permute(WideFloat value, const std::int32_t* order) {
  return hn::TableLookupLanes(value, hn::SetTableIndices(FloatTag(), order));
}

HWY_INLINE WideVec3 load_triples(const Vec3* values) {
  const auto component = [values](int axis) HWY_ATTR {
    // Which vector has this axis in the lanes of that turn. lane_count is its own inverse, modulo 3.
    const auto part = [&](int turn) HWY_ATTR {
      return hn::LoadU(FloatTag(), &values->x + (axis + 3 - turn) * lane_count % 3 * lane_count);
    };
    return permute(take_in_turn(part(0), part(1), part(2)), triple_orders.to_lanes[axis]);
  };
  return {component(0), component(1), component(2)};
}

HWY_INLINE void store_triples(const WideVec3& v, Vec3* values) {
  const auto& orders = triple_orders.to_memory;
  const WideFloat axes[3] = {permute(v.x, orders[0]), permute(v.y, orders[1]), permute(v.z, orders[2])};
  const auto store_from = [&](int first) HWY_ATTR {
    const WideFloat part = take_in_turn(axes[first % 3], axes[(first + 1) % 3], axes[(first + 2) % 3]);
    hn::StoreU(part, FloatTag(), &values->x + first);
  };
  store_from(0);
  store_from(lane_count);
  store_from(2 * lane_count);
}

#else

HWY_INLINE WideVec3 load_triples(const Vec3* values) {
  WideVec3 v;
  hn::LoadInterleaved3(FloatTag(), &values->x, v.x, v.y, v.z);
  return v;
}

HWY_INLINE void store_triples(const WideVec3& v, Vec3* values) {
  hn::StoreInterleaved3(v.x, v.y, v.z, FloatTag(), &values->x);
}

#endif

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
