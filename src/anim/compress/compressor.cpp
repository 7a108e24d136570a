// Finds few bits for each component such that the error, measured in model space, stays within the bound. Measuring at
// points around each joint, and letting that choose the widths, follows Nicholas Frechette's articles on animation
// compression.
#include "anim/compress/compressor.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <optional>

#include "anim/compress/error_meter.hpp"

namespace sinew {
namespace {

constexpr float margin = 0.97F;  // For the moments between those that are measured.
constexpr std::size_t most_trials = 400;
constexpr std::size_t most_trial_poses = 8'000'000;

float displacement(const Component& component) { return component.rounding_error() * component.lever; }

float largest(std::span<const float> values) {
  float result = 0;
  for (const float value : values) result = max(result, value);
  return result;
}

class WidthSearch {
 public:
  WidthSearch(ClipPlan plan, std::span<const Curve> curves, const ErrorBudget& budget, ClipData& clip)
      : plan_(std::move(plan)),
        budget_(budget),
        clip_(clip),
        parents_(clip.skeleton->parents()),
        bound_(budget.bound() * margin),
        at_frames_(*clip.skeleton, curves, frame_times(plan_)),
        throughout_(*clip.skeleton, curves, frame_times_and_between(plan_)) {
    for (ReelPlan& reel : plan_.reels) {
      for (GroupPlan& group : reel.groups) {
        for (Component& component : group.components) {
          if (component.joint >= 0) components_.push_back(&component);
        }
      }
    }
  }

  // The error that the choice of frames causes, which no widths can remove.
  float error_of_frames() {
    for (Component* component : components_) component->width = FieldBlock::max_width;
    return largest(measure(throughout_));
  }

  // Leaves the clip packed, and returns its error.
  float run() {
    for (Component* component : components_) component->width = component->least_width;
    widen_to(std::vector<float>(parents_.size(), bound_ / 2));
    widen_until_within_bound(at_frames_);
    narrow_where_possible();
    widen_until_within_bound(throughout_);
    return largest(throughout_.measure(clip_, budget_.probes()));
  }

 private:
  std::vector<float> measure(ErrorMeter& meter) {
    pack_clip(plan_, clip_);
    return meter.measure(clip_, budget_.wide_probes());
  }

  // Gives each joint the most extreme value of its subtree.
  void gather_from_below(std::vector<float>& values, float (*extreme)(float, float)) const {
    for (int joint = static_cast<int>(values.size()) - 1; joint >= 0; --joint) {
      if (parents_[joint] >= 0) values[parents_[joint]] = extreme(values[parents_[joint]], values[joint]);
    }
  }

  // Adds bits until no component displaces more than its joint's limit. Returns whether it added any.
  bool widen_to(std::span<const float> limits) {
    bool widened = false;
    for (Component* component : components_) {
      while (component->width < FieldBlock::max_width && displacement(*component) > limits[component->joint]) {
        ++component->width;
        widened = true;
      }
    }
    return widened;
  }

  // For each joint, the largest displacement by any one component above it or on it that can still be refined.
  std::vector<float> coarsest_on_chain() const {
    std::vector<float> coarsest(parents_.size());
    for (const Component* component : components_) {
      if (component->width == FieldBlock::max_width) continue;
      coarsest[component->joint] = max(coarsest[component->joint], displacement(*component));
    }
    for (std::size_t joint = 0; joint < coarsest.size(); ++joint) {
      if (parents_[joint] >= 0) coarsest[joint] = max(coarsest[joint], coarsest[parents_[joint]]);
    }
    return coarsest;
  }

  // Refines the coarsest components above each joint that is out of bounds, until none is or no bits are left.
  void widen_until_within_bound(ErrorMeter& meter) {
    std::vector<float> limits;
    do {
      const std::vector<float> errors = measure(meter);
      limits = coarsest_on_chain();
      for (std::size_t joint = 0; joint < limits.size(); ++joint) {
        const bool within = errors[joint] <= bound_;
        limits[joint] = within ? std::numeric_limits<float>::max() : limits[joint] * 0.9F * (bound_ / errors[joint]);
      }
      gather_from_below(limits, min);
    } while (widen_to(limits));
  }

  // The components that have bits to lose, by depth and then by joint, each joint's coarsest first.
  using Level = std::map<int, std::vector<Component*>>;
  std::map<int, Level> candidates() const {
    std::vector<int> depths;
    for (const int parent : parents_) depths.push_back(parent < 0 ? 0 : depths[parent] + 1);
    std::map<int, Level> levels;
    for (Component* component : components_) {
      if (component->width > component->least_width) {
        levels[depths[component->joint]][component->joint].push_back(component);
      }
    }
    return levels;
  }

  // Takes a bit from the finest component of each joint at one depth. Their subtrees are apart, so one measurement
  // judges them all. A component that cannot spare its bit gets it back and leaves the level.
  void try_narrowing(Level& level) {
    for (auto& [joint, components] : level) {
      std::ranges::stable_sort(components, std::greater(), [](const Component* each) { return displacement(*each); });
      --components.back()->width;
    }
    std::vector<float> errors = measure(at_frames_);
    gather_from_below(errors, max);
    for (auto& [joint, components] : level) {
      Component& tried = *components.back();
      if (errors[joint] > bound_) ++tried.width;
      if (errors[joint] > bound_ || tried.width == tried.least_width) components.pop_back();
    }
    std::erase_if(level, [](const auto& joint) { return joint.second.empty(); });
  }

  // The number of trials is capped, so that long clips and deep rigs compress in linear time, to a few more bytes.
  void narrow_where_possible() {
    std::size_t trials = std::min(most_trials, most_trial_poses / (at_frames_.cost() + 1));
    std::map<int, Level> levels = candidates();
    while (trials > 0 && !levels.empty()) {
      for (auto level = levels.rbegin(); level != levels.rend() && trials > 0; ++level, --trials) {
        try_narrowing(level->second);
      }
      std::erase_if(levels, [](const auto& level) { return level.second.empty(); });
    }
  }

  ClipPlan plan_;
  const ErrorBudget& budget_;
  ClipData& clip_;
  std::span<const std::int16_t> parents_;
  float bound_;
  ErrorMeter at_frames_;
  ErrorMeter throughout_;
  std::vector<Component*> components_;
};

}  // namespace

ClipData compress_clip(const ClipDef& def) {
  ClipData clip{.skeleton = def.skeleton, .duration = def.duration, .name = def.name};
  std::vector<Curve> curves;
  for (const ChannelDef& channel : def.channels) {
    curves.emplace_back(channel);
    clip.duration = max(clip.duration, channel.times.back());
  }
  const ErrorBudget budget(def, curves);

  // The curves' own errors add up along a chain, so follow them more closely until they leave room for rounding.
  constexpr int most_attempts = 5;
  std::optional<WidthSearch> search;
  float tolerance = budget.bound() / 5;
  for (int attempt = 0; attempt < most_attempts; ++attempt, tolerance /= 4) {
    search.emplace(plan_clip(*def.skeleton, curves, budget, tolerance), curves, budget, clip);
    if (search->error_of_frames() <= budget.bound() * 0.6F) break;
  }
  clip.error = budget.standardize(search->run());
  return clip;
}

}  // namespace sinew
