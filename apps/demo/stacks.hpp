#pragma once

#include <vector>

#include "sinew/math/transform.hpp"

namespace sinew {

inline constexpr float crate_size = 0.5F;

struct StackedCrate {
  RigidTransform place;
  Vec4 color;
};

/// A row of towers, pyramids and walls along the x axis. Each `row` number gives another.
std::vector<StackedCrate> stack_row(int row);

}  // namespace sinew
