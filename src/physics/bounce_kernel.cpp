// Impacts, one pair of bodies at a time, in the substep in which they happen. Each is a reflection of the velocities
// as they stand, so none can gain energy, and a blow passes along a row of bodies as it does in Newton's cradle (Smith
// et al., "Reflections on Simultaneous Impact", 2012).
#include "physics/constraint_kernels.hpp"
#include "physics/limits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bounce_kernel.cpp"
#include <hwy/foreach_target.h>

#include "physics/wide_manifolds-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

/// Enough for a box that lands flat to rise flat.
constexpr int point_sweeps = 16;

class Impacts : WideManifolds {
 public:
  HWY_INLINE Impacts(ContactBlock& block, ManifoldMasses& scratch, int lane, const BodyAccess& access,
                     const MassRow* mass_rows, const Substep& substep)
      : WideManifolds(block, scratch, lane, access), mass_rows_(mass_rows), substep_(substep) {}

  /// Returns whether any pair bounced.
  HWY_INLINE bool bounce() const {
    const WideMotion a = access_.unconstrained(bodies_a()), b = access_.unconstrained(bodies_b());
    const WideVec3 closing = to_local(a, b).press * splat(-1);
    WideMask is_fast = hn::FirstN(FloatTag(), 0);
    for_each_point([&](auto i) HWY_ATTR { is_fast = hn::Or(is_fast, at_point(closing, i) > splat(min_bounce_speed)); });
    if (!is_any(is_fast)) return false;

    const WideVec3 moved = to_local(progress(bodies_a()), progress(bodies_b())).press;
    WideFloat gaps[max_manifold_points];
    WideFloat impact_speed = splat(0);
    for_each_point([&](auto i) HWY_ATTR {
      gaps[i] = get(block_.separation[i]) + at_point(moved, i);
      const WideFloat speed = at_point(closing, i);
      impact_speed = max(impact_speed, hn::IfThenElseZero(gaps[i] < speed * splat(substep_.duration), speed));
    });
    const WideMask bounces = hn::And(impact_speed > splat(min_bounce_speed), get(block_.restitution) > splat(0));
    if (!is_any(bounces)) return false;

    WideMask takes_part[max_manifold_points];
    for_each_point([&](auto i) HWY_ATTR { takes_part[i] = gaps[i] < impact_speed * splat(substep_.duration); });
    reflect(to_local(before_half_fall(a, bodies_a()), before_half_fall(b, bodies_b())), takes_part, bounces);
    return true;
  }

 private:
  /// A velocity is that of the middle of its substep, and the bodies still stand at the start. Reflecting it as it is
  /// would add half a substep of gravity to every bounce.
  HWY_INLINE WideMotion before_half_fall(const WideMotion& velocity, const std::int32_t* bodies) const {
    const WideFloat gravity_share = gather(mass_rows_, bodies, &MassRow::gyroscopic).w;
    return {velocity.linear - splat(substep_.gravity * (substep_.duration / 2)) * gravity_share, velocity.angular};
  }

  /// At rest, and with the inertia that it has now: that of the step's start would misjudge a spinning body's energy.
  HWY_INLINE WideBody turned_body(const std::int32_t* bodies) const {
    WideBody body = access_.read(bodies);
    const WideMat3 turn = to_mat3(access_.turn(bodies)), back = transpose(turn), start = body.inverse_inertia;
    for (int i = 0; i < 3; ++i) {
      body.inverse_inertia.columns[i] = select(body.has_turned, start.columns[i], turn * (start * back.columns[i]));
    }
    body.velocity = {splat(Vec3{}), splat(Vec3{})};
    return body;
  }

  /// The press that would stop the points.
  HWY_INLINE WideVec3 stopping_press(const WideVec3& velocity, const WideMask* takes_part) const {
    Points points;
    for_each_point([&](auto i) HWY_ATTR {
      points.impulse[i] = points.least[i] = splat(0);
      points.gain[i] = hn::IfThenElseZero(takes_part[i], get(masses_.point_mass[i]));
      points.wanted[i] = negate(points.gain[i] * at_point(velocity, i));
    });
    for (int sweep = 0; sweep < point_sweeps; ++sweep) sweep_points(points);
    WideVec3 press = splat(Vec3{});
    for_each_point([&](auto i) HWY_ATTR { add_press(press, i, points.impulse[i]); });
    return press;
  }

  /// The points only choose the direction of the press. Its size comes from Newton's law along that one direction,
  /// which holds the energy however well they converged. Friction follows, and can only take energy away.
  HWY_INLINE void reflect(const Local& velocity, const WideMask* takes_part, WideMask bounces) const {
    WideBody a = turned_body(bodies_a()), b = turned_body(bodies_b());
    const WideMat3 press_to_press = compute_masses(a, b);
    const WideVec3 stop = stopping_press(velocity.press, takes_part);
    const WideVec3 direction = stop * reciprocal_or_zero(stop.x);
    const WideFloat mass = reciprocal_or_zero(dot(direction, press_to_press * direction));
    const WideFloat speed = max(negate(dot(direction, velocity.press)), splat(0));
    const WideVec3 press = direction * ((splat(1) + get(block_.restitution)) * mass * speed);

    set(block_.bounce_impulse, get(block_.bounce_impulse) + hn::IfThenElseZero(bounces, press.x));

    const WideVec3 zero = splat(Vec3{});
    apply({press, solve_friction(sliding(velocity.slip, substep_) + press_to_slip() * press, press.x, zero, zero)}, a,
          b);
    access_.kick(a.velocity, hn::And(bounces, a.inverse_mass > splat(0)), bodies_a());
    access_.kick(b.velocity, hn::And(bounces, b.inverse_mass > splat(0)), bodies_b());
  }

  const MassRow* mass_rows_;
  const Substep& substep_;
};

}  // namespace

HWY_FLATTEN bool bounce_contacts(BlockSpan<ContactBlock> blocks, BodyRows& rows, const Substep& substep, int member) {
  const BodyAccess access(rows, member);
  alignas(ContactBlock) ManifoldMasses scratch;
  bool has_bounced = false;
  for (ContactBlock& block : blocks) {
    for (int lane = 0; lane < block_width && block.head.body_a[lane] != nobody; lane += lane_count) {
      if (!is_any(load(block.restitution + lane) > splat(0))) continue;
      has_bounced |= Impacts(block, scratch, lane, access, rows.masses.origin(), substep).bounce();
    }
  }
  return has_bounced;
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(bounce_contacts);

bool bounce_contacts(BlockSpan<ContactBlock> blocks, BodyRows& rows, const Substep& substep, int member) {
  return HWY_DYNAMIC_DISPATCH(bounce_contacts)(blocks, rows, substep, member);
}

}  // namespace sinew
#endif
