// Elimination from the leaves to the root, and substitution back. Which limits act is found by trial, as in block
// principal pivoting (Judice and Pires, 1994): those that pull are let go, and those that are passed are taken up.
//
// Work that no lane needs is skipped. To do it would change only the signs of zeros, and those are dropped at the end.
#include "physics/joint_tree_kernel.hpp"

#include <memory>

#include "physics/limits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "joint_tree_kernel.cpp"
#include <hwy/foreach_target.h>

#include "physics/joint_elimination-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

/// As a share of the inverse mass of a joint's bodies. It keeps a taut chain between two anchors solvable.
constexpr float compliance = 2e-3F;

/// After so many trials limits are only let go, since one that pulls adds energy. One that is passed can wait.
constexpr int max_trials = 4;
/// By which a limit must be passed to be taken up, in rad/s.
constexpr float negligible_spin = 0.01F;

/// In rad/s. A tree that is solved only for a blow is not relaxed, so its limbs keep the speed that steering gave them.
constexpr float max_settling_spin = 0.2F;

constexpr float visible_gap = 0.001F, visible_angle = 0.02F;

/// A branch of each tree.
struct Limb {
  WideFloat inverse_mass;
  WideVec3 mobility;  ///< The inverse mass along each axis.
  WideMat3 inverse_inertia;
  WideMotion velocity;
  WideVec3 torque;    ///< The sum of the angular impulses that it has been given.
  WideFloat damping;  ///< The angular impulse against each unit of its spin.
  JoinedBody joined;

  WideFloat sign;     ///< 1 if the body is its joint's B, or else -1.
  WideMotion change;  ///< Of the joint's impulse on the body, about the anchor.
  TreeJoint joint;

  alignas(sizeof(WideFloat)) std::int32_t bodies[lane_count];
  Limb* parent;
};
static_assert(sizeof(Limb) <= sizeof(TreeScratch) * lane_count);
static_assert(sizeof(WidePivots) <= sizeof(PivotCopy) * lane_count);

HWY_INLINE WideFloat largest(const WideVec3& v) { return max(max(v.x, v.y), v.z); }
HWY_INLINE WideFloat trace(const WideMat3& m) { return m.columns[0].x + m.columns[1].y + m.columns[2].z; }

HWY_INLINE void accelerate(Limb& limb, const WideMotion& impulse) {
  limb.velocity = {limb.velocity.linear + impulse.linear * limb.mobility,
                   limb.velocity.angular + limb.inverse_inertia * impulse.angular};
  limb.torque = limb.torque + impulse.angular;
}

class TreeSolver {
 public:
  TreeSolver(const TreeLanes& trees, std::span<Limb> limbs, std::span<WidePivots> pivots, Pass pass, BodyRows& rows,
             int member)
      : trees_(trees),
        limbs_(limbs),
        jointed_(limbs.first(limbs.size() - 1)),
        pivots_(pivots),
        pass_(pass),
        rows_(rows),
        access_(rows, member) {}

  HWY_INLINE void solve(const Substep& substep) {
    for (Limb& limb : limbs_) read_body(limb);
    for (Limb& limb : jointed_) read_joint(limb, substep);
    if (pass_ == Pass::solve) damp_taut_links(substep.duration);
    for (Limb& limb : jointed_) soften(limb);
    choose_bounds(true);
    WideMask is_unfinished = hn::FirstN(FloatTag(), lane_count);
    for (int trial = 1; is_any(is_unfinished); ++trial) {
      try_bounds(is_unfinished);
      is_unfinished = choose_bounds(trial < max_trials);
    }
    for (Limb& limb : jointed_) write_joint(limb);
    for (const Limb& limb : limbs_) write_body(limb);
  }

 private:
  int branch_of(const Limb& limb) const { return static_cast<int>(&limb - limbs_.data()); }

  HWY_INLINE void read_body(Limb& limb) const {
    for (int lane = 0; lane < lane_count; ++lane) limb.bodies[lane] = trees_.at(branch_of(limb), lane).body;
    const WideBody body = access_.read(limb.bodies);
    const WideVec3 mobility{body.inverse_mass, body.inverse_mass, body.inverse_mass};
    limb.mobility = access_.allowed({mobility, mobility}, limb.bodies).linear;
    limb.inverse_mass = body.inverse_mass;
    limb.inverse_inertia = body.inverse_inertia;
    limb.velocity = body.velocity;
    limb.torque = splat(Vec3{});
    limb.damping = splat(0);
  }

