// Sequential impulses on whole manifolds.
#include "physics/constraint_kernels.hpp"
#include "physics/limits.hpp"
#include "physics/lookahead.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "contact_kernel.cpp"
#include <hwy/foreach_target.h>

#include "physics/wide_manifolds-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

/// A contact that changes its bodies' speed by more than this in one pass has been struck.
constexpr float landing_shock = 0.05F;
/// The warm start echoes a blow, so settling goes on for this many substeps.
constexpr float landing_substeps = 3;

/// A loaded contact is lifted until the lift is this many times the overlap that remains, or up to max_lift.
constexpr float lift_per_depth = 2;
constexpr float max_lift = contact_margin / 2;

class Contacts : WideManifolds {
 public:
  HWY_INLINE Contacts(ContactBlock& block, int lane, const BodyAccess& access, Lookahead& next)
      : WideManifolds(block, block.masses, lane, access),
        a_(access.read(bodies_a())),
        b_(access.read(bodies_b())),
        next_(next) {
    look_ahead();
  }

  HWY_INLINE void warm_start(const Substep& substep) {
    set(block_.bounce_impulse, splat(0));
    look_ahead(2);
    compute_masses(a_, b_);
    look_ahead();
    take_up_sag(substep);
    look_ahead();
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
    push_bodies(carried);
  }

  /// Returns the contacts that are landing.
  HWY_INLINE WideMask solve(const Substep& substep) {
    follow_inertia();
    const Impulses impulses = find_impulses<Pass::solve>(substep);
    for_each_point([&](auto i) HWY_ATTR {
      set(block_.impulse[i], impulses.points[i]);
      set(block_.total_impulse[i], get(block_.total_impulse[i]) + impulses.points[i]);
    });
    store(impulses.slip, block_.slip_impulse, lane_);
    push_bodies(impulses.change);
    return note_landings(impulses);
  }

  /// Solves the same substep again. Other lanes must keep their bits, since a narrower vector would skip them.
  HWY_INLINE void settle(WideMask is_landing, const Substep& substep) {
    const Impulses impulses = find_impulses<Pass::solve>(substep);
    for_each_point([&](auto i) HWY_ATTR {
      const WideFloat before = get(block_.impulse[i]), total = get(block_.total_impulse[i]);
      set(block_.impulse[i], select(is_landing, impulses.points[i], before));
      set(block_.total_impulse[i], select(is_landing, total + (impulses.points[i] - before), total));
    });
    store(select(is_landing, impulses.slip, load(block_.slip_impulse, lane_)), block_.slip_impulse, lane_);
    a_.inverse_mass = hn::IfThenElseZero(is_landing, a_.inverse_mass);
    b_.inverse_mass = hn::IfThenElseZero(is_landing, b_.inverse_mass);
    push_bodies(impulses.change);
  }

  HWY_INLINE void relax(const Substep& substep) {
    follow_inertia();
    const Impulses impulses = find_impulses<Pass::relax>(substep);
    for_each_point([&](auto i) HWY_ATTR {
      set(block_.total_impulse[i], get(block_.total_impulse[i]) + (impulses.points[i] - get(block_.impulse[i])));
      set(block_.impulse[i], max(impulses.points[i], splat(0)));
    });
    store(impulses.slip, block_.slip_impulse, lane_);
    push_bodies(impulses.change);
  }

 private:
  struct Impulses {
    WideFloat points[max_manifold_points];
    WideVec3 slip;
    Local change;  ///< From those in the block.
  };

  /// Seven times a pass fetches the 70 rows that the passes read.
  HWY_INLINE void look_ahead(int times = 1) const {
    next_.fetch(times * 10 * static_cast<int>(lane_count) / block_width);
  }

  /// Lanes whose bodies have not turned get the same bits again.
  HWY_INLINE void follow_inertia() const {
    if (HWY_UNLIKELY(is_any(hn::Or(a_.has_turned, b_.has_turned)))) compute_masses(a_, b_);
  }

  template <Pass pass>
  HWY_INLINE Impulses find_impulses(const Substep& substep) const {
    const Local velocity = to_local(a_.velocity, b_.velocity);
    const WideVec3 moved = to_local(progress(bodies_a()), progress(bodies_b())).press;

    look_ahead();
    Points points;
    for_each_point([&](auto i) HWY_ATTR {
      const WideFloat separation = get(block_.separation[i]) + at_point(moved, i);
      if constexpr (pass == Pass::solve) {
        steer_point(points, i, separation, at_point(velocity.press, i), substep);
      } else {
        relax_point(points, i, separation, at_point(velocity.press, i), substep);
      }
    });
    look_ahead();
    sweep_points(points);
    look_ahead();
    sweep_points(points);
    look_ahead();

    Impulses impulses;
    WideVec3 press = splat(Vec3{});
    WideFloat support = splat(0);
    for_each_point([&](auto i) HWY_ATTR {
      impulses.points[i] = points.impulse[i];
      add_press(press, i, points.impulse[i] - get(block_.impulse[i]));
      support = support + (pass == Pass::relax ? max(points.impulse[i], splat(0)) : points.impulse[i]);
    });

    // Warm starting alone makes static friction an undamped spring, on which a stack would sway for ever; leaking
    // towards the running mean damps it, and lets nothing creep.
    const WideVec3 before = load(block_.slip_impulse, lane_);
    const WideFloat leak = splat(pass == Pass::solve ? substep.friction_leak : 0);
    const WideVec3 start = lerp(before, load(block_.steady_slip_impulse, lane_), leak);
    impulses.slip = solve_friction(sliding(velocity.slip, substep) + press_to_slip() * press, support, before, start);
    impulses.change = {press, impulses.slip - before};
    return impulses;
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
    points.gain[i] = keep * get(masses_.point_mass[i]);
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
    points.gain[i] = hn::IfThenZeroElse(hn::And(is_open, impulse == zero), get(masses_.point_mass[i]));
    points.wanted[i] = impulse - points.gain[i] * (speed + bias);
  }

