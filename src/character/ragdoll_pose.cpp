// From a pose to where the parts are, and back.
#include <algorithm>
#include <utility>

#include "character/ragdoll_state.hpp"

namespace sinew {
namespace {

Mat3x4 mix(const Mat3x4& from, const Mat3x4& to, float share) {
  return {{lerp(from.rows[0], to.rows[0], share), lerp(from.rows[1], to.rows[1], share),
           lerp(from.rows[2], to.rows[2], share)}};
}

/// `local` with the rotation and the translation of `matrix`. It keeps its own scale, signs and all.
Transform placed_by(const Transform& local, const Mat3x4& matrix) {
  const Vec3 signs{local.scale.x < 0 ? -1.F : 1.F, local.scale.y < 0 ? -1.F : 1.F, local.scale.z < 0 ? -1.F : 1.F};
  const RigidTransform place = to_rigid_transform(to_mat3x4(to_mat3(matrix) * diagonal(signs), translation_of(matrix)));
  return is_finite(place) ? Transform{place.position, place.rotation, local.scale} : local;
}

/// The share of the animation in the joints that the part carries.
float liveliness_of(const PartState& part) {
  if (part.holds_pose == 0) return 1;
  return part.has(is_limp) ? 0 : part.handover.clock.eased();
}

void copy_joints(const Pose& from, Pose& to) { std::ranges::copy(from.blocks(), to.blocks().begin()); }

}  // namespace

Mat3x4 stretch_of(const Mat3x4& model_to_world) {
  return to_mat3x4(transpose(to_mat3(to_rigid_transform(model_to_world).rotation)) * to_mat3(model_to_world));
}

RigidTransform RagdollState::pelvis_in(const Pose& pose) const {
  Mat3x4 matrix;
  for (int joint = rig_->parts[0].joint; joint >= 0; joint = rig_->skeleton->parents()[joint]) {
    matrix = to_mat3x4(pose.joint(joint)) * matrix;
  }
  return to_rigid_transform(stretch_of(whole_.model_to_world) * matrix);
}

void RagdollState::measure(const Pose& pose) {
  const Mat3x4 top = stretch_of(whole_.model_to_world);
  for (std::size_t index = 0; index < rig_->chain.size(); ++index) {
    const RigJoint& link = rig_->chain[index];
    const Mat3x4& matrix = chain_matrices_[index] =
        (link.parent >= 0 ? chain_matrices_[link.parent] : top) * to_mat3x4(pose.joint(link.joint));
    if (link.part >= 0 && rig_->parts[link.part].joint == link.joint) places_[link.part] = to_rigid_transform(matrix);
  }
  for (std::size_t index = 0; index < rig_->chain.size(); ++index) {
    const RigJoint& link = rig_->chain[index];
    if (link.part >= 0) offsets_[link.placed] = to_mat3x4(inverse(places_[link.part])) * chain_matrices_[index];
  }
}

void RagdollState::keep_carriage(const Pose& pose) {
  copy_joints(pose, shown_.pose);
  std::ranges::copy(offsets_, shown_.offsets.begin());
}

void RagdollState::update(float dt, Pose& pose, const Blend& blend) {
  const bool was_aimed = std::exchange(is_aiming_, false);
  if (!exists()) is_settled_ = true;  // The pose that it last wrote has gone now.
  if (!exists() || pose.joint_count() != written_.joint_count() || (has(awaits_pose) && dt == 0)) return;
  set(awaits_pose, false);
  whole_.animated_pelvis = pelvis_in(pose);
  const bool is_limp_all_over = is_all_limp();
  if (!is_limp_all_over || !is_idle() || !shows_sleep_) {
    if (!was_aimed && !is_limp_all_over) measure(pose);
    keep_carriage(pose);
    blend_held_pose();
    list_sentinels();
    shows_sleep_ = !is_any_awake();
    if (std::ranges::all_of(parts_, &PartState::is_plain)) return;
    find_part_places();
    place_joints();
  }

  if (blend.weight >= 1 && blend.joint_mask.empty()) return copy_joints(written_, pose);
  for (int joint = 0; joint < pose.joint_count(); ++joint) {
    pose.set_joint(joint, nlerp(pose.joint(joint), written_.joint(joint), blend.joint_weight(joint)));
  }
}

// A limp body must not go on shrugging, or wiggling its fingers, to a clip that is still playing.
void RagdollState::blend_held_pose() {
  if (std::ranges::none_of(parts_, [](const PartState& part) { return part.holds_pose != 0; })) return;
  if (is_all_limp()) {
    copy_joints(held_.pose, shown_.pose);
    std::ranges::copy(held_.offsets, shown_.offsets.begin());
    return;
  }
  for (int joint = 0; joint < shown_.pose.joint_count(); ++joint) {
    const float share = liveliness_of(parts_[std::max(rig_->carriers[joint], 0)]);
    if (share == 1) continue;
    const Transform held = held_.pose.joint(joint);
    shown_.pose.set_joint(joint, share == 0 ? held : nlerp(held, shown_.pose.joint(joint), share));
  }
  for (const RigJoint& link : rig_->chain) {
    if (link.part < 0) continue;
    const float share = liveliness_of(parts_[link.part]);
    if (share < 1) shown_.offsets[link.placed] = mix(held_.offsets[link.placed], shown_.offsets[link.placed], share);
  }
}

void RagdollState::list_sentinels() {
  sentinels_.clear();
  has_kinematic_parts_ = std::ranges::any_of(parts_, [](const PartState& part) { return part.has(is_kinematic); });
  for (int index = 0; index < part_count(); ++index) {
    const PartState& part = parts_[index];
    if (!part.is_dynamic()) continue;
    if (!part.has(has_joint) || parts_[parent_of(index)].has(is_kinematic)) sentinels_.push_back(bodies_[index]);
  }
}

// Joints are shown closed, so that the mesh does not stretch with them under a hard blow.
void RagdollState::find_part_places() {
  const RigidTransform space = to_rigid_transform(whole_.model_to_world);
  for (int index = 0; index < part_count(); ++index) {
    const PartState& part = parts_[index];
    marks_[index] = simulation_->bodies().ids().contains(bodies_[index]) && part.has(has_body) ? 1 : 0;
    if (marks_[index] == 0) continue;
    if (part.has(is_kinematic)) {
      const RigidTransform& from = part.is_about_to_fade() ? space : whole_.aimed_from;
      const bool is_on_animation = part.goal.now == part.animation.now && !part.is_about_to_fade();
      if (!is_on_animation) places_[index] = inverse(from) * part.goal.now;
      continue;
    }
    const RigidTransform body = simulation_->bodies().transform(body_of(index));
    const bool is_joined = part.has(has_joint) && marks_[parent_of(index)] != 0;
    places_[index] = {
        is_joined ? transform_point(places_[parent_of(index)], part.anchor) : to_local(space, body.position),
        inverse(space.rotation) * body.rotation};
  }
}

void RagdollState::place_joints() {
  copy_joints(shown_.pose, written_);
  const Mat3x4 top = stretch_of(whole_.model_to_world);
  for (std::size_t index = 0; index < rig_->chain.size(); ++index) {
    const RigJoint& link = rig_->chain[index];
    const Mat3x4& above = link.parent >= 0 ? chain_matrices_[link.parent] : top;
    Transform local = written_.joint(link.joint);
    if (link.part >= 0 && marks_[link.part] != 0) {
      local = placed_by(local, inverse(above) * to_mat3x4(places_[link.part]) * shown_.offsets[link.placed]);
      written_.set_joint(link.joint, local);
    }
    chain_matrices_[index] = above * to_mat3x4(local);
  }
}

bool RagdollState::stays_behind() const {
  return !has(must_teleport) && (!parts_[0].has(is_guided) || parts_[0].is_about_to_fade());
}

void RagdollState::move_placed_joints(Pose& pose, const Mat3x4& change) {
  for (std::size_t index = 0; index < rig_->chain.size(); ++index) {
    const RigJoint& link = rig_->chain[index];
    const Mat3x4 above = link.parent >= 0 ? chain_matrices_[link.parent] : Mat3x4{};
    const Transform local = pose.joint(link.joint);
    chain_matrices_[index] = above * to_mat3x4(local);
    const int parent = rig_->skeleton->parents()[link.joint];
    if (link.part < 0 || (parent >= 0 && rig_->carriers[parent] >= 0)) continue;
    pose.set_joint(link.joint, placed_by(local, inverse(above) * change * chain_matrices_[index]));
  }
}

}  // namespace sinew