  /// Errors are steered back at the substep's rate, unless the pass relaxes.
  HWY_INLINE void read_joint(Limb& limb, const Substep& substep) const {
    const WidePivots& pivots = pivots_[branch_of(limb)];
    const WideFloat zero = splat(0), sign = pivots.sign();
    limb.parent = &limbs_[trees_.at(branch_of(limb), 0).parent];
    limb.sign = sign;
    limb.change = {splat(Vec3{}), splat(Vec3{})};

    const WideFloat rate = splat(pass_ == Pass::relax ? 0 : substep.joint.bias_rate);
    const WideVec3 closing = pivots.gap() * negate(rate * sign);
    AnchorHold& anchor = limb.joint.anchor;
    anchor.arm = select(sign > zero, pivots.arm_b(), pivots.arm_a());
    anchor.parent_arm = select(sign > zero, pivots.arm_a(), pivots.arm_b());
    anchor.target = closing * factor_to_fit(length(closing), splat(max_pull_speed));
    anchor.impulse = pivots.impulse() * sign;

    const WideFloat max_spin = splat(pass_ == Pass::settle ? max_settling_spin : max_return_spin);
    const auto fastest_into = [&](WideFloat room) HWY_ATTR {
      return select(room > zero, room * splat(1 / substep.duration), max(room * rate, negate(max_spin)));
    };
    limb.joint.angle_count = 0;
    pivots.for_each_held_angle([&](const HeldAngle& angle) HWY_ATTR {
      const WideFloat turn = clamp(angle.room_above * rate, negate(max_spin), max_spin);
      AngleHold& hold = limb.joint.angles[limb.joint.angle_count++];
      hold.direction = angle.direction * sign;
      hold.least = select(angle.is_locked, turn, negate(fastest_into(angle.room_below)));
      hold.most = select(angle.is_locked, turn, fastest_into(angle.room_above));
      hold.impulse = angle.impulse;
      hold.bound = side(hn::Or(angle.is_locked, angle.impulse > zero), angle.impulse < zero);
      hold.is_limit = angle.is_limited;
      hold.index = angle.index;
    });
  }

  static HWY_INLINE WideFloat side(WideMask is_lower, WideMask is_upper) {
    return select(is_lower, splat(1), hn::IfThenElseZero(is_upper, splat(-1)));
  }

  /// Tension turns a link back into line like a spring, which the substep takes explicitly: one too stiff for the
  /// link's inertia would shake the chain apart. Such a link's spin is damped by just enough (Andrews, Teichmann and
  /// Kry, "Geometric Stiffness for Real-time Constrained Multibody Dynamics", 2017).
  HWY_INLINE void damp_taut_links(float duration) const {
    for (Limb& limb : jointed_) {
      const AnchorHold& anchor = limb.joint.anchor;
      const WideFloat tension = length(anchor.impulse) * splat(duration);
      limb.damping = limb.damping + tension * length(anchor.arm);
      limb.parent->damping = limb.parent->damping + tension * length(anchor.parent_arm);
    }
    for (Limb& limb : limbs_) {
      const WideVec4 moments = gather(rows_.masses.origin(), limb.bodies, &MassRow::inverse_moments);
      const WideFloat ease = min(min(moments.x, moments.y), moments.z);
      limb.damping = hn::IfThenElseZero(limb.damping * ease > splat(1), limb.damping - splat(1) / ease);
      if (is_any(limb.damping > splat(0))) damp(limb);
    }
  }

  /// Multiplies the spin and the inverse inertia by the inverse of `1 + damping * inverse_inertia`.
  static HWY_INLINE void damp(Limb& limb) {
    WideVec3(&columns)[3] = limb.inverse_inertia.columns;
    const WideVec3 x = splat(x_axis) + columns[0] * limb.damping, y = splat(y_axis) + columns[1] * limb.damping,
                   z = splat(z_axis) + columns[2] * limb.damping;
    const WideFloat scale = splat(1) / dot(x, cross(y, z));
    const WideMat3 left = transpose({{cross(y, z) * scale, cross(z, x) * scale, cross(x, y) * scale}});
    const WideMask is_damped = limb.damping > splat(0);
    for (WideVec3& column : columns) column = select(is_damped, left * column, column);
    limb.velocity.angular = select(is_damped, left * limb.velocity.angular, limb.velocity.angular);
  }

