// A ragdoll's coming and going.
#include <algorithm>
#include <utility>

#include "anim/ik/rig_checks.hpp"
#include "anim/skin_stages.hpp"
#include "anim/skin_state.hpp"
#include "character/ragdoll_state.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "physics/validation.hpp"

namespace sinew {
namespace {

Result<void> check_constants(const RagdollDef& def) {
  if (!def.description) return make_error(ErrorCode::invalid_argument, "the ragdoll has no description");
  if (def.mass) SINEW_TRY(check_range("ragdoll's mass", *def.mass, 1e-6F, 1e9F));
  SINEW_TRY(check_range("ragdoll's joint friction", def.joint_friction, 0, 1000));
  SINEW_TRY(check(BodyResponse{def.linear_damping, def.angular_damping}));
  SINEW_TRY(check(ShapeDef{.friction = def.friction}, BodyType::dynamic));
  if (def.teleport_speed > 0) return {};
  return make_error(ErrorCode::invalid_argument, "the ragdoll's teleport speed is ", def.teleport_speed,
                    ", but must be above zero");
}

Result<std::shared_ptr<const RagdollRig>> share_rig(const RagdollRoster& roster, const RagdollDef& def,
                                                    const std::shared_ptr<const Skeleton>& skeleton) {
  for (const RagdollRoster::Entry& entry : roster.entries) {
    const std::shared_ptr<const RagdollRig>& rig = entry.ragdoll->rig();
    if (rig->description == def.description && rig->skeleton == skeleton) return rig;
  }
  return RagdollRig::create(def.description, skeleton);
}

}  // namespace

Result<std::shared_ptr<Ragdoll>> Ragdoll::create(World& world, Skin& skin, const RagdollDef& def) {
  return RagdollState::create(world, skin, def, WholeState().tick);
}

Result<std::shared_ptr<Ragdoll>> RagdollState::create(World& world, Skin& skin, const RagdollDef& def, float tick) {
  const StandardFloatMode float_mode;
  if (!SkinState::exists(&skin)) return make_error(ErrorCode::invalid_argument, "the skin has been moved from");
  if (RagdollState::of(skin) != nullptr) {
    return make_error(ErrorCode::invalid_argument, "the skin has a ragdoll already; destroy that one first");
  }
  SINEW_ASSIGN(std::shared_ptr<RagdollState> ragdoll, RagdollState::prepare(world, skin.skeleton(), def));
  ragdoll->whole_.tick = tick;
  SINEW_TRY(ragdoll->build(world, skin, def));
  if (const std::shared_ptr<Controller>* destroyed = find_divider(skin)) SINEW_TRY(skin.detach(**destroyed));
  SINEW_TRY(skin.attach(ragdoll, {.order = def.order, .detach_when_finished = true}));
  return ragdoll;
}

Result<std::shared_ptr<RagdollState>> RagdollState::prepare(World& world,
                                                            const std::shared_ptr<const Skeleton>& skeleton,
                                                            const RagdollDef& def) {
  SINEW_TRY(check_constants(def));
  const std::shared_ptr<RagdollRoster> roster = RagdollRoster::of(world);
  SINEW_ASSIGN(std::shared_ptr<const RagdollRig> rig, share_rig(*roster, def, skeleton));
  return std::allocate_shared<RagdollState>(roster->entries.get_allocator(), roster, std::move(rig), def);
}

RagdollState* RagdollState::of(const Skin& skin) {
  const std::shared_ptr<Controller>* divider = find_divider(skin);
  auto* ragdoll = static_cast<RagdollState*>(divider != nullptr ? divider->get() : nullptr);
  return ragdoll != nullptr && ragdoll->exists() ? ragdoll : nullptr;
}

RagdollState::RagdollState(const std::shared_ptr<RagdollRoster>& roster, std::shared_ptr<const RagdollRig> rig,
                           RagdollDef def)
    : roster_(roster),
      simulation_(roster->simulation),
      rig_(std::move(rig)),
      def_(std::move(def)),
      parts_(rig_->parts.size(), simulation_->def().allocator),
      bodies_(parts_.size(), parts_.get_allocator()),
      joints_(parts_.size(), parts_.get_allocator()),
      shown_{Pose(rig_->skeleton->joint_count(), 0, simulation_->def().allocator),
             std::pmr::vector<Mat3x4>(rig_->placed_count, parts_.get_allocator())},
      held_{Pose(shown_.pose, simulation_->def().allocator), {shown_.offsets, parts_.get_allocator()}},
      sentinels_(parts_.get_allocator()),
      chain_matrices_(rig_->chain.size(), parts_.get_allocator()),
      offsets_(shown_.offsets, parts_.get_allocator()),
      places_(parts_.size(), parts_.get_allocator()),
      marks_(parts_.size(), parts_.get_allocator()),
      written_(shown_.pose, simulation_->def().allocator) {
  def_.mass = def_.mass.value_or(rig_->description->mass);
  description_hash_ = hash_description();
  sentinels_.reserve(parts_.size());
}

RagdollState::~RagdollState() { RagdollState::destroy(); }

void RagdollState::destroy() {
  if (!exists()) return;
  const StandardFloatMode float_mode;
  for (int part = part_count() - 1; part >= 0; --part) {
    if (body_exists(part)) simulation_->remove_body(body_of(part));
  }
  RagdollState::disown();
}

void RagdollState::disown() {
  if (exists()) roster_.lock()->remove(*this);
  whole_.flags = 0;
  whole_.pelvis_spring = {};
  std::ranges::fill(bodies_, BodyId{});
  std::ranges::fill(joints_, JointId{});
  is_settled_ = false;
}

bool RagdollState::body_exists(int part) const {
  const Bodies& bodies = simulation_->bodies();
  if (!bodies.ids().contains(bodies_[part])) return false;
  const Kinship& kinship = bodies.kinship(body_of(part));
  return kinship.family == family_of(bodies_[0]) && std::cmp_equal(kinship.member, part);
}

bool RagdollState::joint_exists(int part) const {
  const Joints& joints = simulation_->joints();
  if (part == 0 || !joints.ids().contains(joints_[part])) return false;
  const Joint& joint = joints[static_cast<std::int32_t>(joints_[part].index)];
  return joint.body_a == body_of(parent_of(part)) && joint.body_b == body_of(part) &&
         joint.kind.get_if<SwingTwistJoint>() != nullptr;
}

Result<void> RagdollState::check_exists() const {
  if (exists()) return {};
  return make_error(ErrorCode::stale_id, "the ragdoll has been destroyed, or its world has");
}

Result<void> RagdollState::check_part(int part) const {
  SINEW_TRY(check_exists());
  if (part >= 0 && part < part_count()) return {};
  return make_error(ErrorCode::invalid_argument, "there is no part ", part, "; the ragdoll has ", part_count());
}

Result<int> RagdollState::find_part(std::string_view joint) const {
  SINEW_ASSIGN(const int index, ik::joint_below(*rig_->skeleton, joint, -1));
  if (rig_->carriers[index] >= 0) return rig_->carriers[index];
  return make_error(ErrorCode::not_found, "no part of the ragdoll moves the joint \"", joint, "\"");
}

Result<void> RagdollState::check_fit(const Skeleton& skeleton) const {
  if (skeleton.content_hash() == rig_->skeleton->content_hash()) return {};
  return make_error(ErrorCode::mismatch, "the ragdoll was made for the skeleton of \"", rig_->skeleton->name(),
                    "\", not for that of \"", skeleton.name(), "\"");
}

Controller::BatchUpdate RagdollState::batch_update() const { return update_dividers; }

}  // namespace sinew
