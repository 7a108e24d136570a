#pragma once

#include <random>

#include "anim/animator.hpp"

namespace sinew::bench {

/// The standard defines the generator's output, but not that of its distributions.
using Random = std::mt19937;

/// Gives each character a seeded clip and phase for each weight. Throws if the model has no clip that is long enough.
Cast draw_cast(const Model& model, int characters, const std::vector<float>& weights, Random& random);

/// Plays `frame_count` frames at 60 Hz, or with `seeks` jumps to a time drawn from it in each.
double median_frame_ns(const Model& model, const Cast& cast, Animator& animator, int frame_count,
                       Random* seeks = nullptr);

}  // namespace sinew::bench
