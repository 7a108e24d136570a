#include "physics/joint_lane.hpp"

#include <bit>
#include <utility>

namespace sinew {
namespace {

/// What the kernel takes for no limit on a force.
constexpr float great_force = 1e30F;

}  // namespace

// The spring of a motor that is off changes no step, but is part of the state.
bool needs_drives(const JointPlan& plan) {
  const auto has_spring = [](const JointAxis& axis) {
    return axis.motor.spring.damping_ratio != 1 || std::bit_cast<std::uint32_t>(axis.motor.spring.mass) != 0;
  };
  return (plan.features & (any_driven_axis | any_rubbing_axis)) != 0 || std::ranges::any_of(plan.axes, has_spring);
}

void write_axes(Lane<GeneralJointBlock> lane, const JointPlan& plan) {
  const int i = lane.index;
  for (int index = 0; index < joint_axis_count; ++index) {
    const auto has = [&](JointFeature feature) { return (plan.features & feature << index) != 0; };
    const auto& [limit, motor, friction] = plan.axes[index];
    JointAxisLanes& stops = lane.block.axes[index];
    stops.low[i] = max(limit.low, -far_stop);
    stops.high[i] = min(limit.high, far_stop);
    if (!has(limited_axis)) stops.limit_impulse[i] = 0;
    if (lane.block.annex == nullptr) continue;

    JointDriveLanes& lanes = lane.block.annex->axes[index];
    lanes.frequency[i] = has(driven_axis) && motor.mode == MotorMode::position ? 2 * pi * motor.spring.frequency : 0;
    lanes.damping_ratio[i] = motor.spring.damping_ratio;
    lanes.spring_mass[i] = motor.spring.mass;
    lanes.max_force[i] = has(driven_axis) ? min(motor.max_force, great_force) : 0;
    lanes.friction[i] = has(rubbing_axis) ? min(friction, great_force) : 0;
    if (!has(driven_axis)) lanes.motor_impulse[i] = 0;
    if (!has(rubbing_axis)) lanes.friction_impulse[i] = 0;
  }
  if ((plan.features & round_swing) == 0) lane.block.cone_impulse[i] = 0;
  write_targets(lane, plan);
  lane.block.least_distance_to_go[i] = no_limit;
}

bool write_targets(Lane<GeneralJointBlock> lane, const JointPlan& plan) {
  const int i = lane.index;
  bool has_changed = false;
  for (int index = 0; index < joint_axis_count; ++index) {
    if ((plan.features & driven_axis << index) == 0) continue;
    const JointMotor& motor = plan.axes[index].motor;
    has_changed |= std::exchange(lane.block.annex->axes[index].target[i], motor.position) != motor.position;
    has_changed |= std::exchange(lane.block.annex->axes[index].target_velocity[i], motor.velocity) != motor.velocity;
  }
  lane.block.features[i] = plan.features;
  if (has_changed) lane.block.least_distance_to_go[i] = no_limit;
  return has_changed;
}

}  // namespace sinew
