// What a ragdoll does before physics in each tick.
#include <algorithm>
#include <utility>

#include "character/ragdoll_state.hpp"
#include "physics/limits.hpp"

namespace sinew {
namespace {

/// In seconds: how long powered parts take to get to the pose after a cut.
constexpr float cut_blend_time = 0.2F;
/// In rad/s: how fast the limits of a slack joint return to where they belong.
constexpr float limit_return_speed = 1;

bool is_in_range(const RigidTransform& place) {
  return is_finite(place) && max_component(abs(place.position)) < max_coordinate / 2;
}

}  // namespace

bool RagdollState::is_idle() const {
  if (!exists()) return is_settled_;
  return is_settled_ && !is_any_awake() && !(has_kinematic_parts_ && has_lost_parts());
}

bool RagdollState::is_any_awake() const {
  const Bodies& bodies = simulation_->bodies();
  return std::ranges::any_of(sentinels_, [&](BodyId body) {
    return !bodies.ids().contains(body) || bodies.is_awake(static_cast<std::int32_t>(body.index));
  });
}

bool RagdollState::has_lost_parts() const {
  for (int index = 0; index < part_count(); ++index) {
    const PartState& part = parts_[index];
    if ((part.has(has_body) && !body_exists(index)) || (part.has(has_joint) && !joint_exists(index))) return true;
  }
  return false;
}

void RagdollState::read_animation(const Pose& pose, float dt) {
  has_lost_parts_ = has_lost_parts();
  is_cut_ = false;
  for (PartState& part : parts_) part.recovery = part.recovery.after(dt);
  if (is_all_limp() && !has(awaits_pose)) return set(knows_motion, false);
  measure(pose);
  // A pose that physics could not hold is not followed.
  for (int part = 0; part < part_count(); ++part) {
    if (!is_in_range(places_[part])) places_[part] = inverse(whole_.aimed_from) * parts_[part].animation.now;
  }
  if (has(awaits_pose)) return keep_carriage(pose);
  is_cut_ = has_cut(dt);
}

void RagdollState::change_world(float dt) {
  const bool was_reeling = !whole_.reeling.is_over();
  whole_.reeling = whole_.reeling.after(dt);
  if (has_lost_parts_ || (was_reeling && whole_.reeling.is_over())) take_roles(standard_blend_time);
  if (was_reeling) share_out_support();

  const RigidTransform space = to_rigid_transform(whole_.model_to_world);
  const bool is_too_fast = distance(space.position, whole_.aimed_from.position) > def_.teleport_speed * dt;
  if (has(must_teleport) || (is_too_fast && !stays_behind())) {
    carry(space * inverse(whole_.aimed_from));
    whole_.aimed_from = space;
  }
  if (has(awaits_pose)) jump_to_first_pose();
  if (is_cut_) jump_across_cut();
  set(must_teleport, false);
  whole_.aimed_from = space;
  whole_.tick = dt;
  is_aiming_ = true;
  if (has(has_unmet_kin) && is_any_dynamic_part_awake()) choose_colliding_kin();
}

bool RagdollState::is_any_dynamic_part_awake() const {
  for (int part = 0; part < part_count(); ++part) {
    if (parts_[part].is_dynamic() && simulation_->bodies().is_awake(body_of(part))) return true;
  }
  return false;
}

bool RagdollState::has_cut(float dt) {
  float sharpest = 0;
  for (int index = 0; index < part_count(); ++index) {
    PartState& part = parts_[index];
    const Vec3 position = places_[index].position;
    const Vec3 velocity = (position - std::exchange(part.model_position, position)) / dt;
    if (!part.is_slack()) sharpest = max(sharpest, min(length(velocity), distance(velocity, part.model_velocity)));
    part.model_velocity = velocity;
  }
  const bool is_cut = sharpest > cut_speed * rig_->size * abs(whole_.scale);
  // After a cut, the next tick's motion is taken as it comes.
  const bool was_known = has(knows_motion);
  set(knows_motion, !(is_cut && was_known));
  return is_cut && was_known;
}

// Hit boxes jump to the new pose, since sweeping there in one tick would fling what they met. Dynamic bodies cannot
// jump, so with any of those all fade to it.
void RagdollState::jump_across_cut() {
  if (!std::ranges::all_of(parts_, &PartState::is_plain)) return take_roles(cut_blend_time, true);
  for (int part = 0; part < part_count(); ++part) jump_to(part, whole_.aimed_from * places_[part]);
}

// The bodies were made in the rest pose, for want of a better one. They keep any velocity that they have been given.
void RagdollState::jump_to_first_pose() {
  for (int index = 0; index < part_count(); ++index) {
    PartState& part = parts_[index];
    part.model_position = places_[index].position;
    jump_to(index, whole_.aimed_from * places_[index]);
    if (part.holds_pose != 0) hold_pose(index);
    if (index > 0) fit_joint(index, inverse(places_[parent_of(index)]) * places_[index]);
    part.handover.clock = {};
  }
  set(awaits_pose, false);
  set(knows_motion, false);
}

void RagdollState::jump_to(int index, const RigidTransform& place) {
  PartState& part = parts_[index];
  if (place == part.animation.now) return;
  part.goal = part.animation = {place, place};
  if (part.has(has_body)) simulation_->set_transform(body_of(index), place);
}

void RagdollState::aim() {
  bool is_settled = whole_.reeling.is_over();
  const bool follows = !is_all_limp();
  for (int index = 0; index < part_count(); ++index) {
    PartState& part = parts_[index];
    if (follows) advance_goal(index);
    if (is_joint_in_use(index)) refit_joint(index);
    const bool is_steered = steer(index), is_pushed = follows && move_body(index);
    marks_[index] = is_steered || is_pushed ? 1 : 0;
    if (marks_[index] != 0 && part.has(is_kinematic) && is_joint_in_use(index)) marks_[parent_of(index)] = 1;
    const bool is_still = part.handover.clock.is_over() && part.goal.now == part.goal.before;
    is_settled = is_settled && marks_[index] == 0 && (!follows || (is_still && has(knows_motion)));
  }
  is_settled_ = is_settled;
}

void RagdollState::advance_goal(int index) {
  PartState& part = parts_[index];
  part.animation.advance(whole_.aimed_from * places_[index]);
  const PartState* parent = part.has(is_in_world) ? nullptr : &parts_[parent_of(index)];
  if (parent == nullptr) {
    part.goal.advance(part.handover.advance(part.animation.now, whole_.tick));
  } else if (part.handover.clock.is_over() && parent->goal.now == parent->animation.now) {
    part.goal.advance(part.animation.now);
  } else {
    const RigidTransform in_parent = inverse(places_[parent_of(index)]) * places_[index];
    part.goal.advance(parent->goal.now * part.handover.advance(in_parent, whole_.tick));
  }
  if (!part.has(is_limp) && part.handover.clock.is_over()) part.holds_pose = 0;
}

void RagdollState::refit_joint(int index) {
  PartState& part = parts_[index];
  const PartState& parent = parts_[parent_of(index)];
  // In the model's space if that will do, so that a character that only travels keeps its anchors to the bit.
  const bool is_on_animation = part.goal.now == part.animation.now && parent.goal.now == parent.animation.now;
  const auto in_parent = [&] {
    return is_on_animation ? inverse(places_[parent_of(index)]) * places_[index]
                           : inverse(parent.goal.now) * part.goal.now;
  };
  if (!parent.has(is_limp)) part.anchor = in_parent().position;
  if (part.has(is_driven) || (part.has(is_kinematic) && parent.has(is_guided))) {
    fit_limits(index, in_parent().rotation);
  } else if (part.excess != Quat{}) {
    const AxisAngle turn = to_axis_angle(part.excess);
    const float left = turn.angle - limit_return_speed * whole_.tick;
    part.excess = left > 0 ? to_quat(AxisAngle{turn.axis, left}) : Quat{};
  }
}

void RagdollState::wake_stirred_parts() {
  for (int part = 0; part < part_count(); ++part) {
    if (marks_[part] != 0) simulation_->wake(body_of(part));
  }
}

bool RagdollState::is_all_limp() const {
  return std::ranges::all_of(parts_, [](const PartState& part) { return part.has(is_limp); });
}

}  // namespace sinew
