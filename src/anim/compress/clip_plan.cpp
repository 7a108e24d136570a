#include "anim/compress/clip_plan.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <tuple>
#include <utility>

#include "anim/frame_pair.hpp"
#include "anim/noise.hpp"

namespace sinew {
namespace {

/// The vectors' own comparison is a function that the linker may take from the user's code.
struct TimesOrder {
  bool operator()(const std::vector<float>& a, const std::vector<float>& b) const {
    return std::ranges::lexicographical_compare(a, b, [](float x, float y) { return x < y; });
  }
};

// A curve, and how closely its frames must follow it.
class CurveFit {
 public:
  CurveFit(const Curve& curve, const ErrorBudget& budget, float tolerance)
      : curve_(&curve), budget_(&budget), allowed_(tolerance / max(budget.lever(curve), 1e-30F)) {}

  const Curve& curve() const { return *curve_; }

  bool stays_near(Vec4 value) const { return curve_->farthest_from(value) <= allowed_near(value); }
  bool is_constant() const { return stays_near(curve_->keys().front()); }

  // A time that stands twice is a jump.
  std::vector<float> frame_times() const {
    std::vector<float> frames;
    if (is_constant()) return frames;
    const std::span<const float> keys = curve_->times();
    const bool steps = curve_->interpolation() == Interpolation::step;
    for (std::size_t key = 0; key < keys.size(); ++key) {
      const float time = keys[key];
      if (key > 0 && time == keys[key - 1]) continue;
      if (key > 0 && !steps) subdivide(keys[key - 1], time, 0, frames);
      const bool jumps = !(curve_->just_before(time) == curve_->at(time));
      frames.insert(frames.end(), jumps ? 2 : steps ? 0 : 1, time);
    }
    return frames;
  }

 private:
  static constexpr int max_halvings = 24;
  // Past this many halvings, frames are not spent on a slerp's rounding, in radians, which none can remove.
  static constexpr int ordinary_halvings = 10;
  static constexpr float slerp_noise = 2e-6F;
  static constexpr float least_cosine = 0.8F;  // Keeps sampled rotations within 3e-5 of unit length.

  // No tolerance is finer than what floats can tell apart.
  float allowed_near(Vec4 value) const {
    return max(min(allowed_, budget_->local_limit(*curve_, value)), length(value) * 5e-7F);
  }

  // `noise` is an error that is let pass whatever the tolerance.
  bool is_straight(float begin, float end, float noise) const {
    const Vec4 from = curve_->at(begin), to = curve_->just_before(end);
    const bool turns = curve_->property() == ChannelProperty::rotation;
    if (turns && (abs(dot(from, to)) < least_cosine || slerp_series_error(dot(from, to)) > allowed_near(from))) {
      return false;
    }
    if (curve_->interpolation() == Interpolation::linear) return true;

    // A spline that changes its sign on the way spins right round, however briefly.
    const auto spins = [&](Vec4 later) { return turns && dot(from, later) < 0; };
    return !spins(to) && std::ranges::all_of(std::array{0.21F, 0.5F, 0.79F}, [&](float fraction) {
      const float time = lerp(begin, end, fraction);
      const Vec4 exact = curve_->at(time), straight = curve_->between(from, to, (time - begin) / (end - begin));
      return !spins(exact) && curve_->distance(exact, straight) <= max(allowed_near(exact), noise);
    });
  }

  void subdivide(float begin, float end, int halvings, std::vector<float>& frames) const {
    const float middle = (begin + end) / 2;
    if (halvings == max_halvings || middle <= begin || middle >= end) return;
    const bool is_fine_turn = curve_->property() == ChannelProperty::rotation && halvings >= ordinary_halvings;
    if (is_straight(begin, end, is_fine_turn ? slerp_noise : 0)) return;
    subdivide(begin, middle, halvings + 1, frames);
    frames.push_back(middle);
    subdivide(middle, end, halvings + 1, frames);
  }

