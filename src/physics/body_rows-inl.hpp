// Moving bodies between their rows and the lanes of vectors. Include this after <hwy/foreach_target.h>.
#if defined(SINEW_PHYSICS_BODY_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_PHYSICS_BODY_ROWS_INL
#undef SINEW_PHYSICS_BODY_ROWS_INL
#else
#define SINEW_PHYSICS_BODY_ROWS_INL
#endif

#include "math/wide-inl.hpp"
#include "physics/body_rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

using WideVec4 = WideQuat;

HWY_INLINE bool is_any(WideMask mask) { return !hn::AllFalse(FloatTag(), mask); }

HWY_INLINE WideVec4 widen(const WideVec3& v) { return {v.x, v.y, v.z, splat(0)}; }

#if HWY_TARGET == HWY_SCALAR

template <class Row, class Field>
HWY_INLINE WideVec4 gather(const Row* rows, const std::int32_t* bodies, Field Row::*member) {
  const Field& field = rows[*bodies].*member;
  return {splat(field.x), splat(field.y), splat(field.z), splat(field.w)};
}

template <class Row, class Field>
HWY_INLINE void scatter(const WideVec4& v, Row* rows, const std::int32_t* bodies, Field Row::*member) {
  rows[*bodies].*member = {hn::GetLane(v.x), hn::GetLane(v.y), hn::GetLane(v.z), hn::GetLane(v.w)};
}

#else

/// Transposes the 4 by 4 matrix in each 128-bit part.
HWY_INLINE WideVec4 transpose_parts(const WideVec4& v) {
  const FloatTag floats;
  const hn::Repartition<std::uint64_t, FloatTag> pairs;
  const auto xy_low = hn::BitCast(pairs, hn::InterleaveLower(floats, v.x, v.y));
  const auto xy_high = hn::BitCast(pairs, hn::InterleaveUpper(floats, v.x, v.y));
  const auto zw_low = hn::BitCast(pairs, hn::InterleaveLower(floats, v.z, v.w));
  const auto zw_high = hn::BitCast(pairs, hn::InterleaveUpper(floats, v.z, v.w));
  return {hn::BitCast(floats, hn::InterleaveLower(pairs, xy_low, zw_low)),
          hn::BitCast(floats, hn::InterleaveUpper(pairs, xy_low, zw_low)),
          hn::BitCast(floats, hn::InterleaveLower(pairs, xy_high, zw_high)),
          hn::BitCast(floats, hn::InterleaveUpper(pairs, xy_high, zw_high))};
}

/// The fields of every fourth body, one in each 128-bit part.
template <class Tag, class Row, class Field>
HWY_INLINE hn::Vec<Tag> load_parts(Tag tag, const Row* rows, const std::int32_t* bodies, Field Row::*member) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::Load(tag, reinterpret_cast<const float*>(&(rows[*bodies].*member)));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_parts(half, rows, bodies + hn::MaxLanes(half), member),
                       load_parts(half, rows, bodies, member));
  }
}

template <class Tag, class Row, class Field>
HWY_INLINE void store_parts(hn::Vec<Tag> v, Tag tag, Row* rows, const std::int32_t* bodies, Field Row::*member) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    hn::Store(v, tag, reinterpret_cast<float*>(&(rows[*bodies].*member)));
  } else {
    const hn::Half<Tag> half;
    store_parts(hn::LowerHalf(half, v), half, rows, bodies, member);
    store_parts(hn::UpperHalf(half, v), half, rows, bodies + hn::MaxLanes(half), member);
  }
}

/// One field of each lane's body.
template <class Row, class Field>
HWY_INLINE WideVec4 gather(const Row* rows, const std::int32_t* bodies, Field Row::*member) {
  const FloatTag tag;
  return transpose_parts({load_parts(tag, rows, bodies, member), load_parts(tag, rows, bodies + 1, member),
                          load_parts(tag, rows, bodies + 2, member), load_parts(tag, rows, bodies + 3, member)});
}

template <class Row, class Field>
HWY_INLINE void scatter(const WideVec4& v, Row* rows, const std::int32_t* bodies, Field Row::*member) {
  const WideVec4 parts = transpose_parts(v);
  store_parts(parts.x, FloatTag(), rows, bodies, member);
  store_parts(parts.y, FloatTag(), rows, bodies + 1, member);
  store_parts(parts.z, FloatTag(), rows, bodies + 2, member);
  store_parts(parts.w, FloatTag(), rows, bodies + 3, member);
}

#endif

/// A velocity, or any small motion: of the centre of mass, and about it.
struct WideMotion {
  WideVec3 linear, angular;
};

HWY_INLINE WideMotion gather(const VelocityRow* rows, const std::int32_t* bodies) {
  return {xyz(gather(rows, bodies, &VelocityRow::linear)), xyz(gather(rows, bodies, &VelocityRow::angular))};
}

HWY_INLINE void scatter(const WideMotion& velocity, VelocityRow* rows, const std::int32_t* bodies) {
  scatter(widen(velocity.linear), rows, bodies, &VelocityRow::linear);
  scatter(widen(velocity.angular), rows, bodies, &VelocityRow::angular);
}

HWY_INLINE WideVec3 unlocked(const WideVec3& v, const WideVec4& locks) {
  const WideFloat zero = splat(0);
  return {select(locks.x > zero, zero, v.x), select(locks.y > zero, zero, v.y), select(locks.z > zero, zero, v.z)};
}

