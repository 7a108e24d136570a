#include "physics/broad_phase.hpp"

#include <algorithm>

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

bool may_collide(const Collider& a, const Collider& b) {
  return (a.is_dynamic || b.is_dynamic) && a.body != b.body && (a.group == 0 || a.group != b.group);
}

}  // namespace

BroadPhase::BroadPhase(int team_size, Allocator* allocator)
    : static_tree_(allocator),
      moving_tree_(allocator),
      entries_(allocator),
      queue_(allocator),
      has_outgrown_(allocator),
      findings_(allocator),
      new_pairs_(allocator) {
  for (int member = 0; member < team_size; ++member) findings_.push_back({std::pmr::vector<ColliderPair>(allocator)});
}

void BroadPhase::place(std::int32_t collider, const Bodies& bodies) {
  if (collider >= static_cast<int>(entries_.size())) entries_.resize(collider + 1);
  Entry& entry = entries_[collider];
  entry.bounds = contact_bounds(bodies.colliders()[collider], bodies);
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
  follow_moving_bodies(bodies, dt, team);
  team.parallel_for(static_cast<int>(queue_.size()), searches_per_piece, [&](int begin, int end, int member) {
    for (int place = begin; place < end; ++place) search(queue_[place], bodies, known, findings_[member]);
  });
  for (const std::int32_t collider : queue_) entries_[collider].is_queued = false;
  queue_.clear();
  merge_findings();
  return new_pairs_;
}

void BroadPhase::enqueue(std::int32_t collider) {
  if (!entries_[collider].is_queued) queue_.push_back(collider);
  entries_[collider].is_queued = true;
}

void BroadPhase::follow_moving_bodies(const Bodies& bodies, float dt, Team& team) {
  const std::span<const std::int32_t> moving = bodies.moving();
  has_outgrown_.assign(moving.size(), 0);
  team.parallel_for(static_cast<int>(moving.size()), bodies_per_piece, [&](int begin, int end, int) {
    for (int place = begin; place < end && moving[place] != nobody; ++place) {
      const VelocityRow& velocity = bodies.rows().velocities[moving[place]];
      const Vec3 shift = clamp_length(xyz(velocity.linear) * dt, max_travel);
      const float turn = length(xyz(velocity.angular)) * dt;
      bodies.for_each_collider(moving[place], [&](std::int32_t index) {
        const Collider& collider = bodies.colliders()[index];
        const Aabb turning = expand(contact_bounds(collider, bodies), min(turn * collider.reach, max_travel));
        if (contains(entries_[index].bounds, sweep(turning, shift))) return;
        entries_[index].bounds = expand(sweep(turning, shift * steps_ahead), min(collider.thickness, max_room));
        entries_[index].is_outgrown = true;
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

void BroadPhase::search(std::int32_t collider, const Bodies& bodies, const PairSet& known, Findings& findings) const {
  const Entry& entry = entries_[collider];
  if (!entry.is_in_tree) return;
  const Collider& own = bodies.colliders()[collider];
  const auto consider = [&](std::uint32_t value) {
    const auto other = static_cast<std::int32_t>(value);
    if (other <= collider && entries_[other].is_queued) return;  // The other's search finds this pair.
    const ColliderPair pair{std::min(collider, other), std::max(collider, other)};
    if (may_collide(own, bodies.colliders()[other]) && !known.contains(pair)) findings.pairs.push_back(pair);
  };
  moving_tree_.query(entry.bounds, consider);
  if (own.is_dynamic) static_tree_.query(entry.bounds, consider);
}

void BroadPhase::merge_findings() {
  new_pairs_.clear();
  for (Findings& findings : findings_) {
    new_pairs_.insert(new_pairs_.end(), findings.pairs.begin(), findings.pairs.end());
    findings.pairs.clear();
  }
  std::sort(new_pairs_.begin(), new_pairs_.end());
}

}  // namespace sinew
