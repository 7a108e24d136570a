// Sequential impulses on whole manifolds. The two bodies' velocities are reduced to the six axes of the manifold's
// frame, the points and the friction are solved there, and the bodies are pushed once. See ContactBlock for the axes.
#include "physics/constraint_kernels.hpp"
#include "physics/limits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "contact_kernel.cpp"
#include <hwy/foreach_target.h>

#include "physics/body_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

constexpr int point_count = max_manifold_points;

constexpr int bounce_sweeps = 4;

/// The place in ContactBlock::point_coupling of two different points.
constexpr int coupling_index(int i, int j) { return i < j ? j * (j - 1) / 2 + i : i * (i - 1) / 2 + j; }

/// Calls `body` with each point's number as a constant, so that arrays over the points can stay in registers.
template <class Body>
HWY_INLINE void for_each_point(const Body& body) {
  static_assert(point_count == 4);
  body(std::integral_constant<int, 0>());
  body(std::integral_constant<int, 1>());
  body(std::integral_constant<int, 2>());
  body(std::integral_constant<int, 3>());
}

/// A relative motion, or an impulse on B, on the axes of a manifold.
struct Local {
  WideVec3 press, slip;
};

/// The manifolds in one vector's worth of lanes.
class Manifolds {
 public:
  HWY_INLINE Manifolds(ContactBlock& block, int lane, const BodyAccess& access)
      : block_(block),
        lane_(lane),
        access_(access),
        a_(access.read(bodies_a())),
        b_(access.read(bodies_b())),
        normal_(load(block.normal, lane)),
        tangent_(load(block.tangent, lane)),
        bitangent_(cross(normal_, tangent_)) {}

  HWY_INLINE void warm_start(const Substep& substep) {
    compute_masses();
    const WideFloat scale = splat(substep.carry_scale);
    Local carried{splat(Vec3{}), load(block_.slip_impulse, lane_) * scale};
    for_each_point([&](auto i) HWY_ATTR {
      const WideFloat impulse = get(block_.impulse[i]) * scale;
      set(block_.impulse[i], impulse);
      set(block_.total_impulse[i], splat(0));
      add_press(carried.press, i, impulse);
    });
    store(carried.slip, block_.slip_impulse, lane_);
    store(lerp(load(block_.steady_slip_impulse, lane_) * scale, carried.slip, splat(substep.friction_memory)),
          block_.steady_slip_impulse, lane_);
    apply(carried);
  }

  /// `pass` is solve or relax.
  template <Pass pass>
  HWY_INLINE void solve(const Substep& substep) {
    const Local velocity = to_local(a_.velocity, b_.velocity);
    const WideVec3 moved = to_local(progress(bodies_a()), progress(bodies_b())).press;

    Points points;
    for_each_point([&](auto i) HWY_ATTR {
      const WideFloat separation = get(block_.separation[i]) + at_point(moved, i);
      if constexpr (pass == Pass::solve) {
        steer_point(points, i, separation, at_point(velocity.press, i), substep);
      } else {
        relax_point(points, i, separation, at_point(velocity.press, i), substep);
      }
    });
    sweep_points<pass>(points);
    sweep_points<pass>(points);

    WideVec3 press = splat(Vec3{});
    WideFloat support = splat(0);
    for_each_point([&](auto i) HWY_ATTR {
      const WideFloat change = points.impulse[i] - get(block_.impulse[i]);
      const WideFloat kept = pass == Pass::relax ? max(points.impulse[i], splat(0)) : points.impulse[i];
      add_press(press, i, change);
      set(block_.impulse[i], kept);
      set(block_.total_impulse[i], get(block_.total_impulse[i]) + (pass == Pass::relax ? change : kept));
      support = support + kept;
    });
    const float friction_leak = pass == Pass::solve ? substep.friction_leak : 0;
    apply({press, solve_friction(velocity.slip + press_to_slip() * press, support, friction_leak)});
    if (can_bounce(block_, lane_)) note_impacts();
  }

