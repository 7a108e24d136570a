#include "import/trim_channel.hpp"

#include <algorithm>

namespace sinew {
namespace {

// Moves a key `fraction` of the way to the next one, which lies `span` seconds later.
void advance_key(const ChannelDef& channel, std::span<float> key, std::span<const float> next, float fraction,
                 float span) {
  if (channel.interpolation == Interpolation::cubic_spline) {
    // A Hermite segment is fixed by the value and the slope at its ends, so its rest is the same curve.
    const std::size_t width = key.size() / 3;
    for (std::size_t i = 0; i < width; ++i) {
      const float from = key[width + i], to = next[width + i], leaving = key[2 * width + i] * span;
      const float arriving = next[i] * span;
      const float quadratic = 3 * (to - from) - 2 * leaving - arriving, cubic = 2 * (from - to) + leaving + arriving;
      key[width + i] = from + fraction * (leaving + fraction * (quadratic + fraction * cubic));
      key[2 * width + i] = (leaving + fraction * (2 * quadratic + fraction * 3 * cubic)) / span;
    }
  } else if (channel.interpolation == Interpolation::linear && channel.property == ChannelProperty::rotation) {
    const auto rotation = [](std::span<const float> v) { return to_quat(Vec4{v[0], v[1], v[2], v[3]}); };
    const Quat q = slerp(rotation(key), rotation(next), fraction);
    std::ranges::copy(std::initializer_list<float>{q.x, q.y, q.z, q.w}, key.begin());
  } else if (channel.interpolation == Interpolation::linear) {
    for (std::size_t i = 0; i < key.size(); ++i) key[i] = lerp(key[i], next[i], fraction);
  }
}

}  // namespace

void trim_to_time_zero(ChannelDef& channel) {
  std::vector<float>& times = channel.times;
  const std::size_t key_size = channel.values.size() / times.size();
  const auto dropped = std::ranges::upper_bound(times, 0.0F) - times.begin() - 1;
  times.erase(times.begin(), times.begin() + dropped);
  channel.values.erase(channel.values.begin(), channel.values.begin() + dropped * key_size);
  if (times.size() > 1 && times[0] < 0) {
    const std::span<float> values = channel.values;
    const float span = times[1] - times[0];
    advance_key(channel, values.first(key_size), values.subspan(key_size, key_size), -times[0] / span, span);
  }
  times[0] = 0;
}

}  // namespace sinew
