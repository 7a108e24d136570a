// A ragdoll in a snapshot. Its bodies and joints are the world's to save.
#include <algorithm>
#include <array>
#include <bit>

#include "anim/remaking.hpp"
#include "asset/ragdoll_codec.hpp"
#include "character/ragdoll_state.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {
namespace {

static_assert(sizeof(PartState) == 76 * 4 && sizeof(WholeState) == 34 * 4, "Their fields are the stored format");

/// The fields of a RagdollDef that last, as they are stored.
struct Constants {
  float mass, linear_damping, angular_damping, friction, joint_friction, teleport_speed;
  std::uint32_t group, reserved;
  LayerBits layers, mask;
  std::uint64_t user_value;
};

Constants constants_of(const RagdollDef& def) {
  return {*def.mass,          def.linear_damping, def.angular_damping, def.friction,
          def.joint_friction, def.teleport_speed, def.group,           0,
          def.layers,         def.mask,           def.user_value};
}

/// Whether every four bytes make a float that sums and products will keep finite. Small whole numbers pass too.
bool is_modest(std::span<const std::byte> bytes) {
  std::uint32_t largest = 0;
  for (std::size_t place = 0; place + 4 <= bytes.size(); place += 4) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &bytes[place], 4);
    largest = std::max(largest, bits & 0x7FFFFFFF);
  }
  return largest <= std::bit_cast<std::uint32_t>(1e16F);
}

bool are_modest(const auto&... values) { return (is_modest(std::as_bytes(std::span(&values, 1))) && ...); }

bool is_unit(Quat q) { return abs(dot(q, q) - 1) < 0.01F; }
bool is_share(float value) { return value >= 0 && value <= 1; }
bool is_strength(float value) { return value >= 0 && value <= max_ragdoll_strength; }

bool is_sound(const PartState& part, int index) {
  const std::array rotations{part.animation.before.rotation,
                             part.animation.now.rotation,
                             part.goal.before.rotation,
                             part.goal.now.rotation,
                             part.handover.start.rotation,
                             part.handover.heading,
                             part.excess};
  const bool has_sound_role = part.role < 2 * is_in_world &&
                              (part.has(has_body) || !part.has(has_joint | is_kinematic | is_driven | is_guided)) &&
                              (index > 0 || (part.has(is_in_world) && !part.has(has_joint)));
  return has_sound_role && part.mode <= static_cast<std::uint32_t>(RagdollMode::limp) && is_strength(part.strength) &&
         is_share(part.weakness) && is_share(part.support) && part.recovery.is_valid() &&
         part.handover.clock.is_valid() && std::ranges::all_of(rotations, is_unit);
}

bool is_sound(const WholeState& whole) {
  return is_strength(whole.pelvis_strength) && whole.reeling.is_valid() && abs(whole.scale) >= 1e-6F &&
         abs(whole.scale) <= 1e6F && whole.tick >= 1e-6F && whole.tick <= 1 && is_unit(whole.aimed_from.rotation) &&
         are_modest(whole.model_to_world, whole.aimed_from, whole.animated_pelvis);
}

template <class Item>
std::span<const std::byte> read_like(ByteReader& reader, std::span<Item> items) {
  return reader.read_bytes(items.size_bytes());
}

template <class Item>
void copy_into(std::span<const std::byte> bytes, std::span<Item> items) {
  std::ranges::copy(bytes, std::as_writable_bytes(items).begin());
}

}  // namespace

// The held pose is only written while a part holds it: hold_pose() sets all that is read of it.
void RagdollState::save(ByteWriter& writer) const {
  writer.write(description_hash_);
  writer.write(whole_);
  writer.write_bytes(std::as_bytes(std::span(bodies_)));
  writer.write_bytes(std::as_bytes(std::span(joints_)));
  writer.write_bytes(std::as_bytes(std::span(parts_)));
  for (const Carriage* carriage : {&shown_, &held_}) {
    writer.write_bytes(std::as_bytes(carriage->pose.blocks()));
    writer.write_bytes(std::as_bytes(std::span(carriage->offsets)));
    if (std::ranges::none_of(parts_, &PartState::holds_pose)) break;
  }
}

