#include "anim/compress/curve.hpp"

#include <algorithm>

#include "core/errors.hpp"

namespace sinew {
namespace {

constexpr float largest_value = 1e15F;  // Squares and sums of values stay finite.

std::size_t floats_in_value(ChannelProperty property) {
  return property == ChannelProperty::rotation ? 4 : property == ChannelProperty::morph_weight ? 1 : 3;
}

std::size_t values_in_key(Interpolation interpolation) { return interpolation == Interpolation::cubic_spline ? 3 : 1; }

double seconds_between(float begin, float end) { return static_cast<double>(end) - static_cast<double>(begin); }

Quat as_quat(Vec4 v) { return {v.x, v.y, v.z, v.w}; }

template <class... Parts>
Error refusal(const Parts&... parts) {
  return make_error(ErrorCode::invalid_argument, parts...);
}

Result<void> check_duration(float seconds) {
  if (seconds <= Clip::max_duration) return {};
  return make_error(ErrorCode::limit_exceeded, "it lasts ", seconds, " seconds; the limit is one hour");
}

Result<void> check_keys(const ChannelDef& channel) {
  const std::size_t key_size = floats_in_value(channel.property) * values_in_key(channel.interpolation);
  if (channel.times.empty()) return refusal("it has no keys");
  if (channel.values.size() != channel.times.size() * key_size) {
    return refusal("its ", channel.times.size(), " keys need ", channel.times.size() * key_size, " floats, but it has ",
                   channel.values.size());
  }
  for (std::size_t key = 0; key < channel.times.size(); ++key) {
    const float time = channel.times[key];
    if (!is_finite(time) || time < (key == 0 ? 0 : channel.times[key - 1])) {
      return refusal("key ", key, " is at time ", time, "; times must be finite, from zero up, and in order");
    }
  }
  for (std::size_t index = 0; index < channel.values.size(); ++index) {
    if (!(abs(channel.values[index]) <= largest_value)) {
      return refusal("key ", index / key_size, " holds ", channel.values[index], "; values must be finite and at most ",
                     largest_value);
    }
  }
  if (channel.property == ChannelProperty::rotation) {
    for (std::size_t key = 0; key < channel.times.size(); ++key) {
      const float* q = &channel.values[key * key_size + (key_size - 4) / 2];
      if (length(Vec4{q[0], q[1], q[2], q[3]}) < 1e-6F) return refusal("key ", key, " is a rotation of zero length");
    }
  }
  return check_duration(channel.times.back());
}

Result<void> check_channels(const ClipDef& def) {
  constexpr std::string_view property_names[] = {"rotation", "translation", "scale", "weight"};
  std::vector<std::uint8_t> animated(std::max(def.skeleton->joint_count(), def.skeleton->morph_count()));
  for (const ChannelDef& channel : def.channels) {
    const auto property = static_cast<unsigned>(channel.property);
    if (property >= std::size(property_names) || static_cast<unsigned>(channel.interpolation) > 2) {
      return refusal("a channel has an unknown property or interpolation");
    }
    const bool is_morph = channel.property == ChannelProperty::morph_weight;
    const std::span<const std::string> names = is_morph ? def.skeleton->morph_names() : def.skeleton->joint_names();
    if (channel.target < 0 || channel.target >= static_cast<int>(names.size())) {
      return refusal("a channel animates ", is_morph ? "morph " : "joint ", channel.target, ", but the skeleton has ",
                     names.size());
    }
    const bool is_repeat = (animated[channel.target] >> property & 1) != 0;
    animated[channel.target] |= 1 << property;
    if (const Result<void> keys = is_repeat ? refusal("it has more than one channel") : check_keys(channel); !keys) {
      return with_context(concatenate("the ", property_names[property], " of \"", names[channel.target], "\""),
                          keys.error());
    }
  }
  return {};
}

Result<void> check_compression(const CompressionDef& def, int joint_count) {
  if (!is_finite(def.max_error) || def.max_error <= 0) return refusal("the error bound must be a positive number");
  if (!is_finite(def.rig_size) || def.rig_size < 0) return refusal("the rig's size must be finite and not negative");
  if (!def.joint_reach.empty() && static_cast<int>(def.joint_reach.size()) != joint_count) {
    return refusal("there are ", def.joint_reach.size(), " reaches for ", joint_count, " joints");
  }
  for (const float reach : def.joint_reach) {
    if (!is_finite(reach) || reach < 0) return refusal("a joint's reach must be finite and not negative");
  }
  return {};
}

}  // namespace

Result<void> check_clip_def(const ClipDef& def) {
  if (!def.skeleton) return refusal("it has no skeleton");
  if (!is_finite(def.duration) || def.duration < 0) return refusal("its duration must be finite and not negative");
  SINEW_TRY(check_duration(def.duration));
  SINEW_TRY(check_compression(def.compression, def.skeleton->joint_count()));
  return check_channels(def);
}

Curve::Curve(const ChannelDef& channel) : channel_(&channel) {
  const std::size_t stride = values_in_key(channel.interpolation);
  keys_.reserve(channel.times.size());
  for (std::size_t key = 0; key < channel.times.size(); ++key) {
    const Vec4 value = raw(key * stride + stride / 2);
    keys_.push_back(property() == ChannelProperty::rotation ? to_vec4(to_quat(value)) : value);
  }
}

Vec4 Curve::raw(std::size_t index) const {
  const std::size_t count = floats_in_value(property());
  float value[4] = {};
  std::copy_n(&channel_->values[index * count], count, value);
  return {value[0], value[1], value[2], value[3]};
}

Vec4 Curve::at(float time) const {
  const auto next = std::partition_point(times().begin(), times().end(), [time](float key) { return key <= time; });
  return in_interval(next - times().begin(), time);
}

Vec4 Curve::just_before(float time) const {
  const auto next = std::partition_point(times().begin(), times().end(), [time](float key) { return key < time; });
  return in_interval(next - times().begin(), time);
}

Vec4 Curve::in_interval(std::size_t next_key, float time) const {
  if (next_key == 0) return keys_.front();
  const std::size_t key = next_key - 1;
  if (next_key == keys_.size() || interpolation() == Interpolation::step || time == times()[key]) return keys_[key];
  if (time == times()[next_key]) return keys_[next_key];

  const float begin = times()[key], end = times()[next_key];
  if (interpolation() == Interpolation::linear)
    return between(keys_[key], keys_[next_key], (time - begin) / (end - begin));

  const double fraction = seconds_between(begin, time) / seconds_between(begin, end);
  const Vec4 value = spline(key, fraction);
  if (property() != ChannelProperty::rotation) return value;
  // Zero is no rotation, but on either side of it the spline is the same one.
  return to_vec4(to_quat(value == Vec4{} ? spline(key, fraction - 1e-7) : value));
}

// In doubles, because the terms cancel where a rotation passes near zero, and normalising magnifies what is left.
Vec4 Curve::spline(std::size_t key, double fraction) const {
  const double t = fraction, u = 1 - t, span = seconds_between(times()[key], times()[key + 1]);
  const auto component = [&](float Vec4::*part) {
    const auto term = [&](std::size_t offset) { return static_cast<double>(raw(3 * key + offset).*part); };
    const double from = term(1), leaving = term(2), arriving = term(3), to = term(4);
    return static_cast<float>(from + (to - from) * (t * t * (3 - 2 * t)) +
                              (leaving * u - arriving * t) * (span * t * u));
  };
  return {component(&Vec4::x), component(&Vec4::y), component(&Vec4::z), component(&Vec4::w)};
}

std::vector<Vec4> Curve::landmarks() const {
  std::vector<Vec4> values = keys_;
  if (interpolation() != Interpolation::cubic_spline) return values;
  for (std::size_t key = 1; key < keys_.size(); ++key) {
    for (const float fraction : {0.25F, 0.5F, 0.75F})
      values.push_back(at(lerp(times()[key - 1], times()[key], fraction)));
  }
  return values;
}

float Curve::distance(Vec4 a, Vec4 b) const {
  if (property() != ChannelProperty::rotation) return length(a - b);
  return 2 * length(dot(a, b) < 0 ? a + b : a - b);
}

Vec4 Curve::between(Vec4 from, Vec4 to, float fraction) const {
  if (from == to) return from;
  if (property() != ChannelProperty::rotation) return lerp(from, to, fraction);
  return to_vec4(slerp(as_quat(from), as_quat(to), fraction));
}

// At most how far the curve strays from the straight way to the next key.
float Curve::swing_after(std::size_t key) const {
  if (interpolation() != Interpolation::cubic_spline || key + 1 == keys_.size()) return 0;
  const float swing = (length(raw(3 * key + 2)) + length(raw(3 * key + 3))) * (times()[key + 1] - times()[key]);
  if (property() != ChannelProperty::rotation) return swing;
  if (swing == 0 && keys_[key] == -keys_[key + 1]) return 0;
  if (dot(keys_[key], keys_[key + 1]) < 0) return pi;  // A spline does not take the short way.
  return swing / min(length(raw(3 * key + 1)), length(raw(3 * key + 4)));
}

float Curve::farthest_from(Vec4 value) const {
  float farthest = 0;
  for (std::size_t key = 0; key < keys_.size(); ++key) {
    const float swing = max(swing_after(key), key > 0 ? swing_after(key - 1) : 0);
    farthest = max(farthest, distance(keys_[key], value) + swing);
  }
  return farthest;
}

void write_value(const Curve& curve, Vec4 value, Pose& pose) {
  if (curve.property() == ChannelProperty::morph_weight) {
    pose.morph_weights()[curve.target()] = value.x;
    return;
  }
  Transform joint = pose.joint(curve.target());
  if (curve.property() == ChannelProperty::rotation) {
    joint.rotation = as_quat(value);
  } else {
    (curve.property() == ChannelProperty::scale ? joint.scale : joint.translation) = xyz(value);
  }
  pose.set_joint(curve.target(), joint);
}

Vec4 read_value(const Curve& curve, const Pose& pose) {
  if (curve.property() == ChannelProperty::morph_weight) return {pose.morph_weights()[curve.target()]};
  const Transform joint = pose.joint(curve.target());
  if (curve.property() == ChannelProperty::rotation) return to_vec4(joint.rotation);
  return to_vec4(curve.property() == ChannelProperty::scale ? joint.scale : joint.translation, 0);
}

}  // namespace sinew