  static HWY_INLINE void soften(Limb& limb) {
    const WideMat3 &own = limb.inverse_inertia, &other = limb.parent->inverse_inertia;
    limb.joint.anchor.softness = splat(compliance) * (largest(limb.mobility) + largest(limb.parent->mobility));
    for (AngleHold& hold : limb.joint.held_angles()) {
      hold.softness = max(splat(compliance) * dot(hold.direction, own * hold.direction + other * hold.direction),
                          splat(least_compliance) * (trace(own) + trace(other)));
    }
  }

  HWY_INLINE void try_bounds(WideMask is_unfinished) const {
    for (Limb& limb : limbs_) {
      limb.joined.response.reset(limb.mobility, limb.inverse_inertia);
      limb.joined.velocity = limb.velocity;
      limb.joined.received = {splat(Vec3{}), splat(Vec3{})};
    }
    const WideFloat yielding = splat(pass_ == Pass::relax ? 0 : 1);
    for (Limb& limb : jointed_) limb.joint.eliminate(limb.joined, limb.parent->joined, yielding);
    for (auto limb = jointed_.rbegin(); limb != jointed_.rend(); ++limb) {
      const WideMotion impulse = limb->joint.substitute(is_unfinished, limb->joined, limb->parent->joined);
      limb->change = {limb->change.linear + impulse.linear, limb->change.angular + impulse.angular};
    }
    for (Limb& limb : limbs_) accelerate(limb, limb.joined.received);
  }

  /// Returns the trees in which a limit has been let go or taken up.
  HWY_INLINE WideMask choose_bounds(bool may_take_up) const {
    const WideFloat zero = splat(0), slack = splat(negligible_spin);
    WideMask has_changed = hn::FirstN(FloatTag(), 0);
    for (Limb& limb : jointed_) {
      const WideVec3 spin = limb.velocity.angular - limb.parent->velocity.angular;
      for (AngleHold& hold : limb.joint.held_angles()) {
        const WideFloat speed = dot(spin, hold.direction);
        const WideFloat passed = may_take_up ? side(speed<hold.least - slack, speed> hold.most + slack) : zero;
        const WideMask is_in_doubt = hn::AndNot(hold.impulse * hold.bound > zero, hold.is_limit);
        const WideFloat chosen = select(is_in_doubt, hn::IfThenElseZero(hold.bound == zero, passed), hold.bound);
        has_changed = hn::Or(has_changed, chosen != hold.bound);
        hold.bound = chosen;
      }
    }
    if (is_any(has_changed)) take_back_released();
    return has_changed;
  }

  HWY_INLINE void take_back_released() const {
    for (Limb& limb : jointed_) {
      for (AngleHold& hold : limb.joint.held_angles()) {
        const WideFloat released = hn::IfThenElseZero(hold.bound == splat(0), hold.impulse);
        if (!is_any(abs(released) > splat(0))) continue;
        const WideVec3 torque = hold.direction * released;
        accelerate(limb, {splat(Vec3{}), -torque});
        accelerate(*limb.parent, {splat(Vec3{}), torque});
        limb.change.angular = limb.change.angular - torque;
        hold.impulse = hold.impulse - released;
      }
    }
  }

  HWY_INLINE void write_joint(Limb& limb) const {
    WidePivots& pivots = pivots_[branch_of(limb)];
    pivots.add_impulse({limb.change.linear * limb.sign, limb.change.angular * limb.sign});
    for (const AngleHold& hold : limb.joint.held_angles()) pivots.set_stop(hold.index, hold.impulse);
  }

  /// The damping is a kick, since the next substep's warm start must not repeat it.
  HWY_INLINE void write_body(const Limb& limb) const {
    const WideMask is_damped = limb.damping > splat(0);
    const WideVec3 spin = without_negative_zero(limb.velocity.angular);
    WideVec3 undamped = spin;
    if (is_any(is_damped)) {
      const WideBody before = access_.read(limb.bodies);
      undamped = select(is_damped,
                        without_negative_zero(before.velocity.angular + before.inverse_inertia * limb.torque), spin);
    }
    access_.write({without_negative_zero(limb.velocity.linear), undamped}, limb.inverse_mass > splat(0), limb.bodies);
    if (is_any(is_damped)) access_.kick({splat(Vec3{}), spin - undamped}, is_damped, limb.bodies);
  }

