#pragma once

#include "anim/animator.hpp"

namespace sinew::bench {

/// How far the animator's skin matrices put a joint, or a point 3 cm along one of its axes, from where the clip's
/// curves do: the worst at 120 Hz, in millimetres with the model scaled to 1.8 m. Replaces the animator's cast.
/// Throws if a matrix is not finite.
double clip_error_mm(const Model& model, int clip, Animator& animator);

}  // namespace sinew::bench
