#include "physics/broad_phase.hpp"

#include <algorithm>

#include "physics/filter.hpp"
#include "physics/limits.hpp"

namespace sinew {
namespace {

constexpr int boxes_per_piece = 128;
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

/// That of a body which is about to be lost may not be finite, and an index could not sort it.
bool can_be_indexed(const Aabb& box) { return contains(expand({}, 2 * endless_extent), box); }

}  // namespace

BroadPhase::BroadPhase(SpatialIndexKind kind, Allocator* allocator)
    : static_{make_index({.kind = kind, .allocator = allocator})},
      moving_{make_index({.kind = kind, .allocator = allocator})},
      entries_(allocator),
      queue_(allocator),
      has_outgrown_(allocator),
      moves_(allocator),
      found_(allocator) {}

void BroadPhase::place(std::int32_t collider, const Bodies& bodies) {
  if (!bodies[bodies.colliders()[collider].body].is_enabled) return;
  if (collider >= static_cast<int>(entries_.size())) entries_.resize(collider + 1);
  Entry& entry = entries_[collider];
  entry.bounds = entry.tight = contact_bounds(bodies.colliders()[collider], bodies);
  const IndexEntry placed{entry.bounds, static_cast<std::uint32_t>(collider)};
  if (entry.is_indexed) {
    group_of(entry).index->move({&placed, 1});
  } else {
    insert(placed, bodies[bodies.colliders()[collider].body].type == BodyType::static_body);
  }
  enqueue(collider);
}

void BroadPhase::insert(const IndexEntry& placed, bool is_static) {
  Entry& entry = entries_[placed.item];
  entry.is_static = is_static;
  entry.is_indexed = true;
  Group& group = group_of(entry);
  group.index->insert(placed);
  ++group.size;
  ++group.newcomers;
  reserve_at_least(moves_, moving_.size);
}

void BroadPhase::remove(std::int32_t collider) {
  Entry& entry = entries_[collider];
  Group& group = group_of(entry);
  group.index->remove(collider);
  --group.size;
  if (group.newcomers > 0) --group.newcomers;
  entry.is_indexed = false;
}

std::span<const ColliderPair> BroadPhase::find_new_pairs(const Bodies& bodies, const KnownPairs& known, float dt,
                                                         Team& team) {
  follow_moving_bodies(bodies, dt, Moment::before_step, team);
  rebuild_if_mostly_new(static_);
  rebuild_if_mostly_new(moving_);
  // Threads share one buffer, so that when it grows does not depend on who happened to find what.
  const std::size_t count = search_queue(bodies, known, team);
  if (count > found_.size()) {
    found_.resize(count + count / 2);
    search_queue(bodies, known, team);
  }
  for (const std::int32_t collider : queue_) entries_[collider].is_queued = false;
  queue_.clear();

  const std::span<ColliderPair> pairs = std::span(found_).first(count);
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

// The step after a level has been loaded is the time to build it a good index.
void BroadPhase::rebuild_if_mostly_new(Group& group) {
  if (group.newcomers <= group.size / 2) return;
  group.index->rebuild();
  group.newcomers = 0;
}

void BroadPhase::enqueue(std::int32_t collider) {
  if (!entries_[collider].is_queued) queue_.push_back(collider);
  entries_[collider].is_queued = true;
}

void BroadPhase::catch_up(const Bodies& bodies, float dt, Team& team) {
  follow_moving_bodies(bodies, dt, Moment::after_step, team);
}

void BroadPhase::search(const Probe& probe, float limit, ProbeVisitor visit) const {
  if (static_.size > 0) limit = static_.index->search(probe, limit, visit);
  if (moving_.size > 0) moving_.index->search(probe, limit, visit);
}

void BroadPhase::follow_moving_bodies(const Bodies& bodies, float dt, Moment moment, Team& team) {
  const std::span<const std::int32_t> moving = bodies.moving();
  has_outgrown_.assign(moving.size(), 0);
  team.parallel_for(static_cast<int>(moving.size()), boxes_per_piece, [&](int begin, int end, int) {
    for (int place = begin; place < end && moving[place] != nobody; ++place) {
      bodies.for_each_collider(moving[place], [&](std::int32_t index) {
        const Collider& collider = bodies.colliders()[index];
        Entry& entry = entries_[index];
        if (moment == Moment::after_step) {
          const Aabb tight = contact_bounds(collider, bodies);
          const bool fits = contains(entry.bounds, tight);
          if (!fits && !can_be_indexed(tight)) return;
          entry.tight = tight;
          if (fits) return;
        }
        const VelocityRow& velocity = bodies.rows().velocities[moving[place]];
        const Vec3 shift = clamp_length(xyz(velocity.linear) * dt, max_travel);
        const Aabb turning = expand(entry.tight, min(length(xyz(velocity.angular)) * dt * collider.reach, max_travel));
        if (contains(entry.bounds, sweep(turning, shift))) return;
        const Aabb roomy = expand(sweep(turning, shift * steps_ahead), min(collider.thickness, max_room));
        if (!can_be_indexed(roomy)) return;
        entry.bounds = roomy;
        entry.is_outgrown = true;
        has_outgrown_[place] = 1;
      });
    }
  });

  moves_.clear();
  for (std::size_t place = 0; place < moving.size(); ++place) {
    if (has_outgrown_[place] == 0) continue;
    bodies.for_each_collider(moving[place], [&](std::int32_t collider) {
      Entry& entry = entries_[collider];
      if (!entry.is_outgrown) return;
      entry.is_outgrown = false;
      moves_.push_back({entry.bounds, static_cast<std::uint32_t>(collider)});
      enqueue(collider);
    });
  }
  moving_.index->move(moves_);
}

/// Returns how many pairs there are, even if they do not all fit.
std::size_t BroadPhase::search_queue(const Bodies& bodies, const KnownPairs& known, Team& team) {
  alignas(64) std::atomic<std::size_t> count = 0;
  team.parallel_for(static_cast<int>(queue_.size()), searches_per_piece, [&](int begin, int end, int) {
    for (int place = begin; place < end; ++place) find_partners(queue_[place], bodies, known, count);
  });
  return count;
}

void BroadPhase::find_partners(std::int32_t collider, const Bodies& bodies, const KnownPairs& known,
                               std::atomic<std::size_t>& count) {
  const Entry& entry = entries_[collider];
  if (!entry.is_indexed) return;
  const Collider& own = bodies.colliders()[collider];
  const KnownPairs::Of partners(known, collider);
  const auto consider = [&](std::int32_t other) {
    if (other <= collider && entries_[other].is_queued) return;  // The other's search finds this pair.
    if (partners.contains(other) || !may_collide(own, bodies.colliders()[other])) return;
    if (const std::size_t place = count.fetch_add(1, std::memory_order_relaxed); place < found_.size())
      found_[place] = {std::min(collider, other), std::max(collider, other)};
  };
  const auto visit = [&](std::uint32_t other, float /*key*/) {
    consider(static_cast<std::int32_t>(other));
    return 0.0F;
  };
  const Probe probe = BoxProbe{entry.bounds};
  moving_.index->search(probe, 0, visit);
  if (own.is_dynamic) static_.index->search(probe, 0, visit);
}

}  // namespace sinew
