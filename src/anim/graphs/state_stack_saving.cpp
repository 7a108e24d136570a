#include "anim/graphs/state_stack.hpp"
#include "core/errors.hpp"

namespace sinew {
namespace {

Error damaged() {
  return make_error(ErrorCode::malformed, "the saved state of a state machine is damaged or cut short");
}

void save_frozen(const Pose& pose, ByteWriter& writer) {
  for (int joint = 0; joint < pose.joint_count(); ++joint) writer.write(pose.joint(joint));
  for (const float weight : pose.morph_weights()) writer.write(weight);
}

Result<void> restore_frozen(ByteReader& reader, Pose& pose) {
  for (int joint = 0; joint < pose.joint_count(); ++joint) {
    const auto transform = reader.read<Transform>();
    if (!is_finite(transform) || abs(dot(transform.rotation, transform.rotation) - 1) > 0.01F) return damaged();
    pose.set_joint(joint, transform);
  }
  for (float& weight : pose.morph_weights()) {
    weight = reader.read<float>();
    if (!is_finite(weight)) return damaged();
  }
  return {};
}

}  // namespace

void StateStack::save(ByteWriter& writer) const {
  writer.write(static_cast<std::uint8_t>(count_));
  for (const ActiveState& active : std::span(states_).first(count_)) {
    writer.write(static_cast<std::uint32_t>(active.state - graph_->states.data()));
    active.cursor.save(writer);
    writer.write(active.progress);
    writer.write(active.faded);
    writer.write(active.fade);
    writer.write(static_cast<std::uint8_t>(active.interruptible));
  }
  writer.write(static_cast<std::uint8_t>(is_frozen_));
  if (is_frozen_) save_frozen(frozen_, writer);
}

Result<ActiveState> StateStack::restore_state(ByteReader& reader) const {
  const auto index = reader.read<std::uint32_t>();
  if (index >= graph_->states.size()) return damaged();
  ActiveState active{&graph_->states[index]};
  SINEW_ASSIGN(active.cursor, BlendCursor::restore(reader, active.state->space.get()));
  active.progress = reader.read<double>();
  active.faded = reader.read<double>();
  active.fade = reader.read<float>();
  active.interruptible = reader.read<std::uint8_t>() != 0;
  const bool plays_as_defined = active.cursor.playhead().mode() == active.state->def->mode;
  const bool is_timed = active.progress >= 0 && active.progress < 1e300 && is_finite(active.fade) &&
                        active.faded >= 0 && active.fade_left() >= 0;
  if (!plays_as_defined || !is_timed) return damaged();
  return active;
}

Result<void> StateStack::restore(ByteReader& reader) {
  States states;
  const int count = reader.read<std::uint8_t>();
  if (count < 1 || count > std::ssize(states)) return damaged();
  for (ActiveState& active : std::span(states).first(count)) {
    SINEW_ASSIGN(active, restore_state(reader));
  }
  const bool is_frozen = reader.read<std::uint8_t>() != 0;
  if (is_frozen) SINEW_TRY(restore_frozen(reader, scratch_));
  const bool has_room = count <= most_playing || states[count - 1].faded == 0;
  if (!reader.ok() || !has_room || states[0].fade_left() > 0 || (is_frozen && count == 1)) return damaged();

  states_ = states;
  count_ = count;
  is_frozen_ = is_frozen;
  if (is_frozen) frozen_ = scratch_;
  return {};
}

}  // namespace sinew
