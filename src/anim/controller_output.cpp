// A point fires when the playhead arrives on it or passes it. A range is open while the playhead is strictly inside
// it. That depends on the position alone, so begins and ends pair up however the direction changes, with no state.
#include "sinew/anim/controller_output.hpp"

#include <algorithm>

#include "anim/clip_format.hpp"
#include "anim/playhead_access.hpp"
#include "core/float_mode.hpp"
#include "sinew/anim/controller.hpp"

namespace sinew {
namespace {

class EventWalk {
 public:
  EventWalk(const std::shared_ptr<const Clip>& clip, float weight, const Controller* controller,
            ControllerOutput& output)
      : clip_(clip), data_(ClipData::of(*clip)), weight_(weight), controller_(controller), output_(output) {}

  void fire_ranges_around(double time, ClipEventKind kind) const {
    for (const ClipEvent& event : data_.events) {
      if (static_cast<double>(event.time) < time && time < static_cast<double>(end_of(event))) fire(event, kind);
    }
  }

  // A leg that starts with a jump has not met the points at its start yet.
  void follow(const SweepLeg& leg, bool starts_with_jump) const {
    const std::span<const EventMark> marks = leg.backwards ? marks_in(leg.to, leg.from) : marks_in(leg.from, leg.to);
    for (std::size_t index = 0; index < marks.size(); ++index) {
      const EventMark& mark = marks[leg.backwards ? marks.size() - 1 - index : index];
      const ClipEvent& event = data_.events[mark.event];
      const auto time = static_cast<double>(mark.time);
      if (mark.edge == EventMark::Edge::point) {
        if (time != leg.from || starts_with_jump) fire(event, ClipEventKind::point);
      } else if ((mark.edge == EventMark::Edge::upper) == leg.backwards) {
        if (time != leg.to) fire(event, ClipEventKind::begin);
      } else if (time != leg.from) {
        fire(event, ClipEventKind::end);
      }
    }
  }

 private:
  std::span<const EventMark> marks_in(double earliest, double latest) const {
    const std::vector<EventMark>& marks = data_.event_marks;
    const auto first = std::partition_point(
        marks.begin(), marks.end(), [&](const EventMark& mark) { return static_cast<double>(mark.time) < earliest; });
    return {first, std::partition_point(first, marks.end(), [&](const EventMark& mark) {
              return static_cast<double>(mark.time) <= latest;
            })};
  }

  void fire(const ClipEvent& event, ClipEventKind kind) const {
    output_.add_event({event.name, kind, weight_, clip_, controller_});
  }

  const std::shared_ptr<const Clip>& clip_;
  const ClipData& data_;
  float weight_;
  const Controller* controller_;
  ControllerOutput& output_;
};

}  // namespace

void ControllerOutput::add_events(const std::shared_ptr<const Clip>& clip, const ClipSweep& sweep, float weight,
                                  const Controller* controller) {
  if (!clip || clip->events().empty()) return;
  const StandardFloatMode mode;
  ClipSweep way = sweep;
  if (way.laps > max_event_laps) way.laps = max_event_laps - way.laps % 2;  // A ping-pong keeps its last direction.

  const EventWalk walk(clip, weight, controller, *this);
  if (way.is_first) walk.fire_ranges_around(way.from, ClipEventKind::begin);
  for (int lap = 0; lap <= way.laps; ++lap) {
    walk.follow(leg_of(way, lap, clip->duration()), lap == 0 ? way.is_first : way.mode == PlayMode::loop);
  }
}

void ControllerOutput::end_ranges(const std::shared_ptr<const Clip>& clip, double time, float weight,
                                  const Controller* controller) {
  if (!clip) return;
  const StandardFloatMode mode;
  EventWalk(clip, weight, controller, *this).fire_ranges_around(time, ClipEventKind::end);
}

void ControllerOutput::add_event(FiredEvent event) {
  constexpr std::size_t usual_most = 8;
  events_.reserve(usual_most);
  events_.push_back(std::move(event));
}

void ControllerOutput::blend_root_motion(const RootMotion& motion, float weight) {
  if (!(weight > 0) || !is_finite(motion.translation) || !is_finite(motion.yaw)) return;
  root_motion_ = lerp(root_motion_, motion, weight);
}

void ControllerOutput::clear() {
  events_.clear();
  root_motion_ = {};
}

void Controller::update_into(float dt, Pose& pose, const Blend& blend, ControllerOutput* output) {
  ControllerOutput* const usual = output_;
  output_ = output;
  update(dt, pose, blend);
  output_ = usual;
}

}  // namespace sinew
