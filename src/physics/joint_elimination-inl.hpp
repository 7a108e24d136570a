// Gaussian elimination of one joint of a tree. Include this after <hwy/foreach_target.h>.
#if defined(SINEW_PHYSICS_JOINT_ELIMINATION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_PHYSICS_JOINT_ELIMINATION_INL
#undef SINEW_PHYSICS_JOINT_ELIMINATION_INL
#else
#define SINEW_PHYSICS_JOINT_ELIMINATION_INL
#endif

#include "physics/joint_pivots-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

/// Of a hold's own response, for what rounding loses.
inline constexpr float least_compliance = 3e-5F;

/// `start + motion * scale`
HWY_INLINE WideMotion plus(const WideMotion& start, const WideMotion& motion, WideFloat scale) {
  return {start.linear + motion.linear * scale, start.angular + motion.angular * scale};
}
HWY_INLINE WideMotion minus(const WideMotion& start, const WideMotion& motion, WideFloat scale) {
  return {start.linear - motion.linear * scale, start.angular - motion.angular * scale};
}
HWY_INLINE WideFloat part_of(const WideVec3& v, int axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }

/// A body's velocity for a unit of each part of an impulse: three linear parts, then three angular ones.
class BodyResponse {
 public:
  HWY_INLINE void reset(const WideVec3& mobility, const WideMat3& inverse_inertia) {
    for_each_entry([&](int i, int j) HWY_ATTR {
      return j >= 3 ? part_of(inverse_inertia.columns[i - 3], j - 3) : i == j ? part_of(mobility, i) : splat(0);
    });
  }

  /// Takes away the outer product of `answer` with itself, times `mass`.
  HWY_INLINE void stiffen(const WideMotion& answer, WideFloat mass) {
    const auto part = [&](int i) HWY_ATTR { return part_of(i < 3 ? answer.linear : answer.angular, i % 3); };
    for_each_entry([&](int i, int j) HWY_ATTR { return at(i, j) - part(i) * mass * part(j); });
  }

  /// To a unit impulse along `axis`, at `arm`.
  HWY_INLINE WideMotion to_push(int axis, const WideVec3& arm) const {
    const int next = (axis + 1) % 3, last = (axis + 2) % 3;
    return minus(plus(column(axis), column(3 + next), part_of(arm, last)), column(3 + last), part_of(arm, next));
  }

  HWY_INLINE WideMotion to_torque(const WideVec3& torque) const {
    const WideMotion first = column(3);
    return plus(plus({first.linear * torque.x, first.angular * torque.x}, column(4), torque.y), column(5), torque.z);
  }

 private:
  static constexpr int place(int i, int j) { return i < j ? j * (j + 1) / 2 + i : i * (i + 1) / 2 + j; }
  HWY_INLINE WideFloat at(int i, int j) const { return entries_[place(i, j)]; }
  HWY_INLINE WideMotion column(int i) const { return {{at(i, 0), at(i, 1), at(i, 2)}, {at(i, 3), at(i, 4), at(i, 5)}}; }

  template <class Entry>
  HWY_INLINE void for_each_entry(const Entry& entry) {
#pragma GCC unroll 6
    for (int i = 0; i < 6; ++i) {
#pragma GCC unroll 6
      for (int j = 0; j <= i; ++j) entries_[place(i, j)] = entry(i, j);
    }
  }

  WideFloat entries_[21];  ///< The lower half, since it is symmetric.
};

/// A body as it would be with only the joints that have been eliminated so far.
struct JoinedBody {
  BodyResponse response;
  WideMotion velocity;
  WideMotion received;  ///< From the joints whose impulse is known.
};

/// Keeps a body's speed at its anchor, relative to its parent's, at a target.
struct AnchorHold {
  WideVec3 arm, parent_arm;
  WideVec3 target;
  WideVec3 impulse;    ///< On the body, like all impulses here.
  WideFloat softness;  ///< How much it yields to a unit of its impulse.
};

/// Keeps a body's spin about a direction, relative to its parent's, within bounds. A lock's two bounds are equal.
struct AngleHold {
  WideVec3 direction;
  WideFloat least, most;
  WideFloat impulse;
  WideFloat softness;
  WideFloat bound;  ///< 1 where it is at its lower bound, -1 at its upper, or else 0.
  WideMask is_limit;
  int index;  ///< Of its HeldAngle.
};

/// The holds that join a body to its parent.
class TreeJoint {
 public:
  AnchorHold anchor;
  AngleHold angles[held_angle_count];
  int angle_count;

  std::span<AngleHold> held_angles() { return std::span(angles).first(angle_count); }

