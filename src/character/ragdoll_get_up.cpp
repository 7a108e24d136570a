// How a ragdoll lies, and getting it back on its feet.
#include "anim/checks.hpp"
#include "character/ragdoll_state.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "sinew/anim/kernels.hpp"

namespace sinew {
namespace {

/// The turn about +Y that brings `from` nearest to `to`.
Quat heading_between(Quat from, Quat to) { return to_swing_twist(to * inverse(from), y_axis).twist; }

}  // namespace

bool RagdollState::is_face_up() const {
  if (!exists() || !body_exists(rig_->trunk)) return false;
  const StandardFloatMode float_mode;
  const Quat rotation = simulation_->bodies().transform(body_of(rig_->trunk)).rotation;
  return rotate(rotation, scaled_by(rig_->belly, whole_.scale)).y > 0;
}

float RagdollState::speed() const {
  const StandardFloatMode float_mode;
  float sum = 0;
  for (int part = 0; part < part_count() && exists(); ++part) {
    if (body_exists(part)) sum += rig_->parts[part].mass * length_squared(velocity_of(part).linear);
  }
  return sqrt(sum);
}

// What lies under the pelvis, other than characters. In mid-air, the level of the lowest part.
float RagdollState::ground_height() const {
  const Bodies& bodies = simulation_->bodies();
  const Vec3 pelvis = bodies.pose(body_of(0)).position;
  float lowest = pelvis.y;
  for (int part = 0; part < part_count(); ++part) {
    if (!body_exists(part)) continue;
    bodies.for_each_collider(body_of(part), [&](std::int32_t collider) {
      lowest = min(lowest, farthest_point(bodies.placed(collider), -y_axis).y);
    });
  }
  const auto is_ground = [&bodies, pelvis](const ShapeRef& shape) {
    const auto collider = static_cast<std::int32_t>(shape.shape.index);
    if (bodies.kinship(static_cast<std::int32_t>(shape.body.index)).family != 0) return false;
    const std::optional<SurfacePoint> nearest = closest_point_on(bodies.placed(collider), pelvis, 0);
    return !nearest || nearest->distance > 0;  // A mover's capsule may stand around it.
  };
  const float reach = pelvis.y - lowest + rig_->size * abs(whole_.scale) / 4;
  const Result<std::optional<QueryHit>> hit = roster_.lock()->queries.cast_ray(
      {pelvis, {0, -reach, 0}}, {.mask = def_.mask, .group = def_.group, .accept = std::cref(is_ground)});
  return hit && *hit ? (*hit)->point.y : lowest;
}

Result<Mat3x4> RagdollState::get_up(ClipPlayer* player, const GetUpDef& def) {
  const StandardFloatMode float_mode;
  SINEW_TRY(check_exists());
  SINEW_TRY(check_mode(def.mode));
  SINEW_TRY(check_seconds(def.fade, "the fade"));
  if (def.mode == RagdollMode::limp) return make_error(ErrorCode::invalid_argument, "a ragdoll cannot get up limp");
  if (!body_exists(0)) return make_error(ErrorCode::stale_id, "the body of the ragdoll's first part was destroyed");

  // Where the pelvis is in the model's space as the animation begins.
  RigidTransform start = whole_.animated_pelvis;
  const bool prefers_up = !def.face_up_clip.empty() && (def.face_down_clip.empty() || is_face_up());
  if (const std::string& name = prefers_up ? def.face_up_clip : def.face_down_clip; !name.empty()) {
    if (player == nullptr || !player->clips()) {
      return make_error(ErrorCode::invalid_argument, "there is no player with clips to play \"", name, "\"");
    }
    // Both are looked for, so that a wrong name does not wait for the first fall on that side.
    for (const std::string* each : {&def.face_up_clip, &def.face_down_clip}) {
      if (!each->empty()) SINEW_TRY(player->clips()->find(*each));
    }
    const int clip = *player->clips()->find(name);
    Pose pose(rig_->skeleton->rest_pose(), simulation_->def().allocator);
    SINEW_TRY(sample(player->clips()->clips()[clip], def.play.time, pose));
    SINEW_TRY(player->play(clip, def.play));
    start = pelvis_in(pose);
  }

  const RigidTransform pelvis = simulation_->bodies().transform(body_of(0));
  const Quat heading = heading_between(start.rotation, pelvis.rotation);
  Vec3 origin = pelvis.position - rotate(heading, start.position);
  origin.y = ground_height();
  whole_.model_to_world = to_mat3x4(RigidTransform{origin, heading}) * stretch_of(whole_.model_to_world);
  whole_.aimed_from = to_rigid_transform(whole_.model_to_world);
  set(must_teleport, false);

  for (PartState& part : parts_) {
    part.mode = static_cast<std::uint32_t>(def.mode);
    part.recovery = {};
  }
  whole_.reeling = {};
  if (def.mode == RagdollMode::powered && whole_.pelvis_strength == 0) whole_.pelvis_strength = 1;
  set(knows_motion, false);
  take_roles(def.fade, true);
  return whole_.model_to_world;
}

}  // namespace sinew
