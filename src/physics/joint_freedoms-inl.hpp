// The motors, friction and limits on the free axes of general joints. Include this after <hwy/foreach_target.h>.
#if defined(SINEW_PHYSICS_JOINT_FREEDOMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_PHYSICS_JOINT_FREEDOMS_INL
#undef SINEW_PHYSICS_JOINT_FREEDOMS_INL
#else
#define SINEW_PHYSICS_JOINT_FREEDOMS_INL
#endif

#include "physics/joint_system-inl.hpp"
#include "physics/limits.hpp"
#include "physics/substep.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

/// Sequential impulses within one joint, on what is left of its system once the locked axes are gone.
class JointFreedoms {
 public:
  /// `features` are those of any lane of the block.
  HWY_INLINE JointFreedoms(GeneralJointBlock& block, int lane, std::int32_t features, const JointAxes& axes,
                           JointSystem& system, Pass pass, const Substep& substep)
      : block_(block),
        lane_(lane),
        features_(features),
        axes_(axes),
        system_(system),
        is_relaxing_(pass == Pass::relax),
        softness_(is_relaxing_ ? Softness{} : substep.joint),
        duration_(substep.duration) {}

  HWY_INLINE void solve() {
    for (int axis = 0; axis < joint_axis_count; ++axis) {
      if (has(driven_axis, axis) || has(rubbing_axis, axis) || has(limited_axis, axis)) prepare(axis);
    }
    if (has(round_swing)) prepare_cone();

    if (is_relaxing_) note_distance_to_go();

    // Limits go last, since they matter most.
    for (int axis = 0; axis < joint_axis_count; ++axis) {
      if (has(driven_axis, axis)) drive(axis);
      if (has(rubbing_axis, axis)) rub(axis);
    }
    for (int axis = 0; axis < joint_axis_count; ++axis) {
      if (has(limited_axis, axis)) limit(axis);
    }
    if (has(round_swing)) limit_cone();
  }

 private:
  /// One pass a substep cannot hold a chain of stiffer springs steady.
  static constexpr float max_radians_per_substep = 1;

  HWY_INLINE bool has(JointFeature feature, int axis = 0) const { return (features_ & feature << axis) != 0; }
  HWY_INLINE WideFloat get(const FloatLanes& field) const { return load(field + lane_); }

  /// Stores an impulse, and returns how much it has changed.
  HWY_INLINE WideFloat exchange(FloatLanes& field, WideFloat impulse) const {
    const WideFloat change = impulse - get(field);
    store(impulse, field + lane_);
    return change;
  }

  /// Finds the axis' mass, and repeats its last impulses.
  HWY_INLINE void prepare(int axis) {
    const JointDriveLanes& lanes = (block_.annex != nullptr ? *block_.annex : default_annex<JointDrives>).axes[axis];
    mass_[axis] = reciprocal_or_zero(system_.response(axis));
    system_.apply(axis, get(lanes.motor_impulse) + get(lanes.friction_impulse) + get(block_.axes[axis].limit_impulse));
  }

  HWY_INLINE void note_distance_to_go() const {
    WideFloat distance = splat(0);
    for (int axis = 0; axis < joint_axis_count; ++axis) {
      if (!has(driven_axis, axis)) continue;
      const JointDriveLanes& lanes = block_.annex->axes[axis];
      const WideFloat error = abs(axes_.position[axis] - get(lanes.target));
      distance = distance + hn::IfThenElseZero(get(lanes.frequency) > splat(0), error);
    }
    store(distance, block_.distance_to_go + lane_);
  }

  /// A spring is integrated implicitly. Its impulse is no steering, so relaxing leaves it alone.
  HWY_INLINE void drive(int axis) {
    JointDriveLanes& lanes = block_.annex->axes[axis];
    const WideFloat zero = splat(0), one = splat(1), mass = mass_[axis], before = get(lanes.motor_impulse);
    const WideFloat rigid = before - mass * (system_.speed(axis) - get(lanes.target_velocity));
    WideFloat sprung = before;
    if (!is_relaxing_) {
      const WideFloat spring_mass = get(lanes.spring_mass), duration = splat(duration_);
      const WideFloat load = select(spring_mass > zero, spring_mass * system_.response(axis), one);
      const WideFloat wanted = get(lanes.frequency) * duration;
      const WideFloat phase = wanted * factor_to_fit(wanted * sqrt(load), splat(max_radians_per_substep));
      const WideFloat stiffness = load * phase * phase;
      const WideFloat damping = stiffness + load * phase * splat(2) * get(lanes.damping_ratio);
      const WideFloat stretch = (axes_.position[axis] - get(lanes.target)) * splat(1 / duration_);
      sprung = (damping * rigid - mass * stiffness * stretch) / (one + damping);
    }
    const WideFloat most = get(lanes.max_force) * splat(duration_);
    const WideFloat impulse = clamp(select(get(lanes.frequency) > zero, sprung, rigid), negate(most), most);
    system_.apply(axis, exchange(lanes.motor_impulse, impulse));
  }

