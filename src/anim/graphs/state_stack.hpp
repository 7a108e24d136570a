// The states of a machine that can be seen, oldest first. Each fades in over all before it, which play on, so a
// transition that interrupts another starts from exactly what was showing. Callers hold a StandardFloatMode.
#pragma once

#include <array>
#include <span>

#include "anim/graphs/blend_cursor.hpp"
#include "anim/graphs/state_graph.hpp"

namespace sinew {

struct ActiveState {
  const GraphState* state = nullptr;
  BlendCursor cursor;
  double progress = 0;  ///< Cycles played, which exit times are measured in.
  double faded = 0;     ///< Seconds of the fade that have gone by.
  float fade = 0;
  bool interruptible = true;

  /// At `phase`, or if that is negative at the state's beginning.
  static ActiveState start(const GraphState& state, float phase = -1);

  double fade_left() const { return static_cast<double>(fade) - faded; }
  /// Over the states before it, `later` seconds from now.
  float weight(double later = 0) const;
  double cycles_per_second(std::span<const float> parameters) const;
};

class StateStack {
 public:
  static constexpr int most_playing = 4;

  /// Starts in the graph's first state. `graph` must outlive it.
  StateStack(const StateGraphData& graph, Allocator* allocator);

  const ActiveState& top() const { return states_[count_ - 1]; }
  bool is_fading() const { return count_ > 1; }
  bool has_dropped_ranges() const { return dropped_count_ > 0; }

  /// It takes the place of a state that has yet to be seen.
  void push(const ActiveState& entered);
  /// Gives each blend space its position.
  void follow(std::span<const float> parameters);
  /// Drops the states that can no longer be seen, and makes room for a push.
  void settle(const Pose& below);
  /// Ends the ranges that dropped states left open. They wait for this, because an update of no length fires nothing.
  void end_dropped_ranges(const EventListener& listener);

  /// Ends the ranges that are open in any state.
  void fall_silent(const EventListener& listener);

  struct Travel {
    RootMotion motion;
    float weight = 0;  ///< Less than 1 as far as states that play nothing are showing.
  };
  /// Moves the states and their fades on. The top state moves by `top_cycles`.
  Travel advance(double seconds, double top_cycles, std::span<const float> parameters, const EventListener& listener);
  void write(Pose& pose, const Blend& blend);

  void save(ByteWriter& writer) const;
  /// On failure nothing changes.
  Result<void> restore(ByteReader& reader);

 private:
  using States = std::array<ActiveState, most_playing + 1>;

  void mix(int count, const Pose& below);
  void remove(int index);

  const StateGraphData* graph_;
  States states_;
  States dropped_;
  int count_ = 1;
  int dropped_count_ = 0;
  bool is_frozen_ = false;  // The oldest state shows `frozen_` rather than its clips.
  Pose frozen_;
  Pose mixed_;
  Pose single_;
  Pose scratch_;
};

}  // namespace sinew
