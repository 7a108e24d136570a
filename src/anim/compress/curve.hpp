#pragma once

#include <span>
#include <vector>

#include "sinew/anim/clip.hpp"

namespace sinew {

/// Refuses a definition that Curve and the compressor cannot take.
Result<void> check_clip_def(const ClipDef& def);

/// A channel's exact value at any time, as glTF defines it. Values are padded to four floats.
class Curve {
 public:
  /// Refers to `channel`, which must have passed check_clip_def().
  explicit Curve(const ChannelDef& channel);

  ChannelProperty property() const { return channel_->property; }
  int target() const { return channel_->target; }
  Interpolation interpolation() const { return channel_->interpolation; }
  std::span<const float> times() const { return channel_->times; }
  std::span<const Vec4> keys() const { return keys_; }

  Vec4 at(float time) const;
  /// The value that the curve approaches on its way to `time`, which differs from at() on a jump.
  Vec4 just_before(float time) const;

  /// Values that show how large the curve gets: its keys, and points of a spline between them.
  std::vector<Vec4> landmarks() const;

  /// How far apart two values are; radians for rotations.
  float distance(Vec4 a, Vec4 b) const;
  /// What linear interpolation gives.
  Vec4 between(Vec4 from, Vec4 to, float fraction) const;
  /// An upper estimate of how far the curve ever is from `value`.
  float farthest_from(Vec4 value) const;

 private:
  Vec4 in_interval(std::size_t next_key, float time) const;
  Vec4 spline(std::size_t key, double fraction) const;
  float swing_after(std::size_t key) const;
  Vec4 raw(std::size_t index) const;

  const ChannelDef* channel_;
  std::vector<Vec4> keys_;  // Rotations are of unit length.
};

/// Sets the property that `curve` animates.
void write_value(const Curve& curve, Vec4 value, Pose& pose);
Vec4 read_value(const Curve& curve, const Pose& pose);

}  // namespace sinew
