// Which transition a state machine takes next, and when.
#pragma once

#include <span>

#include "anim/graphs/state_stack.hpp"

namespace sinew {

struct NextTransition {
  const GraphTransition* transition = nullptr;  ///< Null if none will be due while the parameters stay as they are.
  double cycles = 0;                            ///< What the state has to play until then.
};

/// The soonest way out of a state whose conditions hold. `timed_only` leaves out those without an exit time.
NextTransition next_transition(const ActiveState& active, std::span<const float> parameters, bool timed_only);

/// Whether any way out has an exit time, so that the state must keep time even if it shows no motion.
bool has_exit_time(const GraphState& state);

/// Clears the triggers that the transition tests, and gives the state that it starts.
ActiveState take_transition(const StateGraphData& graph, const GraphTransition& transition, const ActiveState& from,
                            std::span<float> parameters);

}  // namespace sinew
