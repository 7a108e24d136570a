#include "character/fit_tree.hpp"

#include <algorithm>
#include <limits>

namespace sinew::fitting {
namespace {

constexpr float least_top_area = 0.05F;  // Of the largest patch.
constexpr float center_weight = 0.25F;   // Decides between patches whose bounds both hold a point.

Vec3 nearest_in(const Aabb& box, Vec3 point) { return min(max(point, box.lower), box.upper); }

// A joint outside the tree, and the best place found for it so far.
struct Stray {
  int joint;
  int parent;
  float seam = 0;
  float gap = std::numeric_limits<float>::max();

  bool is_closer_than(const Stray& other) const { return seam != other.seam ? seam > other.seam : gap < other.gap; }
};

// Prim's algorithm, with whole branches of the skeleton joining at once.
class TreeGrower {
 public:
  TreeGrower(const Flesh& flesh, BodyTree& tree, std::span<const Graft> grafts)
      : flesh_(flesh), tree_(tree), children_(flesh.joint_count()) {
    std::vector<int> parents(flesh.skeleton.parents().begin(), flesh.skeleton.parents().end());
    std::vector<bool> is_above_top(parents.size());
    for (int joint = parents[tree.top]; joint >= 0; joint = parents[joint]) is_above_top[joint] = true;

    // What lies above the top follows it alone, so that the controls beside it find their own places.
    std::vector<bool> is_led(parents.size());
    for (int joint = 0; joint < flesh.joint_count(); ++joint) {
      const auto graft = std::ranges::find(grafts, joint, &Graft::joint);
      const bool has_flesh = flesh.patches[joint].area > 0;
      is_led[joint] = !is_above_top[joint];
      if (joint == tree.top) continue;
      if (is_above_top[joint]) {
        if (has_flesh) children_[tree.top].push_back(joint);
      } else if (graft != grafts.end()) {
        children_[graft->parent].push_back(joint);
      } else if (parents[joint] >= 0 && is_led[parents[joint]]) {
        children_[parents[joint]].push_back(joint);
      } else if (has_flesh) {
        strays_.push_back({joint, tree.top});
      } else {
        is_led[joint] = false;
      }
    }
  }

  void grow() {
    add_branch(tree_.top, -1);
    while (!strays_.empty()) {
      const auto best = std::ranges::min_element(strays_, &Stray::is_closer_than);
      const Stray stray = *best;
      strays_.erase(best);
      add_branch(stray.joint, stray.parent);
    }
  }

 private:
  void add_branch(int first, int parent) {
    std::vector<Graft> waiting{{first, parent}};
    while (!waiting.empty()) {
      const Graft next = waiting.back();
      waiting.pop_back();
      tree_.order.push_back(next.joint);
      tree_.parents[next.joint] = next.parent;
      if (flesh_.patches[next.joint].area > 0) offer(next.joint);
      const std::vector<int>& children = children_[next.joint];
      for (auto child = children.rbegin(); child != children.rend(); ++child) waiting.push_back({*child, next.joint});
    }
  }

  void offer(int parent) {
    const Patch& patch = flesh_.patches[parent];
    for (Stray& stray : strays_) {
      const Vec3 base = nearest_in(flesh_.patches[stray.joint].bounds, flesh_.at(stray.joint));
      const auto seam = flesh_.seams.find(std::minmax(stray.joint, parent));
      const Stray offered{
          stray.joint, parent, seam == flesh_.seams.end() ? 0 : seam->second,
          distance(base, nearest_in(patch.bounds, base)) + center_weight * distance(base, patch.center())};
      if (offered.is_closer_than(stray)) stray = offered;
    }
  }

  const Flesh& flesh_;
  BodyTree& tree_;
  std::vector<std::vector<int>> children_;
  std::vector<Stray> strays_;
};

}  // namespace

BodyTree::BodyTree(const Flesh& flesh, int top_joint, std::span<const Graft> grafts)
    : top(top_joint), parents(flesh.joint_count(), -1), carried(flesh.patches) {
  TreeGrower(flesh, *this, grafts).grow();
  for (auto joint = order.rbegin(); *joint != top; ++joint) carried[parents[*joint]].add(carried[*joint]);
}

int find_top(const Flesh& flesh) {
  const float least = least_top_area * std::ranges::max(flesh.patches, {}, &Patch::area).area;
  std::vector<float> below(flesh.joint_count());
  int top = -1;
  for (int joint = flesh.joint_count() - 1; joint >= 0; --joint) {
    const float area = flesh.patches[joint].area;
    below[joint] += area;
    if (const int parent = flesh.skeleton.parents()[joint]; parent >= 0) below[parent] += below[joint];
    if (area >= least && (top < 0 || below[joint] >= below[top])) top = joint;
  }
  return top;
}

}  // namespace sinew::fitting