  HWY_INLINE void rub(int axis) {
    JointDriveLanes& lanes = block_.annex->axes[axis];
    const WideFloat most = get(lanes.friction) * splat(duration_);
    const WideFloat stopping = get(lanes.friction_impulse) - mass_[axis] * system_.speed(axis);
    system_.apply(axis, exchange(lanes.friction_impulse, clamp(stopping, negate(most), most)));
  }

  /// The impulse of a stop that is `room` away, given the impulse that would end all motion towards it. As at a
  /// contact, the room may close within the substep but no faster, and an overlap is a spring of limited speed.
  HWY_INLINE WideFloat stop(WideFloat room, WideFloat halting, WideFloat mass, float max_return) const {
    const WideFloat steering = room * splat(softness_.bias_rate);
    const WideFloat fit = factor_to_fit(negate(steering), splat(max_return));
    const WideFloat open = halting - mass * (room * splat(1 / duration_));
    const WideFloat closed =
        (halting - mass * steering * fit) * (splat(1) - leak_of(block_.anchors, lane_, softness_) * fit);
    return max(select(room > splat(0), open, closed), splat(0));
  }

  HWY_INLINE void limit(int axis) {
    JointAxisLanes& lanes = block_.axes[axis];
    const WideFloat mass = mass_[axis], halting = get(lanes.limit_impulse) - mass * system_.speed(axis);
    const float max_return = axis < twist_axis ? max_push_speed : max_return_spin;
    const WideFloat impulse = stop(axes_.position[axis] - get(lanes.low), halting, mass, max_return) -
                              stop(get(lanes.high) - axes_.position[axis], negate(halting), mass, max_return);
    system_.apply(axis, exchange(lanes.limit_impulse, only_with(limited_axis << axis, impulse)));
  }

  /// The stop is the ellipse's tangent where the ray through the swing meets it. Where a limit is zero, the ellipse of
  /// the other side goes on, and the axis' own limit cuts it off.
  HWY_INLINE void prepare_cone() {
    WideFloat slope[2], reach_squared = splat(0);
    for (int i = 0; i < 2; ++i) {
      const JointAxisLanes& lanes = block_.axes[swing_y_axis + i];
      const WideFloat swing = axes_.position[swing_y_axis + i], low = get(lanes.low), high = get(lanes.high);
      const WideFloat side = select(swing < splat(0), negate(low), high);
      const WideFloat radius = clamp(select(side > splat(0), side, high - low), splat(1e-3F), splat(1e3F));
      slope[i] = swing / (radius * radius);
      reach_squared = reach_squared + slope[i] * swing;
    }
    const WideFloat reach = sqrt(reach_squared);
    const WideFloat scale = only_with(round_swing, reciprocal_or_zero(sqrt(slope[0] * slope[0] + slope[1] * slope[1])));
    store((splat(1) - reach) * reach * scale, block_.cone_room + lane_);
    for (int i = 0; i < 2; ++i) store(negate(slope[i] * scale), block_.cone_inward[i] + lane_);
    push_inward(get(block_.cone_impulse));
  }

  HWY_INLINE void limit_cone() {
    const WideFloat y = get(block_.cone_inward[0]), z = get(block_.cone_inward[1]);
    const WideFloat mass =
        reciprocal_or_zero(y * y * system_.response(swing_y_axis) + z * z * system_.response(swing_z_axis) +
                           splat(2) * y * z * system_.response(swing_y_axis, swing_z_axis));
    const WideFloat speed = y * system_.speed(swing_y_axis) + z * system_.speed(swing_z_axis);
    const WideFloat impulse =
        stop(get(block_.cone_room), get(block_.cone_impulse) - mass * speed, mass, max_return_spin);
    push_inward(exchange(block_.cone_impulse, impulse));
  }

  HWY_INLINE void push_inward(WideFloat impulse) {
    for (int i = 0; i < 2; ++i) system_.apply(swing_y_axis + i, get(block_.cone_inward[i]) * impulse);
  }

  HWY_INLINE WideFloat only_with(std::int32_t feature, WideFloat value) const {
    return hn::IfThenElseZero(lanes_with(feature, block_, lane_), value);
  }

  GeneralJointBlock& block_;
  int lane_;
  std::int32_t features_;
  const JointAxes& axes_;
  JointSystem& system_;
  bool is_relaxing_;
  Softness softness_;
  float duration_;
  WideFloat mass_[joint_axis_count];
};

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
