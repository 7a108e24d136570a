// Scenes that never settle. Each takes a number of bodies, and is the same on every run.
#pragma once

#include "scene.hpp"

namespace sinew::bench {

/// Boxes, balls and capsules in a square drum that keeps turning.
Scene make_tumbler_scene(int bodies);

/// Bodies that are thrown at a floor in pairs. A tenth of them are destroyed and made again before each step.
Scene make_churn_scene(int bodies);

/// A tumbler with a twentieth of the bodies, beside stacks of the rest that fall asleep.
Scene make_drowsy_scene(int bodies);

/// More bodies with the same work for each, which a larger drum would not give: its heap is deeper, and slides faster.
Scene side_by_side(Scene scene, int copies);

}  // namespace sinew::bench