  /// One pass cannot share a blow fairly between the points and the manifolds that take it. It leaves a tilt, which
  /// friction turns into a kick sideways. That shows when a body lands on its face or on the ground, and is lost in the
  /// tumble of a heap, where more passes would cost the most.
  HWY_INLINE WideMask note_landings(const Impulses& impulses) const {
    const WideFloat zero = splat(0);
    const WideMask is_struck =
        abs(impulses.change.press.x) * (a_.inverse_mass + b_.inverse_mass) > splat(landing_shock);
    const WideMask is_on_ground = min(a_.inverse_mass, b_.inverse_mass) == zero;
    const WideMask is_on_face = get(block_.separation[max_manifold_points - 1]) < splat(absent_point / 2);
    const WideMask lands = hn::And(is_struck, hn::Or(is_on_ground, is_on_face));
    const WideFloat left = select(lands, splat(landing_substeps), max(get(block_.landing) - splat(1), zero));
    set(block_.landing, left);
    return left > zero;
  }

  /// A spring stiff enough to hide its sag would not be stable, so the surface is slowly raised under a lasting load.
  /// It comes down only if the shapes part. Between the two it holds still, so that it cannot pump a vibration.
  HWY_INLINE void take_up_sag(const Substep& substep) const {
    const WideFloat zero = splat(0), before = get(block_.lift);
    WideFloat nearest = splat(absent_point);
    for_each_point([&](auto i) HWY_ATTR { nearest = min(nearest, get(block_.separation[i])); });
    const WideFloat depth = negate(nearest + before);
    const WideFloat shortfall = max(min(depth * splat(lift_per_depth), splat(max_lift)) - before, zero);
    const WideFloat after = max(before + shortfall * splat(substep.lift_memory) + min(depth, zero), zero);
    set(block_.lift, after);
    for_each_point([&](auto i) HWY_ATTR { set(block_.separation[i], get(block_.separation[i]) - (after - before)); });
  }

  HWY_INLINE void push_bodies(const Local& impulse) {
    look_ahead();
    apply(impulse, a_, b_);
    look_ahead();
    access_.write(a_, bodies_a());
    access_.write(b_, bodies_b());
  }

  WideBody a_, b_;
  Lookahead& next_;
};

template <Pass pass>
HWY_FLATTEN void run_pass(BlockSpan<ContactBlock> blocks, const BodyAccess& access, const Substep& substep,
                          std::span<std::uint16_t> landing_lanes = {}) {
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    ContactBlock& block = blocks[index];
    Lookahead next(&blocks.after(index));
    std::uint32_t marks = 0;
    for (int lane = 0; lane < block_width && block.head.body_a[lane] != nobody; lane += lane_count) {
      if constexpr (pass == Pass::warm_start) {
        Contacts(block, lane, access, next).warm_start(substep);
      } else if constexpr (pass == Pass::solve) {
        marks |= bits_of(Contacts(block, lane, access, next).solve(substep)) << lane;
      } else if constexpr (pass == Pass::settle) {
        const WideMask is_landing = load(block.landing + lane) > splat(0);
        if (is_any(is_landing)) Contacts(block, lane, access, next).settle(is_landing, substep);
      } else {
        Contacts(block, lane, access, next).relax(substep);
      }
    }
    // Threads that keep the line in their caches lose it at any write.
    if (pass == Pass::solve && landing_lanes[index] != marks) landing_lanes[index] = static_cast<std::uint16_t>(marks);
  }
}

}  // namespace

void solve_contacts(Pass pass, BlockSpan<ContactBlock> blocks, std::span<std::uint16_t> landing_lanes, BodyRows& rows,
                    const Substep& substep, int member) {
  const BodyAccess access(rows, member);
  switch (pass) {
    case Pass::warm_start:
      return run_pass<Pass::warm_start>(blocks, access, substep);
    case Pass::solve:
      return run_pass<Pass::solve>(blocks, access, substep, landing_lanes);
    case Pass::relax:
      return run_pass<Pass::relax>(blocks, access, substep);
    case Pass::settle:
      return run_pass<Pass::settle>(blocks, access, substep);
  }
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(solve_contacts);

void solve_contacts(Pass pass, BlockSpan<ContactBlock> blocks, std::span<std::uint16_t> landing_lanes, BodyRows& rows,
                    const Substep& substep, int member) {
  HWY_DYNAMIC_DISPATCH(solve_contacts)(pass, blocks, landing_lanes, rows, substep, member);
}

}  // namespace sinew
#endif