/// The part of `motion` that the bodies' locks allow.
HWY_INLINE WideMotion unlocked(const WideMotion& motion, const LockRow* locks, const std::int32_t* bodies) {
  return {unlocked(motion.linear, gather(locks, bodies, &LockRow::linear)),
          unlocked(motion.angular, gather(locks, bodies, &LockRow::angular))};
}

/// From the two fields of a SolverRow.
HWY_INLINE WideMat3 to_inverse_inertia(const WideVec4& moments, const WideVec4& products) {
  return {
      {{moments.x, products.x, products.y}, {products.x, moments.y, products.z}, {products.y, products.z, moments.z}}};
}

/// One end of the constraints in a vector.
struct WideBody {
  WideMotion velocity;
  WideFloat inverse_mass;
  WideMat3 inverse_inertia;
  WideMask has_turned;  ///< Whether its inertia has changed since the step began.
};

/// The rows as a constraint kernel sees them, on one member of the team.
class BodyAccess {
 public:
  BodyAccess(BodyRows& rows, int member)
      : velocities_(rows.velocities.origin()),
        unconstrained_(rows.unconstrained.origin()),
        solver_(rows.solver.origin()),
        locks_(rows.locked_count > 0 ? rows.locks.origin() : nullptr),
        sink_(sink_of(member)) {}

  HWY_INLINE WideBody read(const std::int32_t* bodies) const {
    const WideVec4 moments = gather(solver_, bodies, &SolverRow::inverse_moments);
    const WideVec4 products = gather(solver_, bodies, &SolverRow::inverse_products);
    return {gather(velocities_, bodies), moments.w, to_inverse_inertia(moments, products), products.w > splat(0)};
  }

  HWY_INLINE WideVec3 shift(const std::int32_t* bodies) const {
    return xyz(gather(solver_, bodies, &SolverRow::shift));
  }
  HWY_INLINE WideQuat turn(const std::int32_t* bodies) const { return gather(solver_, bodies, &SolverRow::turn); }
  HWY_INLINE WideMotion unconstrained(const std::int32_t* bodies) const { return gather(unconstrained_, bodies); }

  /// The part of `motion` that the bodies' locks allow. write() and kick() see to that themselves.
  HWY_INLINE WideMotion allowed(const WideMotion& motion, const std::int32_t* bodies) const {
    return locks_ != nullptr ? unlocked(motion, locks_, bodies) : motion;
  }

  /// Stores the velocities of the lanes that have an inverse mass.
  HWY_INLINE void write(const WideBody& body, const std::int32_t* bodies) const {
    write(body.velocity, body.inverse_mass > splat(0), bodies);
  }
  HWY_INLINE void write(const WideMotion& velocity, WideMask chosen, const std::int32_t* bodies) const {
    write(velocity, chosen, velocities_, bodies);
  }

  /// Changes the velocities of the chosen lanes once: the next substep's warm start does not repeat it.
  HWY_INLINE void kick(const WideMotion& change, WideMask chosen, const std::int32_t* bodies) const {
    for (VelocityRow* rows : {velocities_, unconstrained_}) {
      const WideMotion before = gather(rows, bodies);
      write({before.linear + change.linear, before.angular + change.angular}, chosen, rows, bodies);
    }
  }

 private:
  HWY_INLINE void write(const WideMotion& velocity, WideMask chosen, VelocityRow* rows,
                        const std::int32_t* bodies) const {
    const IntTag tag;
    alignas(64) std::int32_t targets[lane_count];
    hn::Store(hn::IfThenElse(hn::RebindMask(tag, chosen), hn::Load(tag, bodies), hn::Set(tag, sink_)), tag, targets);
    scatter(velocity, rows, targets);
    if (HWY_UNLIKELY(locks_ != nullptr)) obey_locks(rows, bodies, targets);
  }

  /// A constraint takes a body to be free along its locked axes, so it pushes too gently and converges from below.
  /// Kept out of line, so that a world with no locks pays only for the test.
  HWY_NOINLINE void obey_locks(VelocityRow* rows, const std::int32_t* bodies, const std::int32_t* targets) const {
    scatter(unlocked(gather(rows, targets), locks_, bodies), rows, targets);
  }

  VelocityRow* velocities_;
  VelocityRow* unconstrained_;
  const SolverRow* solver_;
  const LockRow* locks_;
  std::int32_t sink_;
};

/// Applies an impulse and an angular impulse at the centre of mass.
HWY_INLINE void push(WideBody& body, const WideVec3& impulse, const WideVec3& angular_impulse) {
  body.velocity.linear = body.velocity.linear + impulse * body.inverse_mass;
  body.velocity.angular = body.velocity.angular + body.inverse_inertia * angular_impulse;
}

/// The same, with both reversed.
HWY_INLINE void pull(WideBody& body, const WideVec3& impulse, const WideVec3& angular_impulse) {
  body.velocity.linear = body.velocity.linear - impulse * body.inverse_mass;
  body.velocity.angular = body.velocity.angular - body.inverse_inertia * angular_impulse;
}

/// The motion of the point at `arm` from the centre of mass.
HWY_INLINE WideVec3 motion_at(const WideMotion& motion, const WideVec3& arm) {
  return motion.linear + cross(motion.angular, arm);
}

/// Zero where `value` is zero, as it is in an empty lane.
HWY_INLINE WideFloat reciprocal_or_zero(WideFloat value) {
  return hn::IfThenElseZero(value > splat(1e-30F), splat(1) / value);
}

/// The factor that shortens something of size `size` to `limit`, or 1 if it is no longer.
HWY_INLINE WideFloat factor_to_fit(WideFloat size, WideFloat limit) {
  return select(size > limit, limit / size, splat(1));
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
