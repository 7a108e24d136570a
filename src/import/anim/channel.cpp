#include "import/anim/channel.hpp"

#include <algorithm>
#include <cmath>

#include "import/anim/format.hpp"
#include "import/curve_fit.hpp"
#include "sinew/math/euler.hpp"

namespace sinew::anim_format {
namespace {

constexpr double degrees_a_piece = 60;

double eased(Ease ease, double t) {
  constexpr double swing = 1.70158;  // Penner's "back" curve, which peaks a tenth past its end.
  switch (ease) {
    case Ease::step:
      return 0;
    case Ease::in:
      return t * t;
    case Ease::out:
      return t * (2 - t);
    case Ease::in_out:
    case Ease::spline:
      return t * t * (3 - 2 * t);
    case Ease::overshoot:
      return 1 + (t - 1) * (t - 1) * ((swing + 1) * (t - 1) + swing);
    case Ease::linear:
      break;
  }
  return t;
}

// With slices this many, no ease crosses more than degrees_a_piece in one.
double slices_for(double degrees, Ease ease) {
  if (ease == Ease::step) return 1;
  return std::floor(degrees * (ease == Ease::linear ? 1 : ease == Ease::overshoot ? 5 : 2) / degrees_a_piece) + 1;
}

struct Key {
  double time = 0;
  Ease ease = Ease::linear;
  Vec4 arriving, value, leaving;
};

// Gives every key its time in seconds and both its tangents.
std::vector<Key> complete_keys(const AnimTrack& track, double frame_rate) {
  const bool has_tangents =
      std::ranges::any_of(track.keys, [](const AnimKey& k) { return k.in_tangent || k.out_tangent; });
  const int width = width_of(track.property);
  const auto trimmed = [&](Vec4 v) { return width == 4 ? v : width == 3 ? to_vec4(xyz(v), 0) : Vec4{v.x}; };
  std::vector<Key> keys;
  for (const AnimKey& key : track.keys) {
    Vec4 value = trimmed(key.value);
    // Tangents are meant for the quaternions as they are written. Without any, a spline should take the short way.
    if (track.property == AnimProperty::rotation && !has_tangents && !keys.empty() &&
        dot(value, keys.back().value) < 0) {
      value = -value;
    }
    keys.push_back({.time = static_cast<double>(key.frame) / frame_rate, .ease = key.ease, .value = value});
  }
  for (std::size_t i = 0; i < keys.size(); ++i) {
    Vec4 slope;
    if (i > 0 && i + 1 < keys.size() &&
        std::min(keys[i].time - keys[i - 1].time, keys[i + 1].time - keys[i].time) > 1e-6) {
      slope = (keys[i + 1].value - keys[i - 1].value) / static_cast<float>(keys[i + 1].time - keys[i - 1].time);
    }
    keys[i].arriving = trimmed(track.keys[i].in_tangent.value_or(slope));
    keys[i].leaving = trimmed(track.keys[i].out_tangent.value_or(slope));
  }
  return keys;
}

class ChannelBaker {
 public:
  ChannelBaker(ChannelProperty property, const ChannelDrivers& drivers, float frame_rate)
      : property_(property), drivers_(drivers), frame_rate_(static_cast<double>(frame_rate)) {
    if (drivers.track != nullptr) keys_ = complete_keys(*drivers.track, frame_rate_);
  }

  Result<ChannelDef> bake() const {
    if (const std::optional<Interpolation> interpolation = plain_interpolation()) return copy_keys(*interpolation);
    SINEW_ASSIGN(std::vector<double> cuts, find_cuts());
    return fit_channel(property_, std::move(cuts), [this](double time, double inside) { return at(time, inside); });
  }

 private:
  bool has_angles() const { return drivers_.track != nullptr && drivers_.track->property == AnimProperty::angles; }

  // What glTF could say as it stands goes through untouched, and so compresses as it would from there.
  std::optional<Interpolation> plain_interpolation() const {
    if (!drivers_.motions.empty() || has_angles()) return std::nullopt;
    const Ease ease = keys_.front().ease;
    if (std::any_of(keys_.begin(), keys_.end() - 1, [&](const Key& key) { return key.ease != ease; }))
      return std::nullopt;
    if (ease == Ease::linear) return Interpolation::linear;
    if (ease == Ease::step) return Interpolation::step;
    if (ease == Ease::spline) return Interpolation::cubic_spline;
    return std::nullopt;
  }

  ChannelDef copy_keys(Interpolation interpolation) const {
    ChannelDef channel{.property = property_, .interpolation = interpolation};
    for (const Key& key : keys_) {
      channel.times.push_back(static_cast<float>(key.time));
      if (interpolation == Interpolation::cubic_spline) append_value(channel, key.arriving);
      append_value(channel, key.value);
      if (interpolation == Interpolation::cubic_spline) append_value(channel, key.leaving);
    }
    return channel;
  }

