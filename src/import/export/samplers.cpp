#include "import/export/samplers.hpp"

#include <algorithm>
#include <cmath>

#include "anim/compress/curve.hpp"
#include "core/errors.hpp"
#include "import/curve_fit.hpp"

namespace sinew::glb {
namespace {

bool is_spline(Interpolation interpolation) { return interpolation == Interpolation::cubic_spline; }

// Gives the farthest that any key was from unit length.
float normalize_keys(ChannelDef& channel) {
  const std::size_t key_size = channel.values.size() / channel.times.size();
  float farthest = 0;
  for (std::size_t first = (key_size - 4) / 2; first < channel.values.size(); first += key_size) {
    float* q = &channel.values[first];
    const float size = length(Vec4{q[0], q[1], q[2], q[3]});
    farthest = max(farthest, abs(size - 1));
    if (abs(size - 1) > 1e-6F) std::transform(q, q + 4, q, [size](float part) { return part / size; });
  }
  return farthest;
}

// The length of a spline's keys shapes the curve between them, so one that is far from unit length is fitted anew.
Result<ChannelDef> with_unit_rotations(const ChannelDef& channel) {
  ChannelDef unit = channel;
  if (normalize_keys(unit) < 1e-4F || !is_spline(channel.interpolation)) return unit;
  const Curve curve(channel);
  return fit_channel(channel.property, {channel.times.begin(), channel.times.end()}, [&](double time, double inside) {
    return time > inside ? curve.just_before(static_cast<float>(time)) : curve.at(static_cast<float>(time));
  });
}

// Splines on the keys of all the channels together, which follow steps, lines and other splines exactly.
std::vector<ChannelDef> on_common_keys(const std::vector<ChannelDef>& channels) {
  std::vector<float> cuts;
  for (const ChannelDef& channel : channels) cuts.insert(cuts.end(), channel.times.begin(), channel.times.end());
  std::ranges::sort(cuts);
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());

  std::vector<ChannelDef> common;
  for (const ChannelDef& channel : channels) {
    const Curve curve(channel);
    ChannelDef& spline = common.emplace_back(ChannelDef{.interpolation = Interpolation::cubic_spline});
    float arriving = 0;
    for (std::size_t i = 0; i < cuts.size(); ++i) {
      const float time = cuts[i], next = cuts[std::min(i + 1, cuts.size() - 1)];
      const std::array points{curve.at(time), curve.at(lerp(time, next, 1.0F / 3)),
                              curve.at(lerp(time, next, 2.0F / 3)), curve.just_before(next)};
      const std::array<Vec4, 2> slopes = next - time > 1e-6F ? end_slopes(points, next - time) : std::array<Vec4, 2>{};
      spline.times.insert(spline.times.end(), {time, time});
      spline.values.insert(spline.values.end(), {arriving, curve.just_before(time).x, 0, 0, points[0].x, slopes[0].x});
      arriving = slopes[1].x;
    }
  }
  return common;
}

}  // namespace

Result<Sampler> joint_sampler(const ChannelDef& channel) {
  SINEW_ASSIGN(ChannelDef keys, channel.property == ChannelProperty::rotation ? with_unit_rotations(channel)
                                                                              : Result<ChannelDef>(channel));
  return Sampler{keys.interpolation, component_count(keys.property), std::move(keys.times), std::move(keys.values)};
}

Sampler morph_sampler(std::span<const ChannelDef* const> channels, std::span<const float> rest_weights) {
  const ChannelDef& first = **std::ranges::find_if(channels, [](const ChannelDef* each) { return each != nullptr; });
  std::vector<ChannelDef> weights;
  for (std::size_t morph = 0; morph < channels.size(); ++morph) {
    ChannelDef& weight = weights.emplace_back(channels[morph] != nullptr ? *channels[morph] : first);
    for (std::size_t i = 0; channels[morph] == nullptr && i < weight.values.size(); ++i) {
      weight.values[i] = is_spline(first.interpolation) && i % 3 != 1 ? 0 : rest_weights[morph];
    }
  }
  const auto differs = [&](const ChannelDef& each) {
    return each.interpolation != first.interpolation || each.times != first.times;
  };
  if (std::ranges::any_of(weights, differs)) weights = on_common_keys(weights);

  Sampler sampler{.interpolation = weights[0].interpolation, .times = weights[0].times};
  for (std::size_t i = 0; i < weights[0].values.size(); ++i) {
    for (const ChannelDef& weight : weights) sampler.values.push_back(weight.values[i]);
  }
  return sampler;
}

void hold_until(Sampler& sampler, float time) {
  if (time <= sampler.times.back()) return;
  const auto key_size = std::ssize(sampler.values) / std::ssize(sampler.times);
  const auto tangent_size = is_spline(sampler.interpolation) ? key_size / 3 : 0;
  std::fill(sampler.values.end() - tangent_size, sampler.values.end(), 0);
  std::vector<float> key(sampler.values.end() - key_size, sampler.values.end());
  std::fill_n(key.begin(), tangent_size, 0);
  sampler.times.push_back(time);
  sampler.values.insert(sampler.values.end(), key.begin(), key.end());
}

void separate_times(Sampler& sampler) {
  std::vector<float>& times = sampler.times;
  const auto key_size = std::ssize(sampler.values) / std::ssize(times);
  for (std::size_t i = times.size() - 1; i > 0; --i) {
    if (times[i - 1] >= times[i]) times[i - 1] = std::nextafter(times[i], -1.0F);
  }
  const auto hidden = std::ranges::lower_bound(times, 0.0F) - times.begin();
  times.erase(times.begin(), times.begin() + hidden);
  sampler.values.erase(sampler.values.begin(), sampler.values.begin() + hidden * key_size);
  if (times.size() > 1 || !is_spline(sampler.interpolation)) return;
  sampler.interpolation = Interpolation::linear;
  sampler.values = std::vector(sampler.values.begin() + key_size / 3, sampler.values.end() - key_size / 3);
}

}  // namespace sinew::glb
