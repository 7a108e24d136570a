// Spring bones in a snapshot.
#include <algorithm>

#include "anim/def_fields.hpp"
#include "anim/ik/goal_seeker.hpp"
#include "asset/ragdoll_codec.hpp"
#include "character/spring_controller.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {

template <>
struct Fields<SpringChainDef> {
  static void visit(auto& chain, auto& visit) {
    bool has_tip = chain.tip.has_value();
    Vec3 tip = chain.tip.value_or(Vec3{});
    visit(chain.root, chain.stiffness, chain.damping_ratio, chain.drag, chain.gravity_scale, chain.max_angle,
          chain.radius, chain.collides, has_tip, tip);
    if constexpr (requires { chain.tip = tip; }) {
      if (has_tip) chain.tip = tip;
    }
  }
};

namespace {

static_assert(sizeof(BoneSwing) == 36 && sizeof(BoneEnds) == 24, "Their fields are the stored format");

std::vector<std::byte> spring_description(const SpringBonesDef& def) {
  std::vector<std::byte> bytes;
  ByteWriter writer(bytes);
  FieldWriter{writer}(def.chains, def.teleport_speed, def.body != nullptr);
  if (def.body) write_ragdoll_description(*def.body, writer);
  return bytes;
}

}  // namespace

std::uint64_t SpringController::hash_description(const SpringBonesDef& def) {
  return hash_bytes(spring_description(def));
}

void SpringController::describe(ControllerDescription& description) const {
  description.bytes = spring_description(rig_->def);
}

RemadeController SpringController::remake(const ControllerRecipe& recipe) {
  if (const auto* twin = static_cast<const SpringController*>(recipe.twin)) {
    return ik::make_in<SpringController>(recipe.allocator, twin->rig_, twin->description_hash_);
  }
  const StandardFloatMode float_mode;
  SpringBonesDef def{.skeleton = recipe.skeleton, .allocator = recipe.allocator};
  bool has_body = false;
  ByteReader reader(recipe.bytes);
  FieldReader{reader}(def.chains, def.teleport_speed, has_body);
  if (reader.ok() && has_body) {
    SINEW_ASSIGN(RagdollDescription body, read_ragdoll_description(reader));
    def.body = std::make_shared<const RagdollDescription>(std::move(body));
  }
  if (!reader.ok() || reader.remaining() > 0) return damaged_recipe();
  SINEW_ASSIGN(std::shared_ptr<SpringBones> made, create(def));
  return made;
}

void SpringController::save(ByteWriter& writer) const {
  writer.write(description_hash_);
  writer.write(whole_);
  writer.write(last_frame_.scale);
  writer.write_bytes(std::as_bytes(std::span(last_frame_.bones)));
  writer.write_bytes(std::as_bytes(std::span(last_frame_.solids)));
  writer.write_bytes(std::as_bytes(swing_.bones()));
}

Result<void> SpringController::restore(ByteReader& reader) {
  const StandardFloatMode float_mode;
  if (reader.read<std::uint64_t>() != description_hash_ && reader.ok()) {
    return make_error(ErrorCode::mismatch, "the saved state is of spring bones that were made in another way");
  }
  const auto whole = reader.read<Whole>();
  frame_.scale = reader.read<float>();
  for (BoneEnds& ends : frame_.bones) ends = reader.read<BoneEnds>();
  for (RigidTransform& place : frame_.solids) place = reader.read<RigidTransform>();
  const std::span<const std::byte> swings = reader.read_bytes(swing_.bones().size_bytes());

  bool is_sound = reader.ok() && is_workable(frame_) && whole.stage <= Stage::swinging && whole.still_time >= 0 &&
                  is_workable(whole.gravity) && is_workable(whole.wind) && ik::inverse_if_any(whole.model_to_world) &&
                  ik::inverse_if_any(whole.last_model_to_world);
  for (ByteReader each(swings); each.remaining() > 0;) {
    const auto bone = each.read<BoneSwing>();
    is_sound = is_sound && length_squared(bone.direction) < 2 && is_workable(bone.tail) && is_workable(bone.velocity);
  }
  if (!is_sound) return make_error(ErrorCode::malformed, "the saved state of spring bones is damaged or cut short");

  whole_ = whole;
  std::swap(frame_, last_frame_);
  std::ranges::copy(swings, std::as_writable_bytes(swing_.bones()).begin());
  is_idle_ = false;
  return {};
}

}  // namespace sinew
