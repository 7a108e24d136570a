// Turning any function of time into a channel that glTF's interpolation can play.
#pragma once

#include <array>
#include <vector>

#include "sinew/anim/clip.hpp"
#include "sinew/core/function_ref.hpp"

namespace sinew {

inline constexpr int max_fitted_keys = 1 << 18;

int component_count(ChannelProperty property);
void append_value(ChannelDef& channel, Vec4 value);

/// The slopes, in change a second, at the two ends of the cubic through four evenly spaced values.
std::array<Vec4, 2> end_slopes(const std::array<Vec4, 4>& values, float seconds);

/// The value at `time` of the smooth piece that holds `inside`, which tells the two sides of a jump apart.
using PieceSampler = FunctionRef<Vec4(double time, double inside)>;

/// The function must be smooth, and turn by less than half a circle, between any two neighbours among `cuts`, which are
/// seconds in any order. The channel is linear if that is enough, and otherwise a spline within 1e-5 of the function.
Result<ChannelDef> fit_channel(ChannelProperty property, std::vector<double> cuts, PieceSampler sample);

Error too_many_keys();

}  // namespace sinew
