#include "anim/walk_plan.hpp"

#include <algorithm>
#include <bit>

namespace sinew {
namespace {

// Returns whether there were enough.
bool assign_places(std::span<const std::int16_t> parents, std::span<WalkPlan::Step> steps) {
  std::vector<int> children_left(parents.size());
  for (const int parent : parents) {
    if (parent >= 0) ++children_left[parent];
  }
  std::uint64_t taken = 1U << WalkPlan::identity_place;
  for (std::size_t joint = 0; joint < parents.size(); ++joint) {
    WalkPlan::Step& step = steps[joint];
    if (const int parent = parents[joint]; parent >= 0) {
      step.parent_place = steps[parent].place;
      if (--children_left[parent] == 0) taken &= ~(1U << step.parent_place);
    }
    step.place = static_cast<std::uint8_t>(std::countr_one(taken));
    if (step.place == WalkPlan::place_count) return false;
    if (children_left[joint] > 0) taken |= 1U << step.place;
  }
  return true;
}

}  // namespace

std::shared_ptr<const WalkPlan> WalkPlan::create(const SkinBindingDef& def) {
  WalkPlan plan;
  plan.steps.resize(def.skeleton->joint_count());
  if (!assign_places(def.skeleton->parents(), plan.steps)) return nullptr;

  for (const std::uint16_t joint : def.joints) {
    ++plan.steps[joint].slot_count;
    plan.slots.push_back({static_cast<std::uint32_t>(plan.slots.size()), plan.steps[joint].place});
  }
  std::ranges::stable_sort(plan.slots, {}, [&def](Slot slot) { return def.joints[slot.index]; });
  return std::make_shared<const WalkPlan>(std::move(plan));
}

}  // namespace sinew
