#include "physics/recycling.hpp"

#include "physics/limits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "recycling.cpp"
#include <hwy/foreach_target.h>

#include "physics/body_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

/// A bound on how fast, or how far, two surfaces move against each other.
HWY_INLINE WideFloat surface_motion(const WideVec3& linear, const WideVec3& angular_a, const WideVec3& angular_b,
                                    const PairWatch& watch, int lane) {
  return length(linear) + length(angular_a) * load(watch.reach_a + lane) +
         length(angular_b) * load(watch.reach_b + lane);
}

/// Its length is how far the turn moves a point at unit distance, at most.
HWY_INLINE WideVec3 turn_since(const WideQuat& then, const PoseRow* poses, const std::int32_t* bodies) {
  return xyz(gather(poses, bodies, &PoseRow::rotation) * inverse(then)) * splat(2);
}

}  // namespace

StaleLanes find_stale_lanes(const BlockHead& head, const PairWatch& watch, const BodyRows& rows, float dt) {
  const PoseRow* poses = rows.poses.origin();
  StaleLanes stale{};
  for (int lane = 0; lane < block_width && head.body_a[lane] != nobody; lane += lane_count) {
    const std::int32_t *bodies_a = head.body_a + lane, *bodies_b = head.body_b + lane;
    const WideMotion a = gather(rows.velocities.origin(), bodies_a), b = gather(rows.velocities.origin(), bodies_b);
    const WideFloat travel =
        min(surface_motion(b.linear - a.linear, a.angular, b.angular, watch, lane) * splat(dt), splat(max_travel));
    hn::StoreU(travel, FloatTag(), stale.travel + lane);

    const WideVec3 offset =
        xyz(gather(poses, bodies_b, &PoseRow::center)) - xyz(gather(poses, bodies_a, &PoseRow::center));
    const WideFloat moved =
        surface_motion(offset - load(watch.offset, lane), turn_since(load(watch.rotation_a, lane), poses, bodies_a),
                       turn_since(load(watch.rotation_b, lane), poses, bodies_b), watch, lane);
    const WideFloat unforeseen = max(travel - load(watch.travel + lane), splat(0));
    const WideMask is_used = hn::RebindMask(FloatTag(), hn::Load(IntTag(), bodies_a) > hn::Set(IntTag(), nobody));
    const WideMask is_stale = hn::AndNot(moved + unforeseen < load(watch.tolerance + lane), is_used);

    stale.mask |= bits_of(is_stale) << lane;
  }
  return stale;
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(find_stale_lanes);

StaleLanes find_stale_lanes(const BlockHead& head, const PairWatch& watch, const BodyRows& rows, float dt) {
  return HWY_DYNAMIC_DISPATCH(find_stale_lanes)(head, watch, rows, dt);
}

}  // namespace sinew
#endif
