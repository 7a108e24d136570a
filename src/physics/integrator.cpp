#include "physics/integrator.hpp"

#include "physics/limits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "integrator.cpp"
#include <hwy/foreach_target.h>

#include "physics/body_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

/// The share by which a stale inertia may misjudge the energy of a spin.
constexpr float max_inertia_error = 0.01F;

/// Also turns NaN into a number, so that nothing that follows has to expect it.
HWY_INLINE WideVec3 confine(const WideVec3& v, float limit) {
  const WideFloat low = splat(-limit), high = splat(limit);
  return {clamp(v.x, low, high), clamp(v.y, low, high), clamp(v.z, low, high)};
}

/// SolverRow's two fields of inertia.
struct Inertia {
  WideVec4 moments, products;
};

HWY_INLINE Inertia to_world(const WideVec4& principal, const WideQuat& rotation, float is_fresh) {
  const WideMat3 axes = transpose(to_mat3(rotation));
  const WideVec3 &x = axes.columns[0], &y = axes.columns[1], &z = axes.columns[2];
  const WideVec3 scaled_x = x * xyz(principal), scaled_y = y * xyz(principal), scaled_z = z * xyz(principal);
  return {{dot(scaled_x, x), dot(scaled_y, y), dot(scaled_z, z), principal.w},
          {dot(scaled_x, y), dot(scaled_x, z), dot(scaled_y, z), splat(is_fresh)}};
}

/// As Bodies::inverse_inertia() does it. Lanes with no lock keep their bits.
HWY_INLINE Inertia with_locks(const Inertia& inertia, const BodyRows& rows, const std::int32_t* bodies) {
  if (rows.locked_count == 0) return inertia;
  const WideVec4 locks = gather(rows.locks.origin(), bodies, &LockRow::angular);
  WideMat3 matrix = to_inverse_inertia(inertia.moments, inertia.products);
  const auto lock = [&](int axis, WideFloat WideVec3::*part) HWY_ATTR {
    const WideVec3 answer = matrix.columns[axis], share = answer * reciprocal_or_zero(answer.*part);
    const WideMask is_locked = xyz(locks).*part > splat(0);
    for (WideVec3& column : matrix.columns) column = select(is_locked, column - share * (column.*part), column);
    matrix.columns[axis] = select(is_locked, splat(Vec3{}), matrix.columns[axis]);
  };
  lock(0, &WideVec3::x);
  lock(1, &WideVec3::y);
  lock(2, &WideVec3::z);
  const WideVec3 x = unlocked(matrix.columns[0], locks), y = unlocked(matrix.columns[1], locks);
  return {{x.x, y.y, matrix.columns[2].z, inertia.moments.w}, {x.y, x.z, y.z, inertia.products.w}};
}

/// What the loads do to the velocities in one substep. With the inertia of the step's start, a torque would pump energy
/// into a body that tumbles.
HWY_INLINE WideMotion load_change(const BodyRows& rows, const std::int32_t* bodies, WideFloat duration) {
  const WideQuat rotation =
      gather(rows.solver.origin(), bodies, &SolverRow::turn) * gather(rows.poses.origin(), bodies, &PoseRow::rotation);
  const Inertia inertia =
      with_locks(to_world(gather(rows.masses.origin(), bodies, &MassRow::inverse_moments), rotation, 0), rows, bodies);
  const WideVec3 force = xyz(gather(rows.loads.origin(), bodies, &LoadRow::force));
  const WideVec3 torque = xyz(gather(rows.loads.origin(), bodies, &LoadRow::torque));
  return {force * (inertia.moments.w * duration),
          to_inverse_inertia(inertia.moments, inertia.products) * (torque * duration)};
}

HWY_INLINE void clear_loads(BodyRows& rows, const std::int32_t* bodies) {
  if (!is_any(gather(rows.masses.origin(), bodies, &MassRow::damping).z > splat(0))) return;
  for (int lane = 0; lane < lane_count && bodies[lane] != nobody; ++lane) {
    rows.loads.edit(bodies[lane]) = {};
    rows.masses[bodies[lane]].damping.z = 0;
  }
}

HWY_INLINE WideMotion obey_locks(const WideMotion& motion, const BodyRows& rows, const std::int32_t* bodies) {
  return rows.locked_count > 0 ? unlocked(motion, rows.locks.origin(), bodies) : motion;
}

