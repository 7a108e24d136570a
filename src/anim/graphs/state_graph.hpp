// A state graph with indices in place of names.
#pragma once

#include <vector>

#include "sinew/anim/state_machine.hpp"

namespace sinew {

struct GraphTransition {
  const TransitionDef* def = nullptr;
  int to = 0;
  std::vector<int> parameters;  ///< One for each condition.
};

struct GraphState {
  const StateDef* def = nullptr;
  std::shared_ptr<const BlendSpace> space;  ///< Null if it plays nothing. A clip is a space of one sample.
  int x_parameter = -1;
  int y_parameter = -1;
  int speed_parameter = -1;
  std::vector<const GraphTransition*> exits;  ///< In the definition's order, those from any state included.
};

/// It points into itself, so it is never copied.
struct StateGraphData {
  StateGraphDef def;
  std::shared_ptr<const Skeleton> skeleton;
  RootMotionDef root_motion;
  std::vector<GraphState> states;
  std::vector<GraphTransition> transitions;
  std::uint64_t content_hash = 0;
};

}  // namespace sinew
