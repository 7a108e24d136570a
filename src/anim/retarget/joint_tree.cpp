#include "anim/retarget/joint_tree.hpp"

#include <algorithm>

#include "anim/pose_kernels.hpp"

namespace sinew::retarget {

bool is_below(const Skeleton& skeleton, int joint, int ancestor) {
  if (joint <= ancestor) return false;
  while (joint > ancestor) joint = skeleton.parents()[joint];
  return joint == ancestor;
}

int common_ancestor(const Skeleton& skeleton, int a, int b) {
  while (a != b) {
    int& later = a > b ? a : b;
    later = skeleton.parents()[later];
  }
  return a;
}

std::vector<int> chain_to(const Skeleton& skeleton, int ancestor, int joint) {
  std::vector<int> chain;
  if (!is_below(skeleton, joint, ancestor)) return chain;
  for (; joint != ancestor; joint = skeleton.parents()[joint]) chain.push_back(joint);
  std::ranges::reverse(chain);
  return chain;
}

std::vector<Mat3x4> bind_matrices(const Skeleton& skeleton) {
  std::vector<Mat3x4> model(skeleton.joint_count());
  kernel::local_to_model(skeleton, skeleton.bind_pose(), model.data());
  return model;
}

std::string_view name_of(const Skeleton& skeleton) {
  return skeleton.name().empty() ? std::string_view("the skeleton") : skeleton.name();
}

}  // namespace sinew::retarget
