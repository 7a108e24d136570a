#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "sinew/anim/root_motion.hpp"

namespace sinew {

class Controller;

enum class ClipEventKind : std::uint8_t {
  point,
  begin,  ///< A range was entered, from either side, or playing started inside it.
  end,    ///< It was left, or playing broke off inside it.
};

/// An event that a controller came past.
struct FiredEvent {
  std::string_view name;  ///< Lives as long as `clip`.
  ClipEventKind kind = ClipEventKind::point;
  float weight = 1;  ///< How strongly the clip was playing, from 0 to 1. Events fire at any weight.
  std::shared_ptr<const Clip> clip;
  /// For comparing only: it may have been detached and destroyed since.
  const Controller* controller = nullptr;
};

/// What controllers hand out besides a pose. A skin has one, which they write in order.
class ControllerOutput {
 public:
  /// Events of further whole laps in one sweep are left out.
  static constexpr int max_event_laps = 1024;

  explicit ControllerOutput(Allocator* allocator = nullptr) : events_(allocator_or_default(allocator)) {}

  /// Adds the clip's events that the sweep came past, in the order met.
  void add_events(const std::shared_ptr<const Clip>& clip, const ClipSweep& sweep, float weight,
                  const Controller* controller);
  /// Adds an `end` for each range around `time`. Call it on leaving a clip whose playhead has moved.
  void end_ranges(const std::shared_ptr<const Clip>& clip, double time, float weight, const Controller* controller);
  void add_event(FiredEvent event);

  /// Root motion is written like a joint: a weight of 1 replaces what the controllers below gave.
  void blend_root_motion(const RootMotion& motion, float weight);

  std::span<const FiredEvent> events() const { return events_; }
  const RootMotion& root_motion() const { return root_motion_; }
  /// Keeps its memory.
  void clear();

 private:
  friend struct SkinState;

  std::pmr::vector<FiredEvent> events_;
  RootMotion root_motion_;
};

}  // namespace sinew