  /// Newton's law of impact, on the speed that each point had when it landed. That alone gains energy when points
  /// land one after another, so Poisson's law caps it: a point gives back at most its share of what it took.
  HWY_INLINE void bounce() {
    const WideVec3 velocity = to_local(a_.velocity, b_.velocity).press;
    const WideFloat zero = splat(0), restitution = get(block_.restitution);
    WideMask any_bounces = zero < zero;
    Points points;
    for_each_point([&](auto i) HWY_ATTR {
      const WideFloat speed = get(block_.impact_speed[i]);
      const WideMask bounces = hn::And(speed > splat(min_bounce_speed), restitution > zero);
      any_bounces = hn::Or(any_bounces, bounces);
      points.gain[i] = hn::IfThenElseZero(bounces, get(block_.point_mass[i]));
      points.wanted[i] = points.gain[i] * (restitution * speed - at_point(velocity, i));
      points.impulse[i] = points.least[i] = zero;
      set(block_.impulse[i], hn::IfThenZeroElse(bounces, get(block_.impulse[i])));
      set(block_.impact_speed[i], zero);
    });
    for (int sweep = 0; sweep < bounce_sweeps; ++sweep) sweep_points<Pass::bounce>(points);

    WideVec3 press = splat(Vec3{});
    for_each_point([&](auto i) HWY_ATTR { add_press(press, i, points.impulse[i]); });
    // The other lanes must not be written, not even with a zero of the other sign, since a narrower vector skips them.
    a_.inverse_mass = hn::IfThenElseZero(any_bounces, a_.inverse_mass);
    b_.inverse_mass = hn::IfThenElseZero(any_bounces, b_.inverse_mass);
    apply({press, splat(Vec3{})});
  }

  static HWY_INLINE bool can_bounce(const ContactBlock& block, int lane) {
    return !hn::AllFalse(FloatTag(), load(block.restitution + lane) > splat(0));
  }

 private:
  struct Points {
    WideFloat impulse[point_count];
    WideFloat least[point_count];
    WideFloat wanted[point_count];  ///< The impulse that would satisfy the point, given those of the others.
    WideFloat gain[point_count];    ///< How much less it wants for each unit of speed that the others give it.
  };

  /// One of the six axes, as the turn that it gives each body's arm, and each body's answer to a unit impulse on it.
  struct Axis {
    WideVec3 on_a, on_b, spin_a, spin_b;
  };

  HWY_INLINE const std::int32_t* bodies_a() const { return block_.head.body_a + lane_; }
  HWY_INLINE const std::int32_t* bodies_b() const { return block_.head.body_b + lane_; }
  HWY_INLINE WideFloat get(const FloatLanes& field) const { return load(field + lane_); }
  HWY_INLINE void set(FloatLanes& field, WideFloat value) const { store(value, field + lane_); }
  HWY_INLINE WideVec3 arm_a() const { return load(block_.arm_a, lane_); }
  HWY_INLINE WideVec3 arm_b() const { return load(block_.arm_b, lane_); }

  HWY_INLINE WideMat3 press_to_slip() const {
    const auto& columns = block_.press_to_slip;
    return {{load(columns[0], lane_), load(columns[1], lane_), load(columns[2], lane_)}};
  }

  /// How far the bodies have moved in this step. Taking the turn as small keeps the contact where it is in the world
  /// rather than on the body, which is exact for a rolling ball.
  HWY_INLINE WideMotion progress(const std::int32_t* bodies) const {
    const WideVec3 half_turn = xyz(access_.turn(bodies));
    return {access_.shift(bodies), half_turn + half_turn};
  }

  HWY_INLINE Local to_local(const WideMotion& a, const WideMotion& b) const {
    const WideVec3 linear = motion_at(b, arm_b()) - motion_at(a, arm_a());
    const WideVec3 angular = b.angular - a.angular;
    return {{dot(linear, normal_), dot(angular, tangent_), dot(angular, bitangent_)},
            {dot(linear, tangent_), dot(linear, bitangent_), dot(angular, normal_)}};
  }

  HWY_INLINE WideFloat at_point(const WideVec3& press, int point) const {
    return press.x + press.y * get(block_.lever[point][0]) + press.z * get(block_.lever[point][1]);
  }

  HWY_INLINE void add_press(WideVec3& press, int point, WideFloat impulse) const {
    press = press + WideVec3{impulse, impulse * get(block_.lever[point][0]), impulse * get(block_.lever[point][1])};
  }

  HWY_INLINE void apply(const Local& impulse) {
    const WideVec3 linear = normal_ * impulse.press.x + tangent_ * impulse.slip.x + bitangent_ * impulse.slip.y;
    const WideVec3 angular = tangent_ * impulse.press.y + bitangent_ * impulse.press.z + normal_ * impulse.slip.z;
    pull(a_, linear, angular + cross(arm_a(), linear));
    access_.write(a_, bodies_a());
    push(b_, linear, angular + cross(arm_b(), linear));
    access_.write(b_, bodies_b());
  }