HWY_INLINE WideMotion apply_forces(const WideMotion& velocity, const BodyRows& rows, const std::int32_t* bodies,
                                   const Substep& substep) {
  const WideFloat gravity_share = gather(rows.masses.origin(), bodies, &MassRow::gyroscopic).w;
  const WideVec4 damping = gather(rows.masses.origin(), bodies, &MassRow::damping);
  const WideFloat one = splat(1), duration = splat(substep.duration);
  const WideVec3 fall = splat(substep.gravity * substep.duration) * gravity_share;
  WideMotion pushed{velocity.linear + fall, velocity.angular};
  if (const WideMask is_loaded = damping.z > splat(0); is_any(is_loaded)) {
    const WideMotion change = load_change(rows, bodies, duration);
    pushed = {select(is_loaded, pushed.linear + change.linear, pushed.linear),
              select(is_loaded, pushed.angular + change.angular, pushed.angular)};
  }
  return obey_locks(
      {pushed.linear * (one / (one + duration * damping.x)), pushed.angular * (one / (one + duration * damping.y))},
      rows, bodies);
}

/// How much a free body's angular velocity changes in half a substep, by the implicit midpoint rule on Euler's
/// equations. With a turn at the midpoint's velocity, that keeps both energy and angular momentum (Lewis and Simo,
/// "Conserving algorithms for the dynamics of Hamiltonian systems on Lie groups", 1994).
HWY_INLINE WideVec3 gyroscopic_half_change(const WideVec3& angular, const WideQuat& rotation, const WideVec3& factors,
                                           WideFloat half_duration) {
  const WideVec3 start = rotate(inverse(rotation), angular);
  const auto change_at = [&](const WideVec3& w) HWY_ATTR {
    return factors * WideVec3{w.y * w.z, w.z * w.x, w.x * w.y} * half_duration;
  };
  // No factor is over 1 in size, so the iteration converges unless the body turns a radian in a substep.
  const WideVec3 change = change_at(start + change_at(start + change_at(start)));
  const WideMask converges = dot(start, start) * (half_duration * half_duration) < splat(0.25F);
  return select(converges, rotate(rotation, change), splat(Vec3{}));
}

/// The tangent of the half angle is taken as its Pade approximant x / (1 - x^2 / 3), which is off by x^5 / 45.
HWY_INLINE WideQuat turn_by_twice(const WideVec3& half_angle) {
  const WideFloat w = splat(1) - dot(half_angle, half_angle) * splat(1.0F / 3);
  return normalize(WideQuat{half_angle.x, half_angle.y, half_angle.z, max(w, splat(0))});
}

struct Progress {
  WideVec3 shift;
  WideQuat turn;
  WideQuat last_turn;  ///< A substep ago.
};

/// Lets the bodies coast for one substep.
HWY_INLINE Progress drift(WideMotion& velocity, BodyRows& rows, const std::int32_t* bodies, const Substep& substep) {
  SolverRow* solver = rows.solver.origin();
  const WideFloat half_duration = splat(substep.duration / 2);
  const WideQuat turn = gather(solver, bodies, &SolverRow::turn);
  const WideQuat rotation = turn * gather(rows.poses.origin(), bodies, &PoseRow::rotation);
  const WideVec3 factors = xyz(gather(rows.masses.origin(), bodies, &MassRow::gyroscopic));

  const WideVec3 half_change = gyroscopic_half_change(velocity.angular, rotation, factors, half_duration);
  const WideVec3 middle = velocity.angular + half_change;
  const WideQuat step = turn_by_twice(middle * half_duration);
  velocity.angular = middle + rotate(step, half_change);

  const Progress progress{xyz(gather(solver, bodies, &SolverRow::shift)) + velocity.linear * splat(substep.duration),
                          step * turn, turn};
  scatter(widen(progress.shift), solver, bodies, &SolverRow::shift);
  scatter(progress.turn, solver, bodies, &SolverRow::turn);
  return progress;
}

HWY_INLINE WideMotion read_velocity(const BodyRows& rows, const std::int32_t* bodies) {
  const WideMotion velocity = gather(rows.velocities.origin(), bodies);
  return obey_locks({confine(velocity.linear, max_speed), confine(velocity.angular, max_speed)}, rows, bodies);
}

