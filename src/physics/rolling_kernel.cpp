// Rolling friction: a torque against the two bodies' relative spin, of at most a length times the normal force. It is a
// kernel of its own so that worlds without it pay nothing.
#include "physics/constraint_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rolling_kernel.cpp"
#include <hwy/foreach_target.h>

#include "physics/body_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

/// One mass for all directions, the lightest by Gershgorin's bound, so that the torque ends up exactly against the
/// spin.
HWY_INLINE WideFloat rolling_mass(const WideBody& a, const WideBody& b) {
  WideFloat response = splat(0);
  for (int axis = 0; axis < 3; ++axis) {
    const WideVec3 column = a.inverse_inertia.columns[axis] + b.inverse_inertia.columns[axis];
    response = max(response, abs(column.x) + abs(column.y) + abs(column.z));
  }
  return reciprocal_or_zero(response);
}

HWY_INLINE void resist_lanes(Pass pass, ContactBlock& block, int lane, WideMask rolls, const BodyAccess& access,
                             const Substep& substep) {
  const std::int32_t *bodies_a = block.head.body_a + lane, *bodies_b = block.head.body_b + lane;
  WideBody a = access.read(bodies_a), b = access.read(bodies_b);
  const WideVec3 stored = load(block.rolling_impulse, lane);
  const bool is_warm_start = pass == Pass::warm_start;

  WideFloat support = splat(0);
  for (const FloatLanes& impulse : block.impulse) support = support + load(impulse + lane);
  const WideVec3 wanted = is_warm_start ? stored * splat(substep.carry_scale)
                                        : stored - (b.velocity.angular - a.velocity.angular) * rolling_mass(a, b);
  const WideVec3 impulse = wanted * factor_to_fit(length(wanted), support * load(block.rolling_friction + lane));
  store(select(rolls, impulse, stored), block.rolling_impulse, lane);

  // Other lanes must keep their bits, since a narrower vector would skip them.
  const WideVec3 change = is_warm_start ? impulse : impulse - stored;
  a.velocity.angular = select(rolls, a.velocity.angular - a.inverse_inertia * change, a.velocity.angular);
  b.velocity.angular = select(rolls, b.velocity.angular + b.inverse_inertia * change, b.velocity.angular);
  access.write(a, bodies_a);
  access.write(b, bodies_b);
}

}  // namespace

HWY_FLATTEN void resist_rolling(Pass pass, BlockSpan<ContactBlock> blocks, BodyRows& rows, const Substep& substep,
                                int member) {
  const BodyAccess access(rows, member);
  for (ContactBlock& block : blocks) {
    for (int lane = 0; lane < block_width && block.head.body_a[lane] != nobody; lane += lane_count) {
      const WideMask rolls = load(block.rolling_friction + lane) > splat(0);
      if (is_any(rolls)) resist_lanes(pass, block, lane, rolls, access, substep);
    }
  }
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(resist_rolling);

void resist_rolling(Pass pass, BlockSpan<ContactBlock> blocks, BodyRows& rows, const Substep& substep, int member) {
  HWY_DYNAMIC_DISPATCH(resist_rolling)(pass, blocks, rows, substep, member);
}

}  // namespace sinew
#endif
