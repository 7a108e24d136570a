#include <algorithm>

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

void save_states(std::span<const ActiveState> states, const StateGraphData& graph, ByteWriter& writer) {
  writer.write(static_cast<std::uint8_t>(states.size()));
  for (const ActiveState& active : states) {
    writer.write(static_cast<std::uint32_t>(active.state - graph.states.data()));
    active.cursor.save(writer);
    writer.write(active.progress);
    writer.write(active.faded);
    writer.write(active.fade);
    writer.write(static_cast<std::uint8_t>(active.interruptible));
  }
}

Result<ActiveState> restore_state(ByteReader& reader, const StateGraphData& graph) {
  const auto index = reader.read<std::uint32_t>();
  if (index >= graph.states.size()) return damaged();
  ActiveState active{&graph.states[index]};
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

// Gives how many there were.
Result<int> restore_states(ByteReader& reader, const StateGraphData& graph, std::span<ActiveState> states) {
  const int count = reader.read<std::uint8_t>();
  if (count > std::ssize(states)) return damaged();
  for (ActiveState& active : states.first(count)) {
    SINEW_ASSIGN(active, restore_state(reader, graph));
  }
  return count;
}

}  // namespace

void StateStack::save(ByteWriter& writer) const {
  save_states(std::span(states_).first(count_), *graph_, writer);
  save_states(std::span(dropped_).first(dropped_count_), *graph_, writer);
  writer.write(static_cast<std::uint8_t>(is_frozen_));
  if (is_frozen_) save_frozen(frozen_, writer);
}

Result<void> StateStack::restore(ByteReader& reader) {
  States states, dropped;
  SINEW_ASSIGN(const int count, restore_states(reader, *graph_, states));
  SINEW_ASSIGN(const int dropped_count, restore_states(reader, *graph_, dropped));
  const bool is_frozen = reader.read<std::uint8_t>() != 0;
  if (is_frozen) SINEW_TRY(restore_frozen(reader, scratch_));
  if (!reader.ok() || count < (is_frozen ? 2 : 1) || states[0].fade_left() > 0) return damaged();

  // No more can have been heard than play at once, and a state beyond those has yet to be seen.
  const auto heard = std::ranges::count_if(states, [](const auto& active) { return active.cursor.has_been_heard(); });
  if (heard + dropped_count > most_playing || states.back().faded > 0) return damaged();

  states_ = states;
  dropped_ = dropped;
  count_ = count;
  dropped_count_ = dropped_count;
  is_frozen_ = is_frozen;
  if (is_frozen) frozen_ = scratch_;
  return {};
}

}  // namespace sinew
