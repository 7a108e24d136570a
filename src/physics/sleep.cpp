#include "physics/sleep.hpp"

#include <utility>

#include "spatial/index_entry.hpp"

namespace sinew {
namespace {

/// In seconds: how often the bodies are looked at, and how long all of an island must have been still.
constexpr float review_period = 0.12F;
constexpr float time_to_sleep = 0.45F;

/// As multiples of the speed of sleep: how fast a body may tremble, and how fast it may then get anywhere.
constexpr float max_tremble = 4, max_trembling_drift = 0.5F;

/// About the farthest that the body's surface is from its centre of mass.
float radius_of(std::int32_t body, const Bodies& bodies) {
  float radius = 0;
  bodies.for_each_collider(body, [&](std::int32_t index) {
    const Collider& collider = bodies.colliders()[index];
    if (!collider.is_sensor) radius = max(radius, collider.reach + collider.thickness);
  });
  return radius;
}

}  // namespace

Sleep::Sleep(Bodies& bodies, ConstraintGraph& graph, EventLog& events, float still_speed, Allocator* allocator)
    : bodies_(bodies),
      graph_(graph),
      events_(events),
      max_speed_(still_speed),
      rests_(allocator),
      seeds_(allocator),
      flooded_(allocator) {}

void Sleep::add_body(std::int32_t body, bool can_sleep) {
  if (body >= static_cast<int>(rests_.size())) rests_.resize(body + 1);
  rests_[body] = {.pose = bodies_.pose(body), .can_sleep = can_sleep};
  reserve_scratch();
}

void Sleep::reserve_scratch() {
  reserve_at_least(seeds_, rests_.size());
  reserve_at_least(flooded_, rests_.size());
}

void Sleep::set_can_sleep(std::int32_t body, bool can_sleep) {
  rests_[body].can_sleep = can_sleep;
  if (!can_sleep) wake(body);
}

void Sleep::wake(std::int32_t body) {
  rests_[body].still_time = 0;
  if (!bodies_.is_asleep(body)) return;
  wake_one(body);
  wake_flooded();
}

void Sleep::wake_around(std::int32_t body) {
  wake(body);
  wake_links_of(body);
  wake_flooded();
}

void Sleep::wake_all() {
  for (std::int32_t body = 0; body < static_cast<int>(bodies_.ids().slot_count()); ++body) {
    if (bodies_.ids().is_live(body) && is_dynamic(body)) wake(body);
  }
}

void Sleep::wake_disturbed() {
  for (const std::int32_t body : graph_.disturbed_bodies()) {
    if (bodies_.ids().is_live(body)) wake(body);
  }
  graph_.forget_disturbed_bodies();
}

void Sleep::wake_one(std::int32_t body) {
  bodies_.set_asleep(body, false);
  graph_.set_asleep(body, false);
  rests_[body].still_time = 0;
  flooded_.push_back(body);
  report(body, false);
}

void Sleep::wake_links_of(std::int32_t body) {
  graph_.for_each_link(body, [&](std::int32_t link) {
    if (graph_[link].is_shelved) graph_.unshelve(link);
    const std::int32_t other = graph_[link].other_than(body);
    if (graph_[link].kind != LinkKind::nearby && is_dynamic(other) && bodies_.is_asleep(other)) wake_one(other);
  });
}

void Sleep::wake_flooded() {
  while (!flooded_.empty()) {
    const std::int32_t body = flooded_.back();
    flooded_.pop_back();
    wake_links_of(body);
  }
}

void Sleep::update(float dt) {
  time_since_review_ += dt;
  if (max_speed_ > 0 && time_since_review_ >= review_period) review(std::exchange(time_since_review_, 0));
}

void Sleep::review(float elapsed) {
  seeds_.clear();
  for (const std::int32_t body : bodies_.moving()) {
    if (body == nobody) break;
    time_stillness(body, elapsed);
    if (rests_[body].still_time >= time_to_sleep) seeds_.push_back(body);
  }
  for (const std::int32_t body : seeds_) {
    if (!is_dynamic(body)) put_to_sleep(body);
  }

  std::uint32_t flood = 0;
  for (const std::int32_t seed : seeds_) {
    if (bodies_.is_asleep(seed) || rests_[seed].flood != 0) continue;
    if (flood_still_island(seed, ++flood)) {
      for (const std::int32_t body : flooded_) put_to_sleep(body);
    }
    flooded_.clear();
  }
  if (bodies_.sleeping_count() > 0) shelve_idle_pairs();
}

// The speed alone would miss a body caught at the end of a swing, and the distance one that has swung back. But
// limbs that lean on their joints' limits can chatter there for ever, by a fraction of a millimetre.
void Sleep::time_stillness(std::int32_t body, float elapsed) {
  Rest& rest = rests_[body];
  const VelocityRow& velocity = bodies_.rows().velocities[body];
  const RigidTransform pose = bodies_.pose(body), before = std::exchange(rest.pose, pose);
  const float speed = length(xyz(velocity.linear)), spin = length(xyz(velocity.angular));
  bool is_still = speed == 0 && spin == 0;
  if (is_dynamic(body) && speed < max_tremble * max_speed_) {
    const float radius = radius_of(body, bodies_), turn = 2 * length(xyz(pose.rotation * inverse(before.rotation)));
    const float pace = speed + spin * radius,
                drift = (distance(pose.position, before.position) + turn * radius) / elapsed;
    is_still = max(pace, drift) < max_speed_ || max(pace / max_tremble, drift / max_trembling_drift) < max_speed_;
  }
  rest.still_time = is_still && rest.can_sleep ? rest.still_time + elapsed : 0;
  rest.flood = 0;
}

// Gives up at the first body that is not ready. A later flood that meets this one's bodies then gives up too.
bool Sleep::flood_still_island(std::int32_t seed, std::uint32_t flood) {
  rests_[seed].flood = flood;
  flooded_.push_back(seed);
  for (std::size_t next = 0; next < flooded_.size(); ++next) {
    const std::int32_t body = flooded_[next];
    const bool is_restless = graph_.any_link(body, [&](std::int32_t link) {
      const std::int32_t other = graph_[link].other_than(body);
      if (graph_[link].kind == LinkKind::nearby || !bodies_.is_awake(other)) return false;
      Rest& rest = rests_[other];
      if (rest.flood == flood) return false;
      if (rest.flood != 0 || rest.still_time < time_to_sleep) return true;
      rest.flood = flood;
      flooded_.push_back(other);
      return false;
    });
    if (is_restless) return false;
  }
  return true;
}

void Sleep::put_to_sleep(std::int32_t body) {
  bodies_.set_asleep(body, true);
  graph_.set_asleep(body, true);
  graph_.for_each_link(body, [&](std::int32_t link) {
    if (!graph_[link].is_shelved && !bodies_.is_awake(graph_[link].other_than(body))) graph_.shelve(link);
  });
  report(body, true);
}

// Pairs that were found, or brought out to be looked at again, while neither body was awake.
void Sleep::shelve_idle_pairs() {
  BlockArray<NearbyBlock>& nearby = graph_.nearby();
  for (int place = nearby.size() - 1; place >= 0; --place) {
    const auto [block, lane] = nearby[place];
    if (bodies_.is_awake(block.head.body_a[lane]) || bodies_.is_awake(block.head.body_b[lane])) continue;
    graph_.shelve(block.head.link[lane]);
  }
}

void Sleep::report(std::int32_t body, bool is_asleep) {
  if (is_dynamic(body)) events_.sleep.push_back({bodies_.ids().id_at(body), bodies_[body].user_value, is_asleep});
}

}  // namespace sinew
