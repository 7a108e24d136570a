#pragma once

#include <vector>

#include "sinew/core/allocator.hpp"
#include "sinew/physics/events.hpp"

namespace sinew {

/// The memory behind Events.
struct EventLog {
  explicit EventLog(Allocator* allocator)
      : contacts(allocator),
        hits(allocator),
        sensors(allocator),
        broken_joints(allocator),
        sleep(allocator),
        moved_bodies(allocator),
        lost_bodies(allocator) {}

  Events view() const { return {contacts, hits, sensors, broken_joints, sleep, moved_bodies, lost_bodies}; }

  void clear() {
    for_each_list({}, [](auto& list, auto /*others*/) { list.clear(); });
  }
  void append(const Events& events) {
    for_each_list(events, [](auto& list, auto others) { list.insert(list.end(), others.begin(), others.end()); });
  }

  std::pmr::vector<ContactEvent> contacts;
  std::pmr::vector<HitEvent> hits;
  std::pmr::vector<SensorEvent> sensors;
  std::pmr::vector<JointBreakEvent> broken_joints;
  std::pmr::vector<SleepEvent> sleep;
  std::pmr::vector<BodyEvent> moved_bodies;
  std::pmr::vector<BodyEvent> lost_bodies;

 private:
  template <class Visit>
  void for_each_list(const Events& events, const Visit& visit) {
    visit(contacts, events.contacts);
    visit(hits, events.hits);
    visit(sensors, events.sensors);
    visit(broken_joints, events.broken_joints);
    visit(sleep, events.sleep);
    visit(moved_bodies, events.moved_bodies);
    visit(lost_bodies, events.lost_bodies);
  }
};

}  // namespace sinew
