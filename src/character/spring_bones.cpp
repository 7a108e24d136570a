#include <algorithm>

#include "anim/ik/goal_seeker.hpp"
#include "anim/ik/rig_checks.hpp"
#include "character/spring_controller.hpp"
#include "collision/query_checks.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"

namespace sinew {
namespace {

// In seconds. A shorter update is taken as none, and a longer one as this long.
constexpr float shortest_spring_update = 1e-6F;
constexpr float longest_spring_update = 1000;
// Bones that have turned slower than this, in rad/s, for this many seconds are at rest.
constexpr float spring_rest_speed = 0.01F;
constexpr float spring_rest_time = 0.5F;

}  // namespace

Result<std::shared_ptr<SpringBones>> SpringBones::create(const SpringBonesDef& def) {
  const StandardFloatMode float_mode;
  SINEW_ASSIGN(std::shared_ptr<const SpringRig> rig, SpringRig::create(def));
  return ik::make_in<SpringController>(def.allocator, std::move(rig), SpringController::hash_description(def));
}

SpringController::SpringController(std::shared_ptr<const SpringRig> rig, std::uint64_t description_hash,
                                   Allocator* allocator)
    : rig_(std::move(rig)),
      description_hash_(description_hash),
      last_frame_(rig_->make_frame(allocator)),
      swing_(*rig_, allocator),
      frame_(rig_->make_frame(allocator)),
      scratch_(rig_->make_scratch(allocator)) {}

Result<void> SpringController::set_model_to_world(const Mat3x4& model_to_world) {
  if (model_to_world == whole_.model_to_world) return {};
  const StandardFloatMode float_mode;
  if (!ik::inverse_if_any(model_to_world)) {
    return make_error(ErrorCode::invalid_argument, "the model-to-world matrix must be finite and have an inverse");
  }
  whole_.model_to_world = model_to_world;
  is_idle_ = false;
  return {};
}

Result<void> SpringController::set_surrounding(std::string_view name, Vec3 value, Vec3& field) {
  if (value == field) return {};
  SINEW_TRY(check_components(name, value, 1e6F));
  field = value;
  whole_.still_time = 0;
  is_idle_ = false;
  return {};
}

Result<void> SpringController::set_gravity(Vec3 gravity) { return set_surrounding("gravity", gravity, whole_.gravity); }

Result<void> SpringController::set_wind(Vec3 wind) { return set_surrounding("wind", wind, whole_.wind); }

void SpringController::reset() {
  std::ranges::fill(swing_.bones(), BoneSwing{});
  whole_.stage = Stage::unplaced;
  whole_.still_time = 0;
  is_idle_ = false;
}

Result<void> SpringController::check_fit(const Skeleton& skeleton) const {
  return ik::check_same_joints(*rig_->def.skeleton, skeleton);
}

void SpringController::update_all(std::span<const ControllerTask> tasks, float dt) {
  for (const ControllerTask& task : tasks) {
    static_cast<SpringController*>(task.controller)->update(dt, *task.pose, task.blend);
  }
}

void SpringController::update(float dt, Pose& pose, const Blend& blend) {
  if (!ik::fits(*rig_->def.skeleton, pose, blend)) return;
  const StandardFloatMode float_mode;
  if (!(blend.weight > 0) || !rig_->measure(pose, to_mat3(whole_.model_to_world), scratch_, frame_)) {
    reset();
    is_idle_ = true;
    return;
  }
  is_idle_ = false;
  if (dt >= shortest_spring_update) move_on(min(dt, longest_spring_update));
  write(pose, blend);
}

bool SpringController::has_teleported(Vec3 travel, float dt) const {
  for (std::size_t bone = 0; bone < rig_->bones.size(); ++bone) {
    const Vec3 move = frame_.bones[bone].head - last_frame_.bones[bone].head + travel;
    if (rig_->bones[bone].parent < 0 && !(length(move) <= rig_->def.teleport_speed * dt)) return true;
  }
  return false;
}

// At rest it changes nothing, so it makes no difference whether its skin skips the update.
void SpringController::move_on(float dt) {
  const bool is_unmoved = whole_.model_to_world == whole_.last_model_to_world && frame_ == last_frame_;
  is_idle_ = is_unmoved && whole_.still_time >= spring_rest_time;
  if (is_idle_) return;

  const Vec3 travel = translation_of(whole_.model_to_world) - translation_of(whole_.last_model_to_world);
  if (whole_.stage == Stage::unplaced || has_teleported(travel, dt)) {
    const Mat3 jump = to_mat3(whole_.model_to_world) * inverse(to_mat3(whole_.last_model_to_world));
    for (BoneSwing& bone : swing_.bones()) bone.direction = jump * bone.direction;
    swing_.hang(frame_);
    whole_.stage = Stage::placed;
  } else {
    const SpringInterval interval{last_frame_, frame_, travel, dt, whole_.gravity, whole_.wind};
    if (std::exchange(whole_.stage, Stage::swinging) == Stage::placed) swing_.launch(interval);
    swing_.advance(interval);
  }

  bool is_still = is_unmoved && whole_.stage == Stage::swinging, is_sound = true;
  for (std::size_t index = 0; index < rig_->bones.size(); ++index) {
    const BoneSwing& bone = swing_.bones()[index];
    const float reach = max(distance(frame_.bones[index].head, frame_.bones[index].tail), 0.1F);
    is_still = is_still && length(bone.velocity) < spring_rest_speed * reach;
    is_sound = is_sound && is_workable(bone.tail) && is_workable(bone.velocity);
  }
  whole_.still_time = is_still ? whole_.still_time + dt : 0;
  whole_.last_model_to_world = whole_.model_to_world;
  std::swap(frame_, last_frame_);
  if (!is_sound) reset();
}

// A joint's rotation is rigid only in its parent's space, so that is where each is turned.
void SpringController::write(Pose& pose, const Blend& blend) {
  const Mat3 into_model = inverse(to_mat3(whole_.model_to_world));
  for (std::size_t index = 0; index < rig_->bones.size(); ++index) {
    const int link = rig_->bones[index].link;
    const auto [joint, parent] = rig_->links[link];
    const Mat3x4 above = parent >= 0 ? scratch_.matrices[parent] : Mat3x4{};
    const Vec3 wanted = inverse(to_mat3(above)) * (into_model * swing_.bones()[index].direction);
    const Transform animated = pose.joint(joint);
    Transform swung = animated;
    if (wanted != Vec3{} && is_finite(wanted)) {
      const Quat turn = rotation_between(transform_direction(animated, scratch_.tails[index]), wanted);
      swung.rotation = normalize(turn * animated.rotation);
    }
    scratch_.matrices[link] = above * to_mat3x4(swung);

    const float weight = blend.joint_weight(joint);
    if (weight < 1) swung.rotation = nlerp(animated.rotation, swung.rotation, weight);
    if (weight > 0) pose.set_joint(joint, swung);
  }
}

}  // namespace sinew
