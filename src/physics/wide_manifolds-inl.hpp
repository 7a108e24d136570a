// What the contact kernels share. The two bodies' velocities are reduced to the six axes of a manifold's frame, the
// points and the friction are solved there, and the bodies are pushed once. See ContactBlock for the axes.
// Include this after <hwy/foreach_target.h>.
#if defined(SINEW_PHYSICS_WIDE_MANIFOLDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_PHYSICS_WIDE_MANIFOLDS_INL
#undef SINEW_PHYSICS_WIDE_MANIFOLDS_INL
#else
#define SINEW_PHYSICS_WIDE_MANIFOLDS_INL
#endif

#include "physics/blocks.hpp"
#include "physics/body_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

/// The place in ManifoldMasses::point_coupling of two different points.
constexpr int coupling_index(int i, int j) { return i < j ? j * (j - 1) / 2 + i : i * (i - 1) / 2 + j; }

/// Calls `body` with each point's number as a constant, so that arrays over the points can stay in registers.
template <class Body>
HWY_INLINE void for_each_point(const Body& body) {
  static_assert(max_manifold_points == 4);
  body(std::integral_constant<int, 0>());
  body(std::integral_constant<int, 1>());
  body(std::integral_constant<int, 2>());
  body(std::integral_constant<int, 3>());
}

/// The manifolds in one vector's worth of lanes.
class WideManifolds {
 protected:
  /// A relative motion, or an impulse on B, on the axes of a manifold.
  struct Local {
    WideVec3 press, slip;
  };

  struct Points {
    WideFloat impulse[max_manifold_points];
    WideFloat least[max_manifold_points];
    WideFloat wanted[max_manifold_points];  ///< The impulse that would satisfy the point, given those of the others.
    WideFloat gain[max_manifold_points];    ///< How much less it wants for each unit of speed that the others give it.
  };

  HWY_INLINE WideManifolds(ContactBlock& block, ManifoldMasses& masses, int lane, const BodyAccess& access)
      : block_(block),
        masses_(masses),
        lane_(lane),
        access_(access),
        normal_(load(block.normal, lane)),
        tangent_(load(block.tangent, lane)),
        bitangent_(cross(normal_, tangent_)) {}

  HWY_INLINE const std::int32_t* bodies_a() const { return block_.head.body_a + lane_; }
  HWY_INLINE const std::int32_t* bodies_b() const { return block_.head.body_b + lane_; }
  HWY_INLINE WideFloat get(const FloatLanes& field) const { return load(field + lane_); }
  HWY_INLINE void set(FloatLanes& field, WideFloat value) const { store(value, field + lane_); }
  HWY_INLINE WideVec3 arm_a() const { return load(block_.arm_a, lane_); }
  HWY_INLINE WideVec3 arm_b() const { return load(block_.arm_b, lane_); }

