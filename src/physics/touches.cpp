#include "physics/touches.hpp"

#include <atomic>

#include "physics/filter.hpp"

namespace sinew {
namespace {

constexpr int touch_blocks_per_piece = 16, speeds_per_piece = 256;

/// Shapes that do not push each other begin to touch at the first gap, and cease to at the second.
constexpr float gap_to_begin = 0.0005F;
constexpr float gap_to_end = 0.005F;

/// Returns the lanes that have changed.
std::uint32_t update_touching(ContactBlock& block) {
  IntLanes was_touching;
  for (int lane = 0; lane < block_width; ++lane) {
    const auto& gaps = block.separation;
    const float gap = min(min(gaps[0][lane], gaps[1][lane]), min(gaps[2][lane], gaps[3][lane]));
    was_touching[lane] = block.is_touching[lane];
    block.is_touching[lane] = static_cast<int>(gap < (was_touching[lane] != 0 ? gap_to_end : gap_to_begin)) |
                              static_cast<int>(step_impulse(block, lane) > 0);
  }
  std::uint32_t changed = 0;
  for (int lane = 0; lane < block_width; ++lane) {
    if (was_touching[lane] != block.is_touching[lane] && block.head.link[lane] != none) changed |= 1U << lane;
  }
  return changed;
}

}  // namespace

Touches::Touches(const Bodies& bodies, ConstraintGraph& graph, NarrowPhase& narrow_phase, EventLog& events,
                 Allocator* allocator)
    : bodies_(bodies),
      graph_(graph),
      narrow_phase_(narrow_phase),
      events_(events),
      approaches_(allocator),
      is_fast_(allocator),
      blocks_(allocator),
      masks_(allocator) {}

template <class Choose, class Visit>
void Touches::for_chosen_lanes(Team& team, const Choose& choose, const Visit& visit) {
  blocks_.clear();
  for (Color& color : graph_.colors()) {
    for (ContactBlock& block : color.contacts.blocks()) blocks_.push_back(&block);
  }
  masks_.resize(blocks_.size());
  team.parallel_for(static_cast<int>(blocks_.size()), touch_blocks_per_piece, [&](int begin, int end, int) {
    for (int index = begin; index < end; ++index) masks_[index] = static_cast<std::uint16_t>(choose(*blocks_[index]));
  });
  for (std::size_t index = 0; index < blocks_.size(); ++index) {
    for_each_bit(masks_[index], [&](int lane) { visit(*blocks_[index], lane); });
  }
}

void Touches::foresee_hits(float min_speed, float dt, Team& team) {
  approaches_.clear();
  if (!mark_fast_bodies(min_speed / 2, team)) return;
  const auto closing_lanes = [&](const ContactBlock& block) {
    std::uint32_t mask = 0;
    for (int lane = 0; lane < block_width && block.head.link[lane] != none; ++lane) {
      if ((is_fast_[block.head.body_a[lane]] | is_fast_[block.head.body_b[lane]]) == 0) continue;
      if (approach_of(block, lane, dt).speed >= min_speed) mask |= 1U << lane;
    }
    return mask;
  };
  for_chosen_lanes(team, closing_lanes,
                   [&](const ContactBlock& block, int lane) { approaches_.push_back(approach_of(block, lane, dt)); });
  for (const std::int32_t body : bodies_.moving()) {
    if (body != nobody) is_fast_[body] = 0;
  }
}

bool Touches::mark_fast_bodies(float min_speed, Team& team) {
  is_fast_.resize(bodies_.ids().slot_count());
  const std::span<const std::int32_t> moving = bodies_.moving();
  std::atomic<bool> is_any_fast = false;
  team.parallel_for(static_cast<int>(moving.size()), speeds_per_piece, [&](int begin, int end, int) {
    bool found = false;
    for (int place = begin; place < end && moving[place] != nobody; ++place) {
      const std::int32_t body = moving[place];
      const VelocityRow& velocity = bodies_.rows().velocities[body];
      const float speed = length(xyz(velocity.linear)) + length(xyz(velocity.angular)) * bodies_[body].reach;
      is_fast_[body] = speed >= min_speed ? 1 : 0;
      found = found || speed >= min_speed;
    }
    if (found) is_any_fast.store(true, std::memory_order_relaxed);
  });
  return is_any_fast;
}

// The fastest of the points that would close within two steps; what else happens in this one may bring them together.
Touches::Approach Touches::approach_of(const ContactBlock& block, int lane, float dt) const {
  const std::int32_t body_a = block.head.body_a[lane];
  const VelocityRow &a = bodies_.rows().velocities[body_a], &b = bodies_.rows().velocities[block.head.body_b[lane]];
  const Vec3 normal = get_lane(block.normal, lane), tangent = get_lane(block.tangent, lane);
  const Vec3 bitangent = cross(normal, tangent), arm_a = get_lane(block.arm_a, lane);
  const Vec3 closing = xyz(a.linear) + cross(xyz(a.angular), arm_a) -
                       (xyz(b.linear) + cross(xyz(b.angular), get_lane(block.arm_b, lane)));
  const Vec3 tilting = cross(normal, xyz(a.angular) - xyz(b.angular));

  Approach fastest{block.head.link[lane]};
  for (int i = 0; i < max_manifold_points; ++i) {
    const Vec3 from_center = bitangent * block.lever[i][0][lane] - tangent * block.lever[i][1][lane];
    const float speed = dot(closing, normal) + dot(tilting, from_center);
    if (speed <= fastest.speed || block.separation[i][lane] > 2 * speed * dt) continue;
    fastest.speed = speed;
    fastest.point = bodies_.pose(body_a).position + arm_a + from_center;
  }
  return fastest;
}

void Touches::report(Team& team) {
  for_chosen_lanes(team, update_touching,
                   [&](const ContactBlock& block, int lane) { narrow_phase_.doubt_touch(block.head.link[lane]); });
  narrow_phase_.report_touches();

  for (const Approach& approach : approaches_) {
    const auto [block, lane] = graph_.contact_lane(approach.link);
    const float impulse = step_impulse(block, lane);
    if (impulse <= 0) continue;
    const ColliderPair pair = narrow_phase_.pair(approach.link).colliders;
    events_.hits.push_back({ref_of(bodies_, pair.a), ref_of(bodies_, pair.b), approach.point,
                            get_lane(block.normal, lane), approach.speed, impulse});
  }
}

}  // namespace sinew
