#include "anim/clip_events.hpp"

#include <algorithm>
#include <tuple>

#include "core/errors.hpp"

namespace sinew {

Result<void> check_clip_events(std::span<const ClipEvent> events, float latest) {
  for (const ClipEvent& event : events) {
    if (event.name.empty())
      return make_error(ErrorCode::invalid_argument, "the event at ", event.time, " s has no name");
    if (!is_finite(event.time) || !is_finite(event.duration) || event.time < 0 || event.duration < 0) {
      return make_error(ErrorCode::invalid_argument, "the time and the duration of event \"", event.name,
                        "\" must be finite and not negative");
    }
    if (end_of(event) > latest) {
      return make_error(ErrorCode::limit_exceeded, "event \"", event.name, "\" ends at ", end_of(event),
                        " s, past the limit of ", latest, " s");
    }
  }
  return {};
}

std::vector<EventMark> mark_events(std::span<const ClipEvent> events) {
  std::vector<EventMark> marks;
  for (std::uint32_t index = 0; index < events.size(); ++index) {
    const ClipEvent& event = events[index];
    const bool is_range = end_of(event) > event.time;
    marks.push_back({event.time, index, is_range ? EventMark::Edge::lower : EventMark::Edge::point});
    if (is_range) marks.push_back({end_of(event), index, EventMark::Edge::upper});
  }
  std::sort(marks.begin(), marks.end(), [](const EventMark& a, const EventMark& b) {
    return std::tie(a.time, a.edge, a.event) < std::tie(b.time, b.edge, b.event);
  });
  marks.shrink_to_fit();
  return marks;
}

}  // namespace sinew
