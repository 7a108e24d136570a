#pragma once

#include "sinew/anim/clip.hpp"

namespace sinew::retarget {

/// Turns a run of poses into channels. What stays still takes one key, and what stays at rest none.
class Recorder {
 public:
  /// `driven` joints always get a rotation, so that the clip hides those that are layered under it.
  Recorder(const Skeleton& skeleton, const std::vector<bool>& driven);

  void add(const Pose& pose);
  /// `times` has one entry for each pose that was added.
  std::vector<ChannelDef> finish(std::span<const float> times) &&;

 private:
  struct Track {
    ChannelDef channel;
    Vec4 rest;
    bool always = false;
  };

  void append(Track& track, Vec4 value) const;

  std::vector<Track> tracks_;
  std::size_t frame_count_ = 0;
};

}  // namespace sinew::retarget