  HWY_INLINE WideMat3 press_to_slip() const {
    const auto& columns = masses_.press_to_slip;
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

  /// What friction is to stop: the slip against the surface, which may itself be moving.
  HWY_INLINE WideVec3 sliding(const WideVec3& slip, const Substep& substep) const {
    if (HWY_LIKELY(!substep.has_moving_surfaces)) return slip;
    return {slip.x - get(block_.surface_velocity[0]), slip.y - get(block_.surface_velocity[1]), slip.z};
  }

  HWY_INLINE WideFloat at_point(const WideVec3& press, int point) const {
    return press.x + press.y * get(block_.lever[point][0]) + press.z * get(block_.lever[point][1]);
  }

  HWY_INLINE void add_press(WideVec3& press, int point, WideFloat impulse) const {
    press = press + WideVec3{impulse, impulse * get(block_.lever[point][0]), impulse * get(block_.lever[point][1])};
  }

  HWY_INLINE void apply(const Local& impulse, WideBody& a, WideBody& b) const {
    const WideVec3 linear = normal_ * impulse.press.x + tangent_ * impulse.slip.x + bitangent_ * impulse.slip.y;
    const WideVec3 angular = tangent_ * impulse.press.y + bitangent_ * impulse.press.z + normal_ * impulse.slip.z;
    pull(a, linear, angular + cross(arm_a(), linear));
    push(b, linear, angular + cross(arm_b(), linear));
  }

  /// Projected Gauss-Seidel over the points of each manifold.
  HWY_INLINE void sweep_points(Points& points) const {
    for_each_point([&](auto i) HWY_ATTR {
      const WideFloat impulse = max(points.wanted[i], points.least[i]);
      const WideFloat change = impulse - points.impulse[i];
      points.impulse[i] = impulse;
      for_each_point([&](auto j) HWY_ATTR {
        if constexpr (i != j) {
          const WideFloat share = points.gain[j] * get(masses_.point_coupling[coupling_index(i, j)]);
          points.wanted[j] = points.wanted[j] - change * share;
        }
      });
    });
  }

  /// The slip impulse that opposes `slip`, as far as `support` allows. `before` has been applied already, and the
  /// search begins at `start`.
  HWY_INLINE WideVec3 solve_friction(const WideVec3& slip, WideFloat support, const WideVec3& before,
                                     const WideVec3& start) const {
    const WideFloat limit = get(block_.friction) * support, mass = get(masses_.slide_mass);

    WideVec3 after{start.x - mass * slip.x, start.y - mass * slip.y, start.z};
    const WideFloat fit = factor_to_fit(sqrt(after.x * after.x + after.y * after.y), limit);
    after.x = after.x * fit;
    after.y = after.y * fit;

    const WideFloat twist = slip.z + (after.x - before.x) * get(masses_.slide_to_twist[0]) +
                            (after.y - before.y) * get(masses_.slide_to_twist[1]);
    const WideFloat twist_limit = limit * get(block_.twist_radius);
    after.z = clamp(start.z - get(masses_.twist_mass) * twist, negate(twist_limit), twist_limit);
    return after;
  }

  /// Fills in the masses, and returns the press velocities for a unit of impulse on each press axis.
  HWY_INLINE WideMat3 compute_masses(const WideBody& a, const WideBody& b) const {
    const auto make_axis = [&](const WideVec3& on_a, const WideVec3& on_b) HWY_ATTR {
      return Axis{on_a, on_b, a.inverse_inertia * on_a, b.inverse_inertia * on_b};
    };
    const auto along = [&](const WideVec3& v) HWY_ATTR { return make_axis(cross(arm_a(), v), cross(arm_b(), v)); };
    const auto about = [&](const WideVec3& v) HWY_ATTR { return make_axis(v, v); };
    const WideFloat inverse_mass = a.inverse_mass + b.inverse_mass;
    const Axis press[3] = {along(normal_), about(tangent_), about(bitangent_)};
    const Axis slip[3] = {along(tangent_), along(bitangent_), about(normal_)};

    WideMat3 press_to_press;
    for (int i = 0; i < 3; ++i) {
      press_to_press.columns[i] = {coupling(press[0], press[i]), coupling(press[1], press[i]),
                                   coupling(press[2], press[i])};
      store(WideVec3{coupling(slip[0], press[i]), coupling(slip[1], press[i]), coupling(slip[2], press[i])},
            masses_.press_to_slip[i], lane_);
    }
    press_to_press.columns[0].x = press_to_press.columns[0].x + inverse_mass;
    for (int i = 0; i < max_manifold_points; ++i) {
      const WideVec3 response = press_to_press * WideVec3{splat(1), get(block_.lever[i][0]), get(block_.lever[i][1])};
      set(masses_.point_mass[i], reciprocal_or_zero(at_point(response, i)));
      for (int j = 0; j < i; ++j) set(masses_.point_coupling[coupling_index(i, j)], at_point(response, j));
    }

    // One mass for both sliding directions, the lighter, so that friction ends up exactly against the sliding.
    const WideFloat first = coupling(slip[0], slip[0]), second = coupling(slip[1], slip[1]);
    set(masses_.slide_mass, reciprocal_or_zero(inverse_mass + max(first, second) + abs(coupling(slip[0], slip[1]))));
    set(masses_.slide_to_twist[0], coupling(slip[2], slip[0]));
    set(masses_.slide_to_twist[1], coupling(slip[2], slip[1]));
    set(masses_.twist_mass, reciprocal_or_zero(coupling(slip[2], slip[2])));
    return press_to_press;
  }

  ContactBlock& block_;
  ManifoldMasses& masses_;
  int lane_;
  const BodyAccess& access_;

 private:
  /// One of the six axes, as the turn that it gives each body's arm, and each body's answer to a unit impulse on it.
  struct Axis {
    WideVec3 on_a, on_b, spin_a, spin_b;
  };

  /// The speed on one axis that comes of turning the bodies with a unit impulse on another.
  static HWY_INLINE WideFloat coupling(const Axis& p, const Axis& q) {
    return dot(p.on_a, q.spin_a) + dot(p.on_b, q.spin_b);
  }

  WideVec3 normal_, tangent_, bitangent_;
};

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