  TreeLanes trees_;
  std::span<Limb> limbs_;
  std::span<Limb> jointed_;       ///< All but the root.
  std::span<WidePivots> pivots_;  ///< Of those.
  Pass pass_;
  BodyRows& rows_;
  BodyAccess access_;
};

HWY_INLINE WideMask gives_way(const TreeLanes& trees, int branch, const BodyRows& rows, WideFloat duration) {
  const WidePivots pivots(trees, branch);
  std::int32_t bodies_a[lane_count], bodies_b[lane_count];
  for (int lane = 0; lane < lane_count; ++lane) {
    bodies_a[lane] = trees.at(branch, lane).pivot.body_a();
    bodies_b[lane] = trees.at(branch, lane).pivot.body_b();
  }
  const WideMotion a = gather(rows.velocities.origin(), bodies_a), b = gather(rows.velocities.origin(), bodies_b);
  const WideVec3 gap = pivots.gap() + (motion_at(b, pivots.arm_b()) - motion_at(a, pivots.arm_a())) * duration;
  WideMask found = dot(gap, gap) > splat(square(visible_gap));
  pivots.for_each_held_angle([&](const HeldAngle& angle) HWY_ATTR {
    const WideFloat turn = dot(angle.direction, b.angular - a.angular) * duration;
    const WideMask is_past = min(angle.room_below + turn, angle.room_above - turn) < splat(-visible_angle);
    found = hn::Or(found, hn::And(is_past, hn::Or(angle.is_locked, angle.is_limited)));
  });
  return found;
}

}  // namespace

int tree_lane_count() { return lane_count; }

HWY_FLATTEN void solve_trees(const TreeBatch& batch, const TreeWork& work, Pass pass, BodyRows& rows,
                             const Substep& substep, int member) {
  const std::span limbs(reinterpret_cast<Limb*>(work.scratch), batch.branch_count);
  std::uninitialized_default_construct(limbs.begin(), limbs.end());
  const int joint_count = batch.branch_count - 1;
  auto* pivots = reinterpret_cast<WidePivots*>(work.copies);
  for (int first = 0; first < std::ssize(batch.trees); first += lane_count, pivots += joint_count) {
    const TreeLanes trees(batch, first);
    for (int branch = 0; branch < joint_count && work.sweep.is_first; ++branch) {
      std::construct_at(pivots + branch, trees, branch);
    }
    TreeSolver(trees, limbs, {pivots, pivots + joint_count}, pass, rows, member).solve(substep);
    for (int branch = 0; branch < joint_count && work.sweep.is_last; ++branch) pivots[branch].put_back(trees, branch);
  }
}

HWY_FLATTEN std::uint32_t trees_giving_way(const TreeBatch& batch, const BodyRows& rows, float duration) {
  std::uint32_t bits = 0;
  for (int first = 0; first < std::ssize(batch.trees); first += lane_count) {
    WideMask found = hn::FirstN(FloatTag(), 0);
    const TreeLanes trees(batch, first);
    for (int branch = 0; branch < batch.branch_count - 1 && !hn::AllTrue(FloatTag(), found); ++branch) {
      found = hn::Or(found, gives_way(trees, branch, rows, splat(duration)));
    }
    bits |= bits_of(found) << first;
  }
  return bits;
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(solve_trees);
HWY_EXPORT(trees_giving_way);

// A tree on its own goes to the narrowest kernel, which needs the least memory.

int scratch_per_branch(int tree_count) {
  return tree_count == 1 ? HWY_STATIC_DISPATCH(tree_lane_count)() : block_width;
}

void solve_trees(const TreeBatch& batch, const TreeWork& work, Pass pass, BodyRows& rows, const Substep& substep,
                 int member) {
  if (batch.trees.size() == 1) return HWY_STATIC_DISPATCH(solve_trees)(batch, work, pass, rows, substep, member);
  HWY_DYNAMIC_DISPATCH(solve_trees)(batch, work, pass, rows, substep, member);
}

std::uint32_t trees_giving_way(const TreeBatch& batch, const BodyRows& rows, float duration) {
  if (batch.trees.size() == 1) return HWY_STATIC_DISPATCH(trees_giving_way)(batch, rows, duration);
  return HWY_DYNAMIC_DISPATCH(trees_giving_way)(batch, rows, duration);
}

}  // namespace sinew
#endif
