#pragma once

#include <vector>

#include "sinew/scene/scene.hpp"

namespace sinew {

/// Shows a skeleton: a bead at each joint and a spindle to each of its children. Without joints it shows the nodes.
class BoneFigure {
 public:
  BoneFigure();

  /// Valid until the next call.
  std::span<const DrawItem> draw_items(const Scene& scene, const Instance& instance);

 private:
  std::shared_ptr<const Mesh> bead_, spindle_;
  Material bead_material_{.base_color = {0.9F, 0.28F, 0.06F, 1}};
  Material spindle_material_{.base_color = {0.12F, 0.3F, 0.62F, 1}};
  std::vector<DrawItem> items_;
};

}  // namespace sinew
