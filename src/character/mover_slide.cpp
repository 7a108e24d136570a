// Sweep, add the plane that was hit, aim at the nearest point that all the planes allow, and sweep again.
#include "character/mover_path.hpp"

namespace sinew {
namespace {

/// A normal that points down by less than this is a wall's.
constexpr float overhang = 0.01F;
constexpr int search_rings = 12;

/// Where the barriers let a move from `from` end, measured from there.
std::optional<Vec3> allowed(const MoverObstacles& obstacles, const Barriers& barriers, Vec3 from, Vec3 displacement) {
  const std::span<const MoverHit> hits = barriers.hits();
  HalfSpaces exact, upright;
  float farthest = length(displacement), squeeze = obstacles.def().radius;
  for (int index = 0; index < std::ssize(hits); ++index) {
    if (!barriers.holds(index)) continue;
    const Vec3 normal = hits[index].normal, clear = barriers.clear_position(index) - from;
    exact.add({normal, dot(normal, clear)});
    farthest += 2 * max(hits[index].depth, 0);
    if (hits[index].type == BodyType::dynamic) squeeze = 8 * obstacles.skin();  // The solver parts those gently.
    if (obstacles.is_walkable(normal) || normal.y < -overhang) continue;
    const Vec3 level = normalize(level_part(normal));
    upright.add({level, dot(level, clear)});
  }

  farthest += squeeze;

  Vec3 goal = upright.nearest(displacement).value_or(displacement);
  if (length(goal) > farthest) goal = displacement;
  for (int index = 0; index < std::ssize(hits); ++index) {
    const Vec3 normal = hits[index].normal;
    if (!barriers.holds(index) || !obstacles.is_walkable(normal)) continue;
    goal.y += max(dot(normal, barriers.clear_position(index) - from - goal), 0) / normal.y;
  }
  // Two planes that all but face each other leave room only far away. That is no way out.
  const std::optional<Vec3> nearest = exact.nearest(goal);
  return nearest && distance(*nearest, goal) <= farthest ? nearest : std::nullopt;
}

}  // namespace

void Barriers::add(const MoverHit& hit, Vec3 clear) {
  hits_[count_] = hit;
  clear_[count_++] = clear;
}

void Barriers::give_up_one(const MoverObstacles& obstacles) {
  int weakest = 0, most = -1;
  for (int index = 0; index < count_; ++index) {
    const int weakness = 2 * static_cast<int>(hits_[index].type) + (obstacles.is_walkable(hits_[index].normal) ? 0 : 1);
    if (!holds(index) || weakness < most) continue;
    weakest = index;
    most = weakness;
  }
  is_given_up_[weakest] = true;
}

bool Barriers::is_crushed() const {
  for (int index = 0; index < count_; ++index) {
    if (!holds(index) && hits_[index].type != BodyType::dynamic) return true;
  }
  return false;
}

Passage slide(const MoverObstacles& obstacles, Vec3 from, Vec3 displacement) {
  Passage passage{from};
  Vec3 goal = from + displacement;
  while (!passage.barriers.is_full()) {
    const std::optional<MoverHit> hit =
        obstacles.sweep(passage.position, goal - passage.position, passage.barriers.hits());
    if (!hit) {
      passage.position = goal;
      break;
    }
    passage.position = lerp(passage.position, goal, hit->fraction);
    passage.barriers.add(*hit, passage.position + hit->normal * hit->depth);
    std::optional<Vec3> move;
    while (!(move = allowed(obstacles, passage.barriers, from, displacement))) passage.barriers.give_up_one(obstacles);
    goal = from + *move;
  }
  return passage;
}

Passage find_room(MoverObstacles obstacles, Vec3 position) {
  obstacles.pass_company(true);
  const auto settle = [&](Vec3 start) { return slide(obstacles, start + obstacles.way_to_front(start), {}); };
  const auto is_free = [&](const Passage& passage) { return !obstacles.sweep(passage.position, {}); };
  const Passage nearest = settle(position);
  if (is_free(nearest)) return nearest;

  // The shortest ways out of the obstacles lead into each other.
  constexpr Vec3 ways[] = {{1, 0, 0},  {-1, 0, 0}, {0, 0, 1},   {0, 0, -1}, {1, 0, 1},
                           {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1}, {0, 1, 0}};
  for (int ring = 1; ring <= search_rings; ++ring) {
    for (const Vec3 way : ways) {
      const Passage tried = settle(position + normalize(way) * (obstacles.def().radius * static_cast<float>(ring)));
      if (is_free(tried)) return tried;
    }
  }
  return nearest;
}

Vec3 unblocked(const MoverObstacles& obstacles, const Barriers& barriers, Vec3 velocity, Vec3 frame, bool is_grounded) {
  const std::span<const MoverHit> hits = barriers.hits();
  HalfSpaces exact, upright;
  for (int index = 0; index < std::ssize(hits); ++index) {
    const MoverHit& hit = hits[index];
    if (!barriers.holds(index) || hit.type == BodyType::dynamic || obstacles.is_walkable(hit.normal)) continue;
    const Vec3 own = obstacles.velocity_at(hit, hit.point) - frame, level = level_part(hit.normal);
    exact.add({hit.normal, dot(hit.normal, own)});
    const bool is_wall = is_grounded ? length(level) > overhang : hit.normal.y >= -overhang;
    if (is_wall) upright.add({normalize(level), dot(normalize(level), own)});
  }
  // Sharp corners between things that move could otherwise squeeze out any speed.
  const auto within = [](const HalfSpaces& spaces, Vec3 wanted) {
    const Vec3 nearest = spaces.nearest(wanted).value_or(Vec3{});
    return length(nearest) <= length(wanted) + 2 * spaces.largest_demand() + 1e-3F ? nearest : Vec3{};
  };
  velocity = within(upright, velocity);
  return is_grounded ? velocity : within(exact, velocity);
}

}  // namespace sinew
