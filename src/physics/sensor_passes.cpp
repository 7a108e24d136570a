// Shapes that go into a sensor and out again within one step, which no test of where they stand can see.
#include <algorithm>

#include "physics/filter.hpp"
#include "physics/sensors.hpp"

namespace sinew {

void Sensors::find_passes(const Paths& paths) {
  if (tree_.size() == 0) return;
  for (const Path& path : paths.listed()) {
    if (!path.is_fast) continue;
    bodies_.for_each_collider(path.body, [&](std::int32_t collider) {
      const bool is_sensor = bodies_.colliders()[collider].is_sensor;
      const auto consider = [&](std::uint32_t item, float /*key*/) {
        const auto other = static_cast<std::int32_t>(item);
        const ColliderPair pair = is_sensor ? ColliderPair{collider, other} : ColliderPair{other, collider};
        if (has_passed(pair.a, pair.b, paths)) passes_.push_back(pair);
        return 1.0F;
      };
      const Probe probe = probe_along(paths.swept(collider));
      is_sensor ? broad_phase_.search(probe, 1, consider) : static_cast<void>(tree_.search(probe, 1, consider));
    });
  }
  std::sort(passes_.begin(), passes_.end());
  passes_.erase(std::unique(passes_.begin(), passes_.end()), passes_.end());
}

bool Sensors::has_passed(std::int32_t sensor, std::int32_t visitor, const Paths& paths) const {
  const Collider &own = bodies_.colliders()[sensor], &other = bodies_.colliders()[visitor];
  if (other.is_sensor || !filters_allow(own, other) || !(own.shape.is_convex() || other.shape.is_convex()))
    return false;
  if (overlaps_.contains({sensor, visitor}) || is_inside(sensor, visitor)) return false;
  const SweptShape a = paths.swept(sensor), b = paths.swept(visitor);
  return other.shape.is_convex() ? overlap_on_the_way(b, a) : overlap_on_the_way(a, b);
}

void Sensors::report_passes() {
  for (const auto [sensor, visitor] : passes_) {
    if (!is_allowed(sensor, visitor)) continue;
    for (const SensorEventKind kind : {SensorEventKind::enter, SensorEventKind::exit}) {
      events_.push_back({kind, ref_of(bodies_, sensor), ref_of(bodies_, visitor)});
    }
  }
  passes_.clear();
}

}  // namespace sinew