  /// A gap may close within the substep, but no faster. An overlap is a spring, whose damping grows when it is deep:
  /// that limits its speed and not its force, so a heavy load is still held.
  HWY_INLINE void steer_point(Points& points, int i, WideFloat separation, WideFloat speed,
                              const Substep& substep) const {
    const WideMask is_open = separation > splat(0);
    const WideFloat steering = separation * splat(substep.contact.bias_rate);
    const WideFloat fit = factor_to_fit(negate(steering), splat(max_push_speed));
    const WideFloat bias = select(is_open, separation * splat(1 / substep.duration), steering * fit);
    const WideFloat keep = select(is_open, splat(1), splat(1) - splat(substep.contact.leak) * fit);
    points.impulse[i] = get(block_.impulse[i]);
    points.least[i] = splat(0);
    points.gain[i] = keep * get(block_.point_mass[i]);
    points.wanted[i] = keep * points.impulse[i] - points.gain[i] * (speed + bias);
  }

  /// The steering may have come in any substep, so an overlap can take back all that the step gave. A point that has
  /// yet to land is left for the next step, so that no impact is split between two.
  HWY_INLINE void relax_point(Points& points, int i, WideFloat separation, WideFloat speed,
                              const Substep& substep) const {
    set(block_.separation[i], separation);
    const WideFloat zero = splat(0), impulse = get(block_.impulse[i]);
    const WideMask is_open = separation > zero;
    const WideFloat bias = max(separation, zero) * splat(1 / substep.duration);
    points.impulse[i] = impulse;
    points.least[i] = hn::IfThenZeroElse(is_open, impulse - get(block_.total_impulse[i]));
    points.gain[i] = hn::IfThenZeroElse(hn::And(is_open, impulse == zero), get(block_.point_mass[i]));
    points.wanted[i] = impulse - points.gain[i] * (speed + bias);
  }

  /// Projected Gauss-Seidel over the points of each manifold.
  template <Pass pass>
  HWY_INLINE void sweep_points(Points& points) const {
    for_each_point([&](auto i) HWY_ATTR {
      WideFloat impulse = max(points.wanted[i], points.least[i]);
      if constexpr (pass == Pass::bounce)
        impulse = min(impulse, get(block_.restitution) * get(block_.total_impulse[i]));
      const WideFloat change = impulse - points.impulse[i];
      points.impulse[i] = impulse;
      for_each_point([&](auto j) HWY_ATTR {
        if constexpr (i != j) {
          const WideFloat share = points.gain[j] * get(block_.point_coupling[coupling_index(i, j)]);
          points.wanted[j] = points.wanted[j] - change * share;
        }
      });
    });
  }

  /// Returns the change in the slip impulse. Warm starting alone makes static friction an undamped spring, on which a
  /// stack would sway for ever; leaking towards the running mean damps it, and lets nothing creep.
  HWY_INLINE WideVec3 solve_friction(const WideVec3& slip, WideFloat support, float leak) const {
    const WideVec3 before = load(block_.slip_impulse, lane_);
    const WideVec3 start = lerp(before, load(block_.steady_slip_impulse, lane_), splat(leak));
    const WideFloat limit = get(block_.friction) * support, mass = get(block_.slide_mass);

    WideVec3 after{start.x - mass * slip.x, start.y - mass * slip.y, start.z};
    const WideFloat fit = factor_to_fit(sqrt(after.x * after.x + after.y * after.y), limit);
    after.x = after.x * fit;
    after.y = after.y * fit;

    const WideFloat twist = slip.z + (after.x - before.x) * get(block_.slide_to_twist[0]) +
                            (after.y - before.y) * get(block_.slide_to_twist[1]);
    const WideFloat twist_limit = limit * get(block_.twist_radius);
    after.z = clamp(start.z - get(block_.twist_mass) * twist, negate(twist_limit), twist_limit);
    store(after, block_.slip_impulse, lane_);
    return after - before;
  }

  HWY_INLINE void note_impacts() const {
    const WideVec3 velocity = to_local(access_.unconstrained(bodies_a()), access_.unconstrained(bodies_b())).press;
    const WideMask is_bouncy = get(block_.restitution) > splat(0);
    for_each_point([&](auto i) HWY_ATTR {
      const WideMask pushes = hn::And(is_bouncy, get(block_.impulse[i]) > splat(0));
      const WideFloat speed = hn::IfThenElseZero(pushes, negate(at_point(velocity, i)));
      set(block_.impact_speed[i], max(speed, get(block_.impact_speed[i])));
    });
  }

