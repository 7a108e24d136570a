#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sinew/anim/clip.hpp"

namespace sinew {

/// A point event, or one edge of a range.
struct EventMark {
  /// At one time they lie in this order, so that in either direction a range ends before the next begins.
  enum class Edge : std::uint8_t { upper, point, lower };

  float time;
  std::uint32_t event;
  Edge edge;
};

inline float end_of(const ClipEvent& event) { return event.time + event.duration; }

/// They must be named, and lie from 0 to `latest`.
Result<void> check_clip_events(std::span<const ClipEvent> events, float latest);

/// In the order in which playing forwards meets them.
std::vector<EventMark> mark_events(std::span<const ClipEvent> events);

}  // namespace sinew
