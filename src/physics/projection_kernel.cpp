// Removing overlap by moving the bodies, with no change to their velocities (Millington, "Game Physics Engine
// Development"). The moves join the step's progress, which every constraint reads and the integrator commits.
#include "physics/constraint_kernels.hpp"
#include "physics/limits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "projection_kernel.cpp"
#include <hwy/foreach_target.h>

#include "physics/wide_manifolds-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

constexpr int projection_point_sweeps = 4;

/// A body's `velocity` stands here for how far it has been moved in this step.
class Overlaps : WideManifolds {
 public:
  HWY_INLINE Overlaps(ContactBlock& block, int lane, const BodyAccess& access, float max_move)
      : WideManifolds(block, block.masses, lane, access), max_move_(max_move) {}

  HWY_INLINE void project(bool may_turn, SolverRow* rows) const {
    const WideMotion moved_a = progress(bodies_a()), moved_b = progress(bodies_b());
    const WideMask is_sunk = greatest_shortfall(moved_a, moved_b) > splat(0);
    if (!is_any(is_sunk)) return;

    WideBody a = access_.read(bodies_a()), b = access_.read(bodies_b());
    a.velocity = moved_a;
    b.velocity = moved_b;
    if (may_turn) share_by_inertia(a, b);
    share_by_mass(a, b);
    commit(a, is_sunk, bodies_a(), rows);
    commit(b, is_sunk, bodies_b(), rows);
  }

 private:
  /// How much further a point has to rise in this step.
  HWY_INLINE WideFloat shortfall(const WideVec3& moved, int point) const {
    const WideFloat excess = negate(get(block_.separation[point])) - splat(projection_slop);
    return min(excess, splat(max_move_)) - at_point(moved, point);
  }

  HWY_INLINE WideFloat greatest_shortfall(const WideMotion& a, const WideMotion& b) const {
    const WideVec3 moved = to_local(a, b).press;
    WideFloat greatest = splat(0);
    for_each_point([&](auto i) HWY_ATTR { greatest = max(greatest, shortfall(moved, i)); });
    return greatest;
  }

  /// Moves the bodies as impulses at the points would. A small body can need a great turn for that, which the straight
  /// lines used here would misjudge, so the turn is capped.
  HWY_INLINE void share_by_inertia(WideBody& a, WideBody& b) const {
    const WideVec3 moved = to_local(a.velocity, b.velocity).press;
    Points points;
    for_each_point([&](auto i) HWY_ATTR {
      points.impulse[i] = points.least[i] = splat(0);
      points.gain[i] = get(masses_.point_mass[i]);
      points.wanted[i] = points.gain[i] * shortfall(moved, i);
    });
    for (int sweep = 0; sweep < projection_point_sweeps; ++sweep) sweep_points(points);
    Local impulse{splat(Vec3{}), splat(Vec3{})};
    for_each_point([&](auto i) HWY_ATTR { add_press(impulse.press, i, points.impulse[i]); });
    apply(impulse, a, b);
    obey_locks(a, b);
    for (WideVec3* turn : {&a.velocity.angular, &b.velocity.angular}) {
      *turn = *turn * factor_to_fit(length(*turn), splat(max_projection_turn));
    }
  }

  /// Removes what is left along the normal, with no turn.
  HWY_INLINE void share_by_mass(WideBody& a, WideBody& b) const {
    const WideVec3 normal = load(block_.normal, lane_), zero = splat(Vec3{});
    WideBody unit_a = a, unit_b = b;
    unit_a.velocity = unit_b.velocity = {zero, zero};
    pull(unit_a, normal, zero);
    push(unit_b, normal, zero);
    obey_locks(unit_a, unit_b);
    // Axis locks can leave a body next to no way along the normal.
    const WideFloat response = dot(unit_b.velocity.linear - unit_a.velocity.linear, normal);
    const WideFloat mass = reciprocal_or_zero(max(response, (a.inverse_mass + b.inverse_mass) * splat(0.1F)));
    const WideFloat impulse = greatest_shortfall(a.velocity, b.velocity) * mass;
    a.velocity.linear = a.velocity.linear + unit_a.velocity.linear * impulse;
    b.velocity.linear = b.velocity.linear + unit_b.velocity.linear * impulse;
  }

  HWY_INLINE void obey_locks(WideBody& a, WideBody& b) const {
    a.velocity = access_.allowed(a.velocity, bodies_a());
    b.velocity = access_.allowed(b.velocity, bodies_b());
  }

  /// Lane by lane, since bodies that are not dynamic are shared between threads and must not be written.
  static HWY_INLINE void commit(const WideBody& body, WideMask is_sunk, const std::int32_t* bodies, SolverRow* rows) {
    const WideVec3 half_turn = body.velocity.angular * splat(0.5F);
    alignas(64) FloatLanes shift[3], turn[4], inverse_mass;
    store(body.velocity.linear, shift, 0);
    store({half_turn.x, half_turn.y, half_turn.z, sqrt(splat(1) - dot(half_turn, half_turn))}, turn, 0);
    store(hn::IfThenElseZero(is_sunk, body.inverse_mass), inverse_mass);
    for (int lane = 0; lane < lane_count; ++lane) {
      if (inverse_mass[lane] == 0) continue;
      rows[bodies[lane]].shift = to_vec4(get_lane(shift, lane), 0);
      rows[bodies[lane]].turn = {turn[0][lane], turn[1][lane], turn[2][lane], turn[3][lane]};
    }
  }

  float max_move_;
};

}  // namespace

HWY_FLATTEN void project_contacts(BlockSpan<ContactBlock> blocks, BodyRows& rows, bool may_turn, float max_move) {
  const BodyAccess access(rows, 0);
  for (ContactBlock& block : blocks) {
    for (int lane = 0; lane < block_width && block.head.body_a[lane] != nobody; lane += lane_count) {
      Overlaps(block, lane, access, max_move).project(may_turn, rows.solver.origin());
    }
  }
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(project_contacts);

void project_contacts(BlockSpan<ContactBlock> blocks, BodyRows& rows, bool may_turn, float max_move) {
  HWY_DYNAMIC_DISPATCH(project_contacts)(blocks, rows, may_turn, max_move);
}

}  // namespace sinew
#endif