  // Every key and every pass, with wide turns sliced so that no sampling can mistake them for short ones.
  Result<std::vector<double>> find_cuts() const {
    std::vector<double> cuts;
    const auto slice = [&](double begin, double end, double count) {
      if (static_cast<double>(cuts.size()) + count > max_fitted_keys) return false;
      for (int i = 0; i < count; ++i) cuts.push_back(begin + (end - begin) * i / count);
      return true;
    };
    for (std::size_t i = 1; i < keys_.size(); ++i) {
      const Key &from = keys_[i - 1], &to = keys_[i];
      const auto size = [](Vec4 v) { return static_cast<double>(abs(v.x) + abs(v.y) + abs(v.z)); };
      const double swing =
          from.ease == Ease::spline ? (size(from.leaving) + size(to.arriving)) * (to.time - from.time) : 0;
      const double count = has_angles() ? slices_for(size(to.value - from.value) + swing, from.ease) : 1;
      if (!slice(from.time, to.time, count)) return too_many_keys();
    }
    if (!keys_.empty()) cuts.push_back(keys_.back().time);
    for (const AnimMotion* motion : drivers_.motions) {
      const double degrees = motion->kind == AnimMotionKind::turn ? static_cast<double>(abs(motion->amount)) : 0;
      const double begin = static_cast<double>(motion->from) / frame_rate_, end = last_frame(*motion) / frame_rate_;
      if (!slice(begin, end, pass_count(*motion) * slices_for(degrees, motion->ease))) return too_many_keys();
      cuts.push_back(end);
    }
    return cuts;
  }

  Vec4 keyed_value(double time, double inside) const {
    const auto next = std::ranges::upper_bound(keys_, inside, {}, &Key::time);
    if (next == keys_.begin()) return next->value;
    const Key& key = next[-1];
    if (next == keys_.end() || key.ease == Ease::step) return key.value;
    const double span = next->time - key.time, fraction = (time - key.time) / span;
    const auto t = static_cast<float>(fraction), share = static_cast<float>(eased(key.ease, fraction));
    if (key.ease == Ease::spline) {
      const Vec4 bend = (key.leaving * (1 - t) - next->arriving * t) * (static_cast<float>(span) * t * (1 - t));
      return lerp(key.value, next->value, share) + bend;
    }
    if (drivers_.track->property != AnimProperty::rotation) return lerp(key.value, next->value, share);
    const Quat from = to_quat(key.value);
    return to_vec4(from * from_rotation_vector(to_rotation_vector(inverse(from) * to_quat(next->value)) * share));
  }

  double amount_of(const AnimMotion& motion, double time, double inside) const {
    const auto passes_by = [&](double seconds) {
      return (seconds * frame_rate_ - static_cast<double>(motion.from)) / pass_length(motion);
    };
    const double pass = std::floor(passes_by(inside));
    double share = 0;
    if (pass >= pass_count(motion)) {
      share = motion.mode == AnimRepeat::accumulate ? motion.repeat : motion.mode == AnimRepeat::restart ? 1 : 0;
    } else if (pass >= 0) {
      share = eased(motion.ease, passes_by(time) - pass);
      if (motion.mode == AnimRepeat::accumulate) share += pass;
      if (motion.mode == AnimRepeat::ping_pong && std::fmod(pass, 2) == 1) share = 1 - share;
    }
    return share * static_cast<double>(motion.amount);
  }

  Quat rotation_at(double time, double inside) const {
    Quat rotation = drivers_.rest.rotation;
    if (has_angles()) {
      const Vec4 angles = keyed_value(time, inside);
      rotation = rotation * to_quat(Euler{radians(angles.x), radians(angles.y), radians(angles.z)});
    } else if (!keys_.empty()) {
      rotation = to_quat(keyed_value(time, inside));
    }
    for (const AnimMotion* motion : drivers_.motions) {
      const auto angle = static_cast<float>(std::remainder(amount_of(*motion, time, inside), 360));
      rotation = rotation * to_quat(AxisAngle{normalize(motion->axis), radians(angle)});
    }
    return normalize(rotation);
  }

  Vec4 at(double time, double inside) const {
    if (property_ == ChannelProperty::rotation) return to_vec4(rotation_at(time, inside));
    Vec4 value = keys_.empty() ? to_vec4(drivers_.rest.translation, 0) : keyed_value(time, inside);
    for (const AnimMotion* motion : drivers_.motions) {
      const Vec3 direction = rotate(drivers_.rest.rotation, normalize(motion->axis));
      value = value + to_vec4(direction * static_cast<float>(amount_of(*motion, time, inside)), 0);
    }
    return value;
  }

  ChannelProperty property_;
  const ChannelDrivers& drivers_;
  double frame_rate_;
  std::vector<Key> keys_;
};

}  // namespace

Result<ChannelDef> bake_channel(ChannelProperty property, const ChannelDrivers& drivers, float frame_rate) {
  return ChannelBaker(property, drivers, frame_rate).bake();
}

}  // namespace sinew::anim_format