/// The inertia of the step's start serves most bodies. On a slender one that tumbles, it would take the easy spin about
/// the long axis for one about where that axis was, at many times the energy. So from the substep in which the error
/// would show, the inertia turns with the body. Returns what the impulses that gave `reaction` would give now.
HWY_INLINE WideVec3 turn_inertia(const Progress& progress, const WideVec3& reaction, BodyRows& rows,
                                 const std::int32_t* bodies) {
  SolverRow* solver = rows.solver.origin();
  const WideVec4 principal = gather(rows.masses.origin(), bodies, &MassRow::inverse_moments);
  const WideFloat least = min(principal.x, min(principal.y, principal.z));
  const WideFloat spread = max(principal.x, max(principal.y, principal.z)) - least;
  const WideVec4 products = gather(solver, bodies, &SolverRow::inverse_products);
  const WideMask was_fresh = products.w > splat(0);
  const WideFloat angle_squared = dot(xyz(progress.turn), xyz(progress.turn)) * splat(4);
  const WideMask is_due = hn::Or(was_fresh, angle_squared * spread > least * splat(max_inertia_error));
  if (!is_any(is_due)) return reaction;

  const WideQuat start = gather(rows.poses.origin(), bodies, &PoseRow::rotation);
  const WideQuat then = select(was_fresh, progress.last_turn * start, start), now = progress.turn * start;
  const Inertia inertia = with_locks(to_world(principal, now, 1), rows, bodies);
  const WideVec4 moments = gather(solver, bodies, &SolverRow::inverse_moments);
  scatter(select(is_due, inertia.moments, moments), solver, bodies, &SolverRow::inverse_moments);
  scatter(select(is_due, inertia.products, products), solver, bodies, &SolverRow::inverse_products);

  const WideVec3 resistance{reciprocal_or_zero(principal.x), reciprocal_or_zero(principal.y),
                            reciprocal_or_zero(principal.z)};
  const WideVec3 momentum = rotate(then, rotate(inverse(then), reaction) * resistance);
  return select(is_due, to_inverse_inertia(inertia.moments, inertia.products) * momentum, reaction);
}

void begin_step(const std::int32_t* bodies, BodyRows& rows, const Substep& substep) {
  const Inertia inertia = with_locks(to_world(gather(rows.masses.origin(), bodies, &MassRow::inverse_moments),
                                              gather(rows.poses.origin(), bodies, &PoseRow::rotation), 0),
                                     rows, bodies);
  SolverRow* solver = rows.solver.origin();
  const WideFloat zero = splat(0);
  scatter({zero, zero, zero, zero}, solver, bodies, &SolverRow::shift);
  scatter({zero, zero, zero, splat(1)}, solver, bodies, &SolverRow::turn);
  scatter(inertia.moments, solver, bodies, &SolverRow::inverse_moments);
  scatter(inertia.products, solver, bodies, &SolverRow::inverse_products);

  const WideMotion velocity = apply_forces(read_velocity(rows, bodies), rows, bodies, substep);
  scatter(velocity, rows.unconstrained.origin(), bodies);
  scatter(velocity, rows.velocities.origin(), bodies);
}

/// To warm start a substep is to apply every constraint's impulse again. Their sum on a body is just what they did to
/// it in the substep before, so it takes one subtraction here in place of a pass over all constraints.
void next_substep(const std::int32_t* bodies, BodyRows& rows, const Substep& substep) {
  WideMotion velocity = read_velocity(rows, bodies);
  const WideMotion before = gather(rows.unconstrained.origin(), bodies);
  WideMotion reaction{velocity.linear - before.linear, velocity.angular - before.angular};
  reaction.angular = turn_inertia(drift(velocity, rows, bodies, substep), reaction.angular, rows, bodies);
  velocity = apply_forces(velocity, rows, bodies, substep);
  scatter(velocity, rows.unconstrained.origin(), bodies);
  scatter({velocity.linear + reaction.linear, velocity.angular + reaction.angular}, rows.velocities.origin(), bodies);
}

void end_step(const std::int32_t* bodies, BodyRows& rows, const Substep& substep) {
  WideMotion velocity = read_velocity(rows, bodies);
  const Progress progress = drift(velocity, rows, bodies, substep);
  scatter(velocity, rows.velocities.origin(), bodies);
  turn_inertia(progress, splat(Vec3{}), rows, bodies);
  clear_loads(rows, bodies);

  PoseRow* poses = rows.poses.origin();
  const WideVec3 center = xyz(gather(poses, bodies, &PoseRow::center)) + progress.shift;
  scatter(widen(confine(center, max_coordinate)), poses, bodies, &PoseRow::center);
  scatter(normalize(progress.turn * gather(poses, bodies, &PoseRow::rotation)), poses, bodies, &PoseRow::rotation);
}

}  // namespace

void integrate_bodies(Phase phase, std::span<const std::int32_t> bodies, BodyRows& rows, const Substep& substep) {
  const auto advance = phase == Phase::begin ? begin_step : phase == Phase::between ? next_substep : end_step;
  for (std::size_t first = 0; first < bodies.size() && bodies[first] != nobody; first += lane_count) {
    advance(&bodies[first], rows, substep);
  }
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(integrate_bodies);

void integrate_bodies(Phase phase, std::span<const std::int32_t> bodies, BodyRows& rows, const Substep& substep) {
  HWY_DYNAMIC_DISPATCH(integrate_bodies)(phase, bodies, rows, substep);
}

}  // namespace sinew
#endif
