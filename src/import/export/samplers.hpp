// Channels, made to keep the rules that glTF has for samplers and that ChannelDef does not.
#pragma once

#include <span>

#include "sinew/anim/clip.hpp"

namespace sinew::glb {

struct Sampler {
  Interpolation interpolation = Interpolation::linear;
  int width = 1;  ///< Of an element of the accessor.
  std::vector<float> times;
  std::vector<float> values;
};

/// With rotations of unit length.
Result<Sampler> joint_sampler(const ChannelDef& channel);

/// All of one node's weights. A null channel stays at its rest weight; not all may be null.
Sampler morph_sampler(std::span<const ChannelDef* const> channels, std::span<const float> rest_weights);

/// Adds a key, if the sampler ends before `time`: glTF takes a clip's length from its last key.
void hold_until(Sampler& sampler, float time);

/// Makes the times strictly increase, by moving the first key of a jump back by the least that a float can.
/// A spline that is left with one key becomes linear.
void separate_times(Sampler& sampler);

}  // namespace sinew::glb
