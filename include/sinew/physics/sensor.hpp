#pragma once

#include <cstdint>

#include "sinew/physics/filter.hpp"

namespace sinew {

enum class SensorEventKind : std::uint8_t { exit, enter };

/// A shape has begun or ceased to overlap a sensor. Each enter is followed in time by exactly one exit. Destroying
/// either shape makes that exit, so the ids of an event may be stale; its user values are still good.
struct SensorEvent {
  SensorEventKind kind = SensorEventKind::enter;
  ShapeRef sensor;
  ShapeRef visitor;
};

}  // namespace sinew