  /// Folds the body into its parent, which from now on moves as it would with the body attached. `yielding` is 1 if
  /// the holds yield to the impulse that they already bear, or 0.
  HWY_INLINE void eliminate(const JoinedBody& body, JoinedBody& parent, WideFloat yielding) {
    // How a unit of each equation's impulse turns the body against its parent.
    WideVec3 turning[max_equations];
    WideFloat row[max_equations];
    const WideVec3 error = motion_at(body.velocity, anchor.arm) - motion_at(parent.velocity, anchor.parent_arm);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      const WideMotion own = body.response.to_push(axis, anchor.arm);
      const WideMotion held = parent.response.to_push(axis, anchor.parent_arm);
      const WideVec3 parting = motion_at(own, anchor.arm) + motion_at(held, anchor.parent_arm);
      turning[axis] = own.angular + held.angular;
#pragma GCC unroll 3
      for (int earlier = 0; earlier <= axis; ++earlier) row[earlier] = part_of(parting, earlier);
      const WideFloat softness = max(anchor.softness, row[axis] * splat(least_compliance));
      set_equation(axis, row, held, softness,
                   part_of(error - anchor.target, axis) + softness * yielding * part_of(anchor.impulse, axis));
    }

    int count = 3;
    for (AngleHold& hold : held_angles()) {
      const WideMask acts = hold.bound != splat(0);
      if (!is_any(acts)) continue;
      const WideMotion held = parent.response.to_torque(hold.direction);
      turning[count] = body.response.to_torque(hold.direction).angular + held.angular;
      for (int earlier = 0; earlier <= count; ++earlier) row[earlier] = dot(turning[earlier], hold.direction);
      const WideFloat softness = max(hold.softness, row[count] * splat(least_compliance));
      const WideFloat excess = dot(body.velocity.angular - parent.velocity.angular, hold.direction) -
                               select(hold.bound > splat(0), hold.least, hold.most);
      acting_[count - 3] = &hold;
      set_equation(count++, row, held, hn::IfThenElseZero(acts, softness), excess + softness * yielding * hold.impulse);
    }
    equation_count_ = count;

    JoinedBody joined = parent;
    for (const Equation& equation : std::span(equations_, count)) {
      joined.velocity = minus(joined.velocity, equation.parent_answer, equation.impulse);
      joined.response.stiffen(equation.parent_answer, equation.mass);
    }
    parent = joined;
  }

  /// Finds the impulses, once the joints nearer the root have theirs, and returns their sum about the anchor.
  HWY_INLINE WideMotion substitute(WideMask is_unfinished, JoinedBody& body, JoinedBody& parent) {
    const WideMotion above = parent.received;
    const auto finish = [&](int index) HWY_ATTR {
      const Equation& equation = equations_[index];
      const WideMotion& answer = equation.parent_answer;
      const WideFloat impulse = hn::IfThenElseZero(
          is_unfinished,
          equation.impulse + equation.mass * (dot(answer.linear, above.linear) + dot(answer.angular, above.angular)));
      for (int earlier = 0; earlier < index; ++earlier)
        equations_[earlier].impulse = equations_[earlier].impulse - coupling(index, earlier) * impulse;
      return impulse;
    };

    WideVec3 torque = splat(Vec3{});
    for (int index = equation_count_ - 1; index >= 3; --index) {
      AngleHold& hold = *acting_[index - 3];
      const WideFloat impulse = finish(index);
      hold.impulse = hold.impulse + impulse;
      torque = torque + hold.direction * impulse;
    }
    const WideFloat z = finish(2), y = finish(1), x = finish(0);
    const WideVec3 impulse{x, y, z};
    anchor.impulse = anchor.impulse + impulse;
    body.received = {body.received.linear + impulse, body.received.angular + (cross(anchor.arm, impulse) + torque)};
    parent.received = {above.linear - impulse, above.angular - (cross(anchor.parent_arm, impulse) + torque)};
    return {impulse, torque};
  }

 private:
  static constexpr int max_equations = 3 + held_angle_count;

  /// A hold that acts, made independent of those before it in its joint.
  struct Equation {
    WideMotion parent_answer;  ///< The velocity that a unit of its impulse takes from the parent.
    WideFloat mass;            ///< The impulse for a unit of speed.
    WideFloat impulse;         ///< If no joint nearer the root acted.
  };

  /// What an earlier equation takes back of a later one's impulse.
  HWY_INLINE WideFloat& coupling(int later, int earlier) { return couplings_[later * (later - 1) / 2 + earlier]; }

  /// `row` holds its speed for a unit of impulse in each equation up to itself. With no softness it does not act.
  HWY_INLINE void set_equation(int index, WideFloat (&row)[max_equations], WideMotion held, WideFloat softness,
                               WideFloat error) {
    WideFloat response = row[index];
    for (int earlier = 0; earlier < index; ++earlier) {
      const Equation& other = equations_[earlier];
      WideFloat effect = row[earlier];
      for (int first = 0; first < earlier; ++first) effect = effect - row[first] * coupling(earlier, first);
      row[earlier] = effect;
      const WideFloat share = coupling(index, earlier) = effect * other.mass;
      held = minus(held, other.parent_answer, share);
      response = response - share * effect;
      error = error + effect * other.impulse;
    }
    const WideFloat mass = hn::IfThenElseZero(softness > splat(0), splat(1) / (max(response, splat(0)) + softness));
    equations_[index] = {held, mass, negate(error * mass)};
  }

  Equation equations_[max_equations];
  WideFloat couplings_[max_equations * (max_equations - 1) / 2];
  AngleHold* acting_[held_angle_count];  ///< The holds of the equations that follow the anchor's three.
  int equation_count_;
};

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
