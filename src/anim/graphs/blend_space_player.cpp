#include "anim/checks.hpp"
#include "anim/graphs/blend_cursor.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "sinew/anim/kernels.hpp"

namespace sinew {

struct BlendSpacePlayer::State {
  State(std::shared_ptr<const BlendSpace> played, Allocator* memory)
      : allocator(memory),
        space(std::move(played)),
        cursor(space.get()),
        mixed(space->skeleton()->rest_pose(), memory),
        scratch(mixed, memory) {}

  Allocator* allocator;
  std::shared_ptr<const BlendSpace> space;
  BlendCursor cursor;
  Pose mixed;
  Pose scratch;
  bool changed = true;
};

Result<std::shared_ptr<BlendSpacePlayer>> BlendSpacePlayer::create(const std::shared_ptr<const BlendSpace>& space,
                                                                   Allocator* allocator) {
  if (!space) return make_error(ErrorCode::invalid_argument, "the blend space is null");
  std::pmr::polymorphic_allocator<> memory(allocator_or_default(allocator));
  auto* state = memory.new_object<State>(space, memory.resource());
  return std::shared_ptr<BlendSpacePlayer>(new BlendSpacePlayer(state));
}

BlendSpacePlayer::~BlendSpacePlayer() { std::pmr::polymorphic_allocator<>(state_->allocator).delete_object(state_); }

const std::shared_ptr<const BlendSpace>& BlendSpacePlayer::space() const { return state_->space; }

Result<void> BlendSpacePlayer::set_position(Vec2 position) {
  if (!is_finite(position)) return make_error(ErrorCode::invalid_argument, "the position is not finite");
  const StandardFloatMode mode;
  if (position == state_->cursor.position()) return {};
  state_->cursor.set_position(position);
  state_->changed = true;
  return {};
}

Result<void> BlendSpacePlayer::set_speed(float speed) { return state_->cursor.set_speed(speed); }

Result<void> BlendSpacePlayer::seek(float phase) {
  SINEW_TRY(state_->cursor.seek(phase));
  state_->changed = true;
  return {};
}

Vec2 BlendSpacePlayer::position() const { return state_->cursor.position(); }

float BlendSpacePlayer::phase() const { return state_->cursor.playhead().time(); }

void BlendSpacePlayer::update(float dt, Pose& pose, const Blend& blend) {
  const BlendSpace& space = *state_->space;
  if (!is_finite(dt) || !check_pose_fits(pose, *space.skeleton()) || !check_blend(blend, pose)) return;
  const StandardFloatMode mode;
  BlendCursor& cursor = state_->cursor;
  state_->changed = false;

  const double cycles = cursor.is_still() ? 0 : static_cast<double>(dt) / cursor.cycle_length();
  const RootMotion motion = cursor.advance(cycles, {output(), this, blend.weight});
  const int root = space.def().root_motion.joint;
  if (output() != nullptr && root >= 0) output()->blend_root_motion(motion, blend.joint_weight(root));

  if (blend.weight == 0) return;
  if (cursor.is_one_clip()) return cursor.write_one_clip(pose, blend);
  cursor.write(pose, state_->mixed, state_->scratch);
  static_cast<void>(blend_poses(state_->mixed, pose, blend));
}

Result<void> BlendSpacePlayer::check_fit(const Skeleton& skeleton) const {
  return check_bound_to(*state_->space->skeleton(), skeleton);
}

bool BlendSpacePlayer::is_idle() const { return !state_->changed && state_->cursor.is_still(); }

void BlendSpacePlayer::leave() {
  const StandardFloatMode mode;
  state_->cursor.fall_silent({output(), this, 0});
}

void BlendSpacePlayer::save(ByteWriter& writer) const {
  writer.write(state_->space->content_hash());
  state_->cursor.save(writer);
}

Result<void> BlendSpacePlayer::restore(ByteReader& reader) {
  if (reader.read<std::uint64_t>() != state_->space->content_hash() && reader.ok()) {
    return make_error(ErrorCode::mismatch, "the saved state plays another blend space, or other clips");
  }
  SINEW_ASSIGN(state_->cursor, BlendCursor::restore(reader, state_->space.get()));
  state_->changed = true;
  return {};
}

}  // namespace sinew
