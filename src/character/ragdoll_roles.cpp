// From modes and strengths to what each body does.
#include <algorithm>
#include <utility>

#include "character/ragdoll_state.hpp"
#include "physics/materials.hpp"

namespace sinew {
namespace {

/// Whether a part with these roles would be pulled, or moved, to somewhere that it is not.
bool needs_handover(std::uint32_t before, std::uint32_t after) {
  const std::uint32_t gained = after & ~before, lost = before & ~after;
  const bool was_slack = (before & (is_kinematic | is_driven)) == 0;
  return (gained & (is_kinematic | is_guided | is_in_world)) != 0 || (lost & (is_limp | is_in_world)) != 0 ||
         (was_slack && (gained & is_driven) != 0);
}

}  // namespace

// An animated pelvis that reels is driven, whatever a powered one would be.
float RagdollState::wanted_strength(int part) const {
  if (part > 0) return parts_[part].strength;
  return parts_[0].set_mode() == RagdollMode::animated && whole_.pelvis_strength == 0 ? 1 : whole_.pelvis_strength;
}

float RagdollState::present_strength(int part) const {
  return parts_[part].has(is_driven) ? wanted_strength(part) * (1 - parts_[part].present_weakness()) : 0;
}

// The parent has its new role already.
std::uint32_t RagdollState::role_of(int part) const {
  const RagdollMode mode = parts_[part].set_mode();
  const std::uint32_t parent = part > 0 ? parts_[parent_of(part)].role : is_guided;
  std::uint32_t role = (part == 0 ? is_in_world : 0U) | (mode == RagdollMode::limp ? is_limp : 0U);
  if (!body_exists(part)) return role;
  role |= has_body | (joint_exists(part) && (parent & has_body) != 0 ? has_joint : 0U);
  const bool is_attached = part == 0 || (role & has_joint) != 0;
  // One that is pinned while its parent is loose has nothing to reel against.
  const bool reels = !whole_.reeling.is_over() && is_attached && (parent & is_guided) != 0;
  if (mode == RagdollMode::animated && !reels) {
    return role | is_kinematic | is_guided | ((parent & is_kinematic) == 0 ? is_in_world : 0U);
  }
  const bool pulls = mode != RagdollMode::limp && is_attached && wanted_strength(part) > 0;
  return pulls ? role | is_driven | (parent & is_guided) : role;
}

void RagdollState::take_roles(float blend_time, bool fades_in) {
  bool hands_over = fades_in, has_changed = false;
  for (int part = 0; part < part_count(); ++part) {
    marks_[part] = std::exchange(parts_[part].role, role_of(part));
    hands_over = hands_over || needs_handover(marks_[part], parts_[part].role);
    has_changed = has_changed || marks_[part] != parts_[part].role;
  }
  if (hands_over) start_handovers(blend_time, fades_in);

  for (int index = 0; index < part_count(); ++index) {
    PartState& part = parts_[index];
    if (part.has(is_limp) && (marks_[index] & is_limp) == 0) hold_pose(index);
    if (!part.has(has_body)) continue;
    if (is_gliding(index, part.role) != is_gliding(index, marks_[index])) fit_friction(index);
    // A joint between kinematic bodies is not kept up to date.
    if (part.has(has_joint) && (marks_[index] & marks_[parent_of(index)] & is_kinematic) != 0) {
      fit_joint(index, inverse(parts_[parent_of(index)].goal.now) * part.goal.now);
    }
    simulation_->change_body(body_of(index), part.has(is_kinematic) ? BodyType::kinematic : BodyType::dynamic,
                             simulation_->bodies()[body_of(index)].is_enabled);
  }
  share_out_support();
  fit_pelvis_spring();
  for (int part = 0; part < part_count(); ++part) {
    if (steer(part)) simulation_->wake(body_of(part));
  }
  if (has_changed) choose_colliding_kin();
  list_sentinels();
  is_settled_ = is_aiming_ = shows_sleep_ = false;
}

// No clip matches the ground to the millimetre, or its stride to the character's speed. Feet that gripped would be
// dragged back by the force that carries the pelvis, which needs no traction.
bool RagdollState::is_gliding(int part, std::uint32_t role) const {
  return rig_->parts[part].is_low && (role & is_driven) != 0 && (role & is_guided) != 0;
}

void RagdollState::fit_friction(int part) {
  const bool glides = is_gliding(part, parts_[part].role);
  simulation_->bodies().for_each_collider(body_of(part), [&](std::int32_t collider) {
    SurfaceMaterial material = material_of(simulation_->bodies().colliders()[collider]);
    material.friction = glides ? 0 : def_.friction;
    material.friction_rule = glides ? CombineRule::product : CombineRule::standard;
    simulation_->set_material(collider, material);
  });
}

// Every part starts afresh from where it is, so that no goal jumps with its parent's. `marks_` holds the old roles.
void RagdollState::start_handovers(float blend_time, bool fades_in) {
  const float dt = whole_.tick;
  const auto was_slack = [this](int part) { return (marks_[part] & (is_kinematic | is_driven)) == 0; };
  for (int index = 0; index < part_count(); ++index) {
    PartState& part = parts_[index];
    if (part.has(has_body) && (marks_[index] & is_kinematic) == 0) part.goal = stride_of_body(index);
    note_goal_velocity(index);
    if (part.holds_pose != 0) hold_pose(index);

    const FadeClock& clock = part.handover.clock;
    const float seconds = was_slack(index) ? blend_time : max(blend_time, clock.seconds - clock.elapsed);
    bool fades = fades_in || was_slack(index) || part.is_about_to_fade();
    Stride own = part.goal, animation = part.animation;
    if (part.has(is_in_world)) {
      fades = fades || (marks_[index] & is_guided) == 0;
    } else {
      fades = fades || was_slack(parent_of(index));
      own = own.seen_from(parts_[parent_of(index)].goal);
      animation = animation.seen_from(parts_[parent_of(index)].animation);
    }
    part.handover = fades ? Handover::fading_in(own, dt, seconds) : Handover::closing_gap(own, animation, dt, seconds);
  }
}

// As the part is shown, with its joint closed. The parent's goal is its own stride already.
Stride RagdollState::stride_of_body(int part) const {
  const Bodies& bodies = simulation_->bodies();
  const RigidTransform earlier = shifted(bodies.pose(body_of(part)), velocity_of(part), -whole_.tick);
  Stride stride{earlier * inverse(bodies[body_of(part)].mass_frame), bodies.transform(body_of(part))};
  if (!parts_[part].has(has_joint)) return stride;
  const Stride& parent = parts_[parent_of(part)].goal;
  stride.before.position = transform_point(parent.before, parts_[part].anchor);
  stride.now.position = transform_point(parent.now, parts_[part].anchor);
  return stride;
}

void RagdollState::hold_pose(int part) {
  if (std::ranges::none_of(parts_, &PartState::holds_pose)) held_ = shown_;
  parts_[part].holds_pose = 1;
  for (int joint = 0; joint < shown_.pose.joint_count(); ++joint) {
    if (std::max(rig_->carriers[joint], 0) == part) held_.pose.set_joint(joint, shown_.pose.joint(joint));
  }
  for (const RigJoint& link : rig_->chain) {
    if (link.part == part) held_.offsets[link.placed] = shown_.offsets[link.placed];
  }
}

// A part that hangs by motors from something that the animation holds gets, besides, the force that would make it
// follow the animation by itself: computed-torque control, with the motors left to answer disturbances. So they can be
// soft enough to give way, and still keep up with a run.
void RagdollState::share_out_support() {
  Bodies& bodies = simulation_->bodies();
  for (int index = 0; index < part_count(); ++index) {
    PartState& part = parts_[index];
    const float above = index > 0 ? parts_[parent_of(index)].support : 1;
    part.support = part.has(is_kinematic) ? 1 : min(above, present_strength(index));
    if (!part.is_dynamic()) continue;
    BodyResponse response = bodies.traits(body_of(index)).response;
    const float weight = 1 - part.support;
    if (weight == std::exchange(part.weight, weight)) continue;
    response.gravity_scale = weight;
    simulation_->wake(body_of(index));
    bodies.set_response(body_of(index), response);
  }
}

}  // namespace sinew