  HWY_INLINE Axis make_axis(const WideVec3& on_a, const WideVec3& on_b) const {
    return {on_a, on_b, a_.inverse_inertia * on_a, b_.inverse_inertia * on_b};
  }
  HWY_INLINE Axis along(const WideVec3& v) const { return make_axis(cross(arm_a(), v), cross(arm_b(), v)); }
  HWY_INLINE Axis about(const WideVec3& v) const { return make_axis(v, v); }

  /// The speed on one axis that comes of turning the bodies with a unit impulse on another.
  static HWY_INLINE WideFloat coupling(const Axis& p, const Axis& q) {
    return dot(p.on_a, q.spin_a) + dot(p.on_b, q.spin_b);
  }

  HWY_INLINE void compute_masses() const {
    const WideFloat inverse_mass = a_.inverse_mass + b_.inverse_mass;
    const Axis press[3] = {along(normal_), about(tangent_), about(bitangent_)};
    const Axis slip[3] = {along(tangent_), along(bitangent_), about(normal_)};

    WideMat3 press_to_press;
    for (int i = 0; i < 3; ++i) {
      press_to_press.columns[i] = {coupling(press[0], press[i]), coupling(press[1], press[i]),
                                   coupling(press[2], press[i])};
      store(WideVec3{coupling(slip[0], press[i]), coupling(slip[1], press[i]), coupling(slip[2], press[i])},
            block_.press_to_slip[i], lane_);
    }
    press_to_press.columns[0].x = press_to_press.columns[0].x + inverse_mass;
    for (int i = 0; i < point_count; ++i) {
      const WideVec3 response = press_to_press * WideVec3{splat(1), get(block_.lever[i][0]), get(block_.lever[i][1])};

      set(block_.point_mass[i], reciprocal_or_zero(at_point(response, i)));
      for (int j = 0; j < i; ++j) set(block_.point_coupling[coupling_index(i, j)], at_point(response, j));
    }

    // One mass for both sliding directions, the lighter, so that friction ends up exactly against the sliding.
    const WideFloat first = coupling(slip[0], slip[0]), second = coupling(slip[1], slip[1]);
    set(block_.slide_mass, reciprocal_or_zero(inverse_mass + max(first, second) + abs(coupling(slip[0], slip[1]))));
    set(block_.slide_to_twist[0], coupling(slip[2], slip[0]));
    set(block_.slide_to_twist[1], coupling(slip[2], slip[1]));
    set(block_.twist_mass, reciprocal_or_zero(coupling(slip[2], slip[2])));
  }

  ContactBlock& block_;
  int lane_;
  const BodyAccess& access_;
  WideBody a_, b_;
  WideVec3 normal_, tangent_, bitangent_;
};

template <Pass pass>
HWY_FLATTEN void run_pass(std::span<ContactBlock> blocks, const BodyAccess& access, const Substep& substep) {
  for (ContactBlock& block : blocks) {
    for (int lane = 0; lane < block_width && block.head.body_a[lane] != nobody; lane += lane_count) {
      if constexpr (pass == Pass::warm_start) {
        Manifolds(block, lane, access).warm_start(substep);
      } else if constexpr (pass == Pass::bounce) {
        if (Manifolds::can_bounce(block, lane)) Manifolds(block, lane, access).bounce();
      } else {
        Manifolds(block, lane, access).solve<pass>(substep);
      }
    }
  }
}

}  // namespace

void solve_contacts(Pass pass, std::span<ContactBlock> blocks, BodyRows& rows, const Substep& substep, int member) {
  const BodyAccess access(rows, member);
  switch (pass) {
    case Pass::warm_start:
      return run_pass<Pass::warm_start>(blocks, access, substep);
    case Pass::solve:
      return run_pass<Pass::solve>(blocks, access, substep);
    case Pass::relax:
      return run_pass<Pass::relax>(blocks, access, substep);
    case Pass::bounce:
      return run_pass<Pass::bounce>(blocks, access, substep);
  }
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(solve_contacts);

void solve_contacts(Pass pass, std::span<ContactBlock> blocks, BodyRows& rows, const Substep& substep, int member) {
  HWY_DYNAMIC_DISPATCH(solve_contacts)(pass, blocks, rows, substep, member);
}

}  // namespace sinew
#endif
