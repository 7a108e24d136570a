// A clip laid out in reels and groups, with its curves sampled at the frames, but not yet packed into bits.
#pragma once

#include <span>
#include <vector>

#include "anim/clip_format.hpp"
#include "anim/compress/error_budget.hpp"

namespace sinew {

/// One of a moving track's numbers, through all the frames of its reel.
struct Component {
  std::vector<float> values;  // One for each frame.
  float middle = 0;
  float half_range = 0;
  float lever = 0;  // Model-space displacement for each unit of error.
  int joint = -1;   // None for a morph.
  int row = 0;
  int lane = 0;
  int least_width = 0;
  int width = 0;

  /// The largest error that rounding to `width` bits can cause.
  float rounding_error() const { return half_range / static_cast<float>(1 << width); }
};

struct GroupPlan {
  GroupTarget target;
  std::uint16_t moving = 0;           // A bit for each lane.
  std::vector<Component> components;  // Of those lanes.
  std::vector<StillRow> stills;       // None if the other lanes are at rest.
};

struct ReelPlan {
  std::vector<float> times;
  std::vector<GroupPlan> groups;
};

struct ClipPlan {
  std::vector<ReelPlan> reels;
  std::vector<GroupTarget> rest_groups;
};

/// Chooses frames so that no curve alone is off by more than `tolerance` in model space. A curve that stays that close
/// to one value is stored as a constant. Each component starts at its least width.
ClipPlan plan_clip(const Skeleton& skeleton, std::span<const Curve> curves, const ErrorBudget& budget, float tolerance);

/// Fills the arrays of `clip` from the plan, at its components' present widths.
void pack_clip(const ClipPlan& plan, ClipData& clip);

}  // namespace sinew
