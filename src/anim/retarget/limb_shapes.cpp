#include "anim/retarget/limb_shapes.hpp"

#include "anim/retarget/joint_tree.hpp"

namespace sinew::retarget {
namespace {

constexpr int least_limb_depth = 3;
constexpr float least_toe_slope = 0.3F;  // A steeper bone is a shin, which does not show the way ahead.

// The two long bones in a row among the short ones of a collar, a palm or toes.
HumanLimb longest_two_bones(std::span<const int> chain, std::span<const Vec3> positions) {
  HumanLimb limb;
  float best = 0;
  for (std::size_t i = 0; i + 2 < chain.size(); ++i) {
    const Vec3 middle = positions[chain[i + 1]];
    const float size = distance(positions[chain[i]], middle) * distance(middle, positions[chain[i + 2]]);
    if (!(size > best)) continue;
    best = size;
    limb = {chain[i], chain[i + 1], chain[i + 2]};
  }
  return limb;
}

class ShapeSearch {
 public:
  ShapeSearch(const Skeleton& skeleton, std::span<const Vec3> positions, Humanoid& body)
      : skeleton_(skeleton), positions_(positions), body_(body) {
    for (const int parent : skeleton.parents()) depths_.push_back(parent < 0 ? 0 : depths_[parent] + 1);
  }

  // A figure is wider than it is deep, and its toes, which are lowest, lie ahead of its ankles.
  Vec3 leftward() const {
    const int toe = farthest(-y_axis);
    if (toe < 0) return x_axis;
    const auto extent = [&](Vec3 axis) { return dot(positions_[farthest(axis)] - positions_[farthest(-axis)], axis); };
    const Vec3 foot = positions_[toe] - positions_[skeleton_.parents()[toe]];
    const Vec3 forward = extent(z_axis) > extent(x_axis) ? x_axis : z_axis;
    return cross(y_axis, dot(normalize(foot), forward) < -least_toe_slope ? -forward : forward);
  }

  // The left one reaches along `down + outward`, and the right is its mirror image.
  void find_pair(HumanLimb HumanSide::*kind, Vec3 down, Vec3 outward) {
    const int tips[] = {farthest(down + outward, down == Vec3{}), farthest(down - outward, down == Vec3{})};
    if (tips[0] < 0 || tips[1] < 0) return;
    const int fork = common_ancestor(skeleton_, tips[0], tips[1]);
    for (int side = 0; side < 2; ++side) {
      HumanLimb& limb = body_.sides[side].*kind;
      if (limb.upper >= 0 || limb.lower >= 0 || limb.end >= 0) continue;
      limb = longest_two_bones(chain_to(skeleton_, fork, tips[side]), positions_);
    }
  }

 private:
  bool is_in_leg(int joint) const {
    const auto is_in = [&](const HumanLimb& leg) { return leg.upper >= 0 && is_below(skeleton_, joint, leg.upper); };
    return is_in(body_.sides[0].leg) || is_in(body_.sides[1].leg);
  }

  int farthest(Vec3 reach, bool skip_legs = false) const {
    int best = -1;
    for (int joint = 0; joint < skeleton_.joint_count(); ++joint) {
      if (depths_[joint] < least_limb_depth || (skip_legs && is_in_leg(joint))) continue;
      if (best < 0 || dot(positions_[joint] - positions_[best], reach) > 0) best = joint;
    }
    return best;
  }

  const Skeleton& skeleton_;
  std::span<const Vec3> positions_;
  Humanoid& body_;
  std::vector<int> depths_;
};

}  // namespace

void find_limbs_by_shape(const Skeleton& skeleton, std::span<const Vec3> positions, Humanoid& body) {
  ShapeSearch search(skeleton, positions, body);
  const Vec3 left = search.leftward();
  search.find_pair(&HumanSide::leg, -y_axis, left * 0.3F);
  search.find_pair(&HumanSide::arm, {}, left);
}

}  // namespace sinew::retarget