  const Curve* curve_;
  const ErrorBudget* budget_;
  float allowed_;
};

std::vector<Vec4> sample_frames(const CurveFit& fit, std::span<const float> times) {
  const Curve& curve = fit.curve();
  std::vector<Vec4> values;
  for (std::size_t frame = 0; frame < times.size(); ++frame) {
    const bool before_jump = frame + 1 < times.size() && times[frame + 1] == times[frame];
    values.push_back(before_jump ? curve.just_before(times[frame]) : curve.at(times[frame]));
  }
  return values;
}

// The parameters grow without bound as w nears -1. Neighbouring keys keep one sign, which keeps the range small, until
// that would take them too near.
void to_rodrigues_parameters(std::vector<Vec4>& rotations) {
  float w_sum = 0;
  for (std::size_t frame = 0; frame < rotations.size(); ++frame) {
    if (frame > 0 && dot(rotations[frame], rotations[frame - 1]) < 0) rotations[frame] = -rotations[frame];
    w_sum += rotations[frame].w;
  }
  for (Vec4& q : rotations) {
    if (w_sum < 0) q = -q;
    if (q.w < -0.5F) q = -q;
    const Vec3 p = xyz(q) / (1 + q.w);
    q = {without_noise(p.x), without_noise(p.y), without_noise(p.z)};
  }
}

void add_track(const CurveFit& fit, std::span<const float> times, const ErrorBudget& budget, GroupPlan& group) {
  const Curve& curve = fit.curve();
  const bool is_morph = curve.property() == ChannelProperty::morph_weight;
  std::vector<Vec4> values = sample_frames(fit, times);
  float limit = budget.local_limit(curve, values.front());
  for (const Vec4 value : values) limit = min(limit, budget.local_limit(curve, value));

  float lever = budget.lever(curve);
  if (curve.property() == ChannelProperty::rotation) {
    to_rodrigues_parameters(values);
    float steepest = 0;
    for (const Vec4 p : values) steepest = max(steepest, 4 / (1 + dot(p, p)));
    lever *= steepest;
  }

  for (int row = 0; row < group.target.field_count(); ++row) {
    Component component{
        .lever = lever, .joint = is_morph ? -1 : curve.target(), .row = row, .lane = curve.target() % block_width};
    float low = xyz(values.front())[row], high = low;
    for (const Vec4 value : values) {
      component.values.push_back(xyz(value)[row]);
      low = min(low, component.values.back());
      high = max(high, component.values.back());
    }
    component.middle = low + (high - low) / 2;
    component.half_range = (high - low) / 2 + max(abs(low), abs(high)) * 0x1p-23F;  // Decoding rounds this much.
    while (component.width < FieldBlock::max_width && component.rounding_error() > limit) ++component.width;
    component.least_width = component.width;
    group.components.push_back(std::move(component));
  }
}

bool holds_rest_pose(const CurveFit& fit, const Skeleton& skeleton) {
  return fit.curve().property() != ChannelProperty::morph_weight &&
         fit.stays_near(read_value(fit.curve(), skeleton.rest_pose()));
}

void add_still_track(const Curve& curve, GroupPlan& group) {
  const Vec4 key = curve.keys().front();
  const std::array values{key.x, key.y, key.z, key.w};
  const bool turns = curve.property() == ChannelProperty::rotation;
  for (std::size_t row = 0; row < group.stills.size(); ++row) {
    group.stills[row].lanes[curve.target() % block_width] = turns ? without_noise(values[row]) : values[row];
  }
}

GroupPlan plan_group(GroupTarget target, std::span<const CurveFit> fits, std::span<const float> times,
                     const Skeleton& skeleton, const ErrorBudget& budget) {
  GroupPlan group{.target = target, .stills = std::vector<StillRow>(target.row_count())};
  if (target.property() == ChannelProperty::rotation) std::ranges::fill(group.stills.back().lanes, 1.0F);
  bool is_at_rest = target.property() != ChannelProperty::morph_weight;
  for (const CurveFit& fit : fits) {
    // With no times, the curve's other keys each last no time at all.
    if (fit.is_constant() || times.empty()) {
      add_still_track(fit.curve(), group);
      is_at_rest = is_at_rest && holds_rest_pose(fit, skeleton);
    } else {
      add_track(fit, times, budget, group);
      group.moving |= 1 << fit.curve().target() % block_width;
    }
  }
  if (is_at_rest) group.stills.clear();
  return group;
}

std::vector<float> shared_frame_times(std::span<const CurveFit> fits) {
  std::vector<float> shared;
  for (const CurveFit& fit : fits) {
    std::vector<float> merged;
    std::ranges::set_union(shared, fit.frame_times(), std::back_inserter(merged));
    shared = std::move(merged);
  }
  return shared;
}

// Adds as many reels as the groups' fields need.
void add_reels(ReelPlan whole, ClipPlan& plan) {
  if (whole.times.empty()) whole.times = {0};
  std::ranges::sort(whole.groups, {},
                    [](const GroupPlan& group) { return std::tuple(group.target.property_code, group.target.block); });
  plan.reels.push_back({whole.times});
  std::size_t fields = 0;
  for (GroupPlan& group : whole.groups) {
    if (fields + group.components.size() > Reel::max_fields) {
      plan.reels.push_back({whole.times});
      fields = 0;
    }
    fields += group.components.size();
    plan.reels.back().groups.push_back(std::move(group));
  }
}

}  // namespace

ClipPlan plan_clip(const Skeleton& skeleton, std::span<const Curve> curves, const ErrorBudget& budget,
                   float tolerance) {
  std::map<std::pair<ChannelProperty, int>, std::vector<CurveFit>> groups;
  for (const Curve& curve : curves) {
    groups[{curve.property(), curve.target() / block_width}].emplace_back(curve, budget, tolerance);
  }

  ClipPlan plan;
  std::map<std::vector<float>, std::vector<GroupPlan>, TimesOrder> reels;
  for (const auto& [key, fits] : groups) {
    GroupTarget target{.block = static_cast<std::uint16_t>(key.second),
                       .property_code = static_cast<std::uint16_t>(key.first)};
    for (const CurveFit& fit : fits) target.driven |= 1 << fit.curve().target() % block_width;
    if (std::ranges::all_of(fits, [&](const CurveFit& fit) { return holds_rest_pose(fit, skeleton); })) {
      plan.rest_groups.push_back(target);
    } else {
      const std::vector<float> times = shared_frame_times(fits);
      reels[times].push_back(plan_group(target, fits, times, skeleton, budget));
    }
  }

  // Constant groups have no times, sort first, and can ride on any reel.
  ReelPlan reel;
  for (auto& [times, reel_groups] : reels) {
    reel.times = times;
    std::ranges::move(reel_groups, std::back_inserter(reel.groups));
    if (!times.empty() || reels.size() == 1) add_reels(std::exchange(reel, {}), plan);
  }
  return plan;
}

}  // namespace sinew
