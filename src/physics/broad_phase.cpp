#include "physics/broad_phase.hpp"

#include <algorithm>

#include "physics/filter.hpp"
#include "physics/limits.hpp"

namespace sinew {
namespace {

constexpr int bodies_per_piece = 128;
constexpr int searches_per_piece = 32;

/// A new box has this much room on every side, and is stretched for this many steps of the body's motion.
constexpr float max_room = 0.05F;
constexpr float steps_ahead = 4;

Vec3 clamp_length(Vec3 v, float limit) { return length_squared(v) > limit * limit ? v * (limit / length(v)) : v; }

Aabb sweep(const Aabb& box, Vec3 shift) { return merge(box, {box.lower + shift, box.upper + shift}); }

/// Two of these overlap if their shapes are within the contact margin.
Aabb contact_bounds(const Collider& collider, const Bodies& bodies) {
  return expand(bounds_of(collider.shape, bodies.pose(collider)), contact_margin / 2);
}

}  // namespace

BroadPhase::BroadPhase(Allocator* allocator)
    : static_tree_(allocator),
      moving_tree_(allocator),
      entries_(allocator),
      queue_(allocator),
      has_outgrown_(allocator),
      found_(allocator) {}

void BroadPhase::place(std::int32_t collider, const Bodies& bodies) {
  if (collider >= static_cast<int>(entries_.size())) entries_.resize(collider + 1);
  Entry& entry = entries_[collider];
  entry.bounds = entry.tight = contact_bounds(bodies.colliders()[collider], bodies);
  if (entry.is_in_tree) {
    tree_of(entry).move(entry.proxy, entry.bounds);
  } else {
    entry.is_static = bodies[bodies.colliders()[collider].body].type == BodyType::static_body;
    entry.proxy = tree_of(entry).insert(entry.bounds, collider);
    entry.is_in_tree = true;
  }
  enqueue(collider);
}

void BroadPhase::remove(std::int32_t collider) {
  Entry& entry = entries_[collider];
  tree_of(entry).remove(entry.proxy);
  entry.is_in_tree = false;
}

std::span<const ColliderPair> BroadPhase::find_new_pairs(const Bodies& bodies, const PairSet& known, float dt,
                                                         Team& team) {
  follow_moving_bodies(bodies, dt, Moment::before_step, team);
  // Threads share one buffer, so that when it grows does not depend on who happened to find what.
  const std::size_t count = search_queue(bodies, known, team);
  if (count > found_.size()) {
    found_.resize(2 * count);
    search_queue(bodies, known, team);
  }
  for (const std::int32_t collider : queue_) entries_[collider].is_queued = false;
  queue_.clear();

  const std::span<ColliderPair> pairs = std::span(found_).first(count);
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

void BroadPhase::enqueue(std::int32_t collider) {
  if (!entries_[collider].is_queued) queue_.push_back(collider);
  entries_[collider].is_queued = true;
}

void BroadPhase::catch_up(const Bodies& bodies, float dt, Team& team) {
  follow_moving_bodies(bodies, dt, Moment::after_step, team);
}

void BroadPhase::search(const Probe& probe, float limit, ProbeVisitor visit) const {
  moving_tree_.search(probe, static_tree_.search(probe, limit, visit), visit);
}

void BroadPhase::follow_moving_bodies(const Bodies& bodies, float dt, Moment moment, Team& team) {
  const std::span<const std::int32_t> moving = bodies.moving();
  has_outgrown_.assign(moving.size(), 0);
  team.parallel_for(static_cast<int>(moving.size()), bodies_per_piece, [&](int begin, int end, int) {
    for (int place = begin; place < end && moving[place] != nobody; ++place) {
      bodies.for_each_collider(moving[place], [&](std::int32_t index) {
        const Collider& collider = bodies.colliders()[index];
        Entry& entry = entries_[index];
        if (moment == Moment::after_step) {
          entry.tight = contact_bounds(collider, bodies);
          if (contains(entry.bounds, entry.tight)) return;
        }
        const VelocityRow& velocity = bodies.rows().velocities[moving[place]];
        const Vec3 shift = clamp_length(xyz(velocity.linear) * dt, max_travel);
        const Aabb turning = expand(entry.tight, min(length(xyz(velocity.angular)) * dt * collider.reach, max_travel));
        if (contains(entry.bounds, sweep(turning, shift))) return;
        entry.bounds = expand(sweep(turning, shift * steps_ahead), min(collider.thickness, max_room));
        entry.is_outgrown = true;
        has_outgrown_[place] = 1;
      });
    }
  });

  for (std::size_t place = 0; place < moving.size(); ++place) {
    if (has_outgrown_[place] == 0) continue;
    bodies.for_each_collider(moving[place], [&](std::int32_t collider) {
      Entry& entry = entries_[collider];
      if (!entry.is_outgrown) return;
      entry.is_outgrown = false;
      moving_tree_.move(entry.proxy, entry.bounds);
      enqueue(collider);
    });
  }
}

/// Returns how many pairs there are, even if they do not all fit.
std::size_t BroadPhase::search_queue(const Bodies& bodies, const PairSet& known, Team& team) {
  alignas(64) std::atomic<std::size_t> count = 0;
  team.parallel_for(static_cast<int>(queue_.size()), searches_per_piece, [&](int begin, int end, int) {
    for (int place = begin; place < end; ++place) find_partners(queue_[place], bodies, known, count);
  });
  return count;
}

void BroadPhase::find_partners(std::int32_t collider, const Bodies& bodies, const PairSet& known,
                               std::atomic<std::size_t>& count) {
  const Entry& entry = entries_[collider];
  if (!entry.is_in_tree) return;
  const Collider& own = bodies.colliders()[collider];
  const auto consider = [&](std::uint32_t value) {
    const auto other = static_cast<std::int32_t>(value);
    if (other <= collider && entries_[other].is_queued) return;  // The other's search finds this pair.
    const ColliderPair pair{std::min(collider, other), std::max(collider, other)};
    if (!may_collide(own, bodies.colliders()[other]) || known.contains(pair)) return;
    if (const std::size_t place = count.fetch_add(1, std::memory_order_relaxed); place < found_.size())
      found_[place] = pair;
  };
  moving_tree_.query(entry.bounds, consider);
  if (own.is_dynamic) static_tree_.query(entry.bounds, consider);
}

}  // namespace sinew
