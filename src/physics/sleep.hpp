#pragma once

#include <cstdint>
#include <vector>

#include "physics/bodies.hpp"
#include "physics/constraint_graph.hpp"
#include "physics/event_log.hpp"

namespace sinew {

/// Puts islands of still bodies to sleep, and wakes them.
///
/// An island is the dynamic bodies that contacts and joints connect. None is stored: each is found by a flood through
/// the graph when it is needed, so a world that is all awake or all asleep pays nothing to keep track of them.
/// A kinematic body belongs to none. It sleeps whenever it has no velocity, and until it does no island on it can.
class Sleep {
 public:
  /// Bodies whose surfaces move slower than `still_speed` count as still. Zero keeps all awake.
  Sleep(Bodies& bodies, ConstraintGraph& graph, EventLog& events, float still_speed, Allocator* allocator);

  void add_body(std::int32_t body, bool can_sleep);
  void set_can_sleep(std::int32_t body, bool can_sleep);
  bool can_sleep(std::int32_t body) const { return rests_[body].can_sleep; }

  /// Whether it is awake, and has been woken or seen to move since it was last found still.
  bool is_restless(std::int32_t body) const { return bodies_.is_awake(body) && rests_[body].still_time == 0; }

  /// Wakes the body's island, and starts the body's wait afresh. Does nothing to a static body.
  void wake(std::int32_t body);
  /// The same for a body of any type that is about to jump or change, and for all that it touches.
  void wake_around(std::int32_t body);
  void wake_all();
  /// Wakes the bodies that have gained or lost a contact or a joint in their sleep.
  void wake_disturbed();

  /// Call after each step.
  void update(float dt);

  /// Works out again what a snapshot leaves out.
  void finish_restore(float max_speed);

 private:
  friend struct SnapshotLayout;

  struct Rest {
    RigidTransform pose;  ///< At the last review.
    float still_time = 0;
    std::uint32_t flood = 0;  ///< The last to reach it in this review, counting from 1.
    bool can_sleep = true;
  };

  bool is_dynamic(std::int32_t body) const { return bodies_[body].type == BodyType::dynamic; }
  void reserve_scratch();
  void wake_one(std::int32_t body);
  void wake_links_of(std::int32_t body);
  void wake_flooded();

  void review(float elapsed);
  void time_stillness(std::int32_t body, float elapsed);
  bool flood_still_island(std::int32_t seed, std::uint32_t flood);
  void put_to_sleep(std::int32_t body);
  void shelve_idle_pairs();
  void report(std::int32_t body, bool is_asleep);

  Bodies& bodies_;
  ConstraintGraph& graph_;
  EventLog& events_;
  float max_speed_;
  float time_since_review_ = 0;
  PagedArray<Rest> rests_;

  // Scratch space.
  std::pmr::vector<std::int32_t> seeds_;
  std::pmr::vector<std::int32_t> flooded_;
};

}  // namespace sinew
