// What the reader, the writer and the baker of .anim files agree on.
#pragma once

#include "import/json/reader.hpp"
#include "sinew/import/anim_file.hpp"

namespace sinew::anim_format {

inline constexpr int version = 1;

// In the order of the enumerations.
inline constexpr std::string_view ease_names[] = {"linear", "step", "in", "out", "in_out", "overshoot", "spline"};
inline constexpr std::string_view property_names[] = {"rotation", "translation", "scale", "weight", "angles"};
inline constexpr std::string_view mode_names[] = {"accumulate", "restart", "ping_pong"};
inline constexpr std::string_view axis_names[] = {"x", "y", "z", "-x", "-y", "-z"};
inline constexpr Vec3 named_axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};

inline int width_of(AnimProperty property) {
  return property == AnimProperty::rotation ? 4 : property == AnimProperty::weight ? 1 : 3;
}

inline ChannelProperty channel_of(AnimProperty property) {
  constexpr ChannelProperty channels[] = {ChannelProperty::rotation, ChannelProperty::translation,
                                          ChannelProperty::scale, ChannelProperty::morph_weight,
                                          ChannelProperty::rotation};
  return channels[static_cast<int>(property)];
}

/// The ease of a key that states none: a tangent on the way to the next key asks for a spline.
inline Ease default_ease(std::span<const AnimKey> keys, std::size_t index) {
  const bool has_tangent = keys[index].out_tangent || (index + 1 < keys.size() && keys[index + 1].in_tangent);
  return has_tangent ? Ease::spline : Ease::linear;
}

/// How many times a motion crosses its range.
inline double pass_count(const AnimMotion& motion) {
  return motion.repeat * (motion.mode == AnimRepeat::ping_pong ? 2.0 : 1.0);
}
inline double pass_length(const AnimMotion& motion) {
  return static_cast<double>(motion.to) - static_cast<double>(motion.from);
}
inline double last_frame(const AnimMotion& motion) {
  return static_cast<double>(motion.from) + pass_length(motion) * pass_count(motion);
}

/// All that can be checked without a skeleton. An error begins with its JSON path.
Result<void> check(const AnimFile& file);

/// A file that has passed check(). An error begins with its line.
Result<AnimFile> read(const JsonDocument& document);

}  // namespace sinew::anim_format
