// The joints as the body connects them, which is not always how the skeleton does.
#pragma once

#include <vector>

#include "character/fit_flesh.hpp"

namespace sinew::fitting {

/// A joint that hangs from another than its parent in the skeleton.
struct Graft {
  int joint;
  int parent;
};

/// All that is below `top`, and every other joint that carries some of the surface: each of those is hung from the
/// joint that it shares most edges with, or else lies nearest to.
struct BodyTree {
  BodyTree(const Flesh& flesh, int top, std::span<const Graft> grafts = {});

  int top;
  std::vector<int> order;      ///< The joints in the tree, parents first.
  std::vector<int> parents;    ///< For each of the skeleton's joints; -1 for the top and those left out.
  std::vector<Patch> carried;  ///< For each, its own patch and those below it.
};

/// The highest joint that carries a fair patch; of several, the one with most below it.
int find_top(const Flesh& flesh);

}  // namespace sinew::fitting