Result<void> RagdollState::restore(ByteReader& reader) {
  const StandardFloatMode float_mode;
  const std::shared_ptr<RagdollRoster> roster = roster_.lock();
  if (!roster) return check_exists();
  if (reader.read<std::uint64_t>() != description_hash_ && reader.ok()) {
    return make_error(ErrorCode::mismatch, "the saved state is of a ragdoll that was made in another way");
  }
  const auto whole = reader.read<WholeState>();
  const auto bodies = read_like(reader, std::span(bodies_)), joints = read_like(reader, std::span(joints_));
  const auto parts = read_like(reader, std::span(parts_));
  bool is_good = is_sound(whole) && is_modest(parts), holds_pose = false;
  ByteReader part_reader(parts);
  for (int index = 0; index < part_count(); ++index) {
    const auto part = part_reader.read<PartState>();
    is_good = is_good && is_sound(part, index);
    holds_pose = holds_pose || part.holds_pose != 0;
  }
  std::span<const std::byte> poses[2], offsets[2];
  for (int index = 0; index < (holds_pose ? 2 : 1); ++index) {
    poses[index] = read_like(reader, shown_.pose.blocks());
    offsets[index] = read_like(reader, std::span(shown_.offsets));
    is_good = is_good && is_modest(poses[index]) && is_modest(offsets[index]);
  }
  if (!reader.ok() || !is_good) {
    return make_error(ErrorCode::malformed, "the saved state of a ragdoll is damaged or cut short");
  }

  const BodyId listed = exists() ? bodies_[0] : BodyId{};
  whole_ = whole;
  copy_into(bodies, std::span(bodies_));
  copy_into(joints, std::span(joints_));
  copy_into(parts, std::span(parts_));
  for (int index = 0; Carriage * carriage : {&shown_, &held_}) {
    copy_into(poses[index], carriage->pose.blocks());
    copy_into(offsets[index++], std::span(carriage->offsets));
  }
  if (!bodies_[0]) whole_.flags = 0;
  if (listed != (exists() ? bodies_[0] : BodyId{})) {
    roster->remove(*this);
    if (exists()) roster->add(*this);
  }
  is_settled_ = is_aiming_ = shows_sleep_ = false;
  return {};
}

void RagdollState::describe(ControllerDescription& description) const {
  ByteWriter writer(description.bytes);
  writer.write(constants_of(def_));
  write_ragdoll_description(*rig_->description, writer);
}

std::uint64_t RagdollState::hash_description() const {
  const Constants constants = constants_of(def_);
  return hash_bytes(std::as_bytes(std::span(&constants, 1)), rig_->content_hash);
}

Result<std::shared_ptr<Controller>> remake_ragdoll(const ControllerRecipe& recipe, World& world) {
  const StandardFloatMode float_mode;
  ByteReader reader(recipe.bytes);
  const auto constants = reader.read<Constants>();
  if (!reader.ok()) return damaged_recipe();
  RagdollDef def{.mass = constants.mass,
                 .linear_damping = constants.linear_damping,
                 .angular_damping = constants.angular_damping,
                 .friction = constants.friction,
                 .group = constants.group,
                 .layers = constants.layers,
                 .mask = constants.mask,
                 .user_value = constants.user_value,
                 .joint_friction = constants.joint_friction,
                 .teleport_speed = constants.teleport_speed};
  if (recipe.twin != nullptr) {
    def.description = static_cast<const RagdollState*>(recipe.twin)->rig()->description;
  } else {
    SINEW_ASSIGN(RagdollDescription description, read_ragdoll_description(reader));
    if (reader.remaining() > 0) return damaged_recipe();
    def.description = std::make_shared<const RagdollDescription>(std::move(description));
  }
  SINEW_ASSIGN(std::shared_ptr<RagdollState> ragdoll, RagdollState::prepare(world, recipe.skeleton, def));
  return ragdoll;
}

}  // namespace sinew
