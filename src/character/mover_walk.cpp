// Standing and walking. The capsule's round end rolls over the edges of steps, so stairs are as smooth as they can be.
#include "character/mover_path.hpp"

namespace sinew {
namespace {

/// A contact whose normal rises less than this bears no weight.
constexpr float min_bearing = 0.02F;
/// How far past a contact the top of a step is looked for, in radii.
constexpr float top_reaches[] = {0.015F, 0.1F, 0.4F, 1};
/// In radii: how far sideways a steep face may guide it down to the ground at once. Beyond that it falls.
constexpr float max_slip = 0.1F;
constexpr int max_step_tries = 3;
constexpr int max_pieces = 16;
/// In m/s: how fast it sinks round an edge with nothing below. Following the edge would jerk a runner downwards.
constexpr float brink_speed = 0.5F;

/// The walkable top of the step whose side or edge has been hit.
std::optional<CastHit> top_of(const MoverObstacles& obstacles, const MoverHit& hit, float highest) {
  const Vec3 inward = -normalize(level_part(hit.normal)) * obstacles.def().radius;
  const float start = highest + 2 * obstacles.skin(), depth = start - hit.point.y + 8 * obstacles.skin();
  if (hit.point.y > start || obstacles.is_loose(hit)) return std::nullopt;
  for (const float reach : top_reaches) {
    const std::optional<CastHit> top =
        obstacles.look_down(Vec3{hit.point.x, start, hit.point.z} + inward * reach, depth);
    if (top && top->fraction == 0) break;
    if (top && obstacles.is_walkable(top->normal)) return top;
  }
  return std::nullopt;
}

bool has_ground_below(const MoverObstacles& obstacles, Vec3 position) {
  const MoverDef& def = obstacles.def();
  const float slope_gap = def.radius * (1 / cos(def.max_slope) - 1);
  const float reach = max(max(def.step_height, def.snap_distance), slope_gap) + 4 * obstacles.skin();
  return obstacles.look_down(position + y_axis * def.radius, def.radius + reach).has_value();
}

/// With its feet on the floor, it does not stand on the edge of a crate that it merely leans on.
bool may_rest_on_edge(const MoverObstacles& obstacles, const MoverHit& edge, Vec3 position) {
  if (edge.type == BodyType::dynamic) {
    const std::optional<MoverHit> below = obstacles.sweep(position, y_axis * (-2 * obstacles.skin()), {&edge, 1});
    if (below && obstacles.is_walkable(below->normal)) return false;
  }
  return has_ground_below(obstacles, position);
}

/// A dynamic body that is being pushed along is no step.
bool gives_way(const MoverObstacles& obstacles, const MoverHit& hit, Vec3 velocity) {
  return hit.type == BodyType::dynamic &&
         dot(obstacles.velocity_at(hit, hit.point), velocity) > 0.25F * length_squared(velocity);
}

/// The height of the highest step among the barriers, if it is above `height`.
std::optional<float> highest_step(const MoverObstacles& obstacles, const Barriers& barriers, Vec3 velocity,
                                  float height, float highest) {
  std::optional<float> found;
  for (const MoverHit& hit : barriers.hits()) {
    if (obstacles.is_walkable(hit.normal) || hit.normal.y < -min_bearing || dot(hit.normal, velocity) >= 0) continue;
    if (gives_way(obstacles, hit, velocity)) continue;
    const std::optional<CastHit> top = top_of(obstacles, hit, highest);
    if (top && top->point.y > found.value_or(height)) found = top->point.y;
  }
  return found;
}

std::optional<Footing> drop(const MoverObstacles& obstacles, Vec3 from, float distance, float highest,
                            bool is_climbing) {
  Barriers met;
  HalfSpaces moves, directions;
  Vec3 position = from, goal = from - y_axis * distance;
  while (!met.is_full()) {
    const std::optional<MoverHit> hit = obstacles.sweep(position, goal - position, met.hits());
    if (!hit) break;
    position = lerp(position, goal, hit->fraction);
    if (length(level_part(position - from)) > max_slip * obstacles.def().radius) break;
    if (obstacles.is_walkable(hit->normal)) {
      return Footing{*hit, position + y_axis * (hit->depth / hit->normal.y), hit->point, hit->normal};
    }
    if (hit->normal.y > min_bearing && (is_climbing || may_rest_on_edge(obstacles, *hit, position))) {
      if (const auto top = top_of(obstacles, *hit, highest)) return Footing{*hit, position, hit->point, top->normal};
    }

    // Steep faces can bear it together, as those of a ditch do.
    met.add(*hit, position);
    directions.add({hit->normal, 0});
    const Vec3 slip = directions.nearest(-y_axis).value_or(-y_axis), bearing = normalize(slip + y_axis);
    if (bearing.y > 0 && obstacles.is_walkable(bearing)) return Footing{*hit, position, position, bearing};
    moves.add({hit->normal, dot(hit->normal, position - from) + min(hit->depth, obstacles.skin())});
    const std::optional<Vec3> move = moves.nearest(y_axis * -distance);
    if (!move || length(*move) > distance + obstacles.def().radius) break;
    goal = from + *move;
  }
  return std::nullopt;
}

/// Drops a passage that began at the height `start` onto the ground, if there is any.
void settle(const MoverObstacles& obstacles, Passage& passage, float start, float highest, bool is_climbing) {
  const float reach = max(passage.position.y - start, 0) + obstacles.def().snap_distance + 2 * obstacles.skin();
  passage.footing = drop(obstacles, passage.position, reach, highest, is_climbing);
  if (passage.footing) passage.position = passage.footing->position;
}

Passage walk_piece(const MoverObstacles& obstacles, Vec3 from, float ground_height, Vec3 displacement, float dt) {
  const float highest = ground_height + obstacles.def().step_height, skin = obstacles.skin();
  const auto progress = [&](const Passage& passage) { return dot(passage.position - from, displacement); };

  Passage best = slide(obstacles, from, displacement);
  const Vec3 unsettled = best.position;
  settle(obstacles, best, from.y, highest, false);
  if (best.position.y < unsettled.y - brink_speed * dt && !has_ground_below(obstacles, best.position)) {
    best.position = slide(obstacles, unsettled, y_axis * (-brink_speed * dt)).position;
  }

  // Each try rises no more than it must, or a lintel over a sill would stop it.
  std::optional<float> top = highest_step(obstacles, best.barriers, displacement / dt, from.y, highest);
  for (int tries = 0; top && tries < max_step_tries; ++tries) {
    const Vec3 raised = slide(obstacles, from, y_axis * (*top + skin - from.y)).position;
    Passage over = slide(obstacles, raised, displacement);
    settle(obstacles, over, from.y, highest, true);
    const bool is_sound = over.footing && over.footing->point.y <= highest + 2 * skin && !over.barriers.is_crushed();
    if (is_sound && progress(over) > progress(best) + 0.01F * length_squared(displacement)) best = over;
    top = highest_step(obstacles, over.barriers, displacement / dt, *top + skin, highest);
  }
  return best;
}

}  // namespace

std::optional<Footing> find_footing(const MoverObstacles& obstacles, Vec3 from, float distance, float highest) {
  return drop(obstacles, from, distance, highest, false);
}

// In pieces that are short enough to meet one step at a time.
Passage walk(const MoverObstacles& obstacles, Vec3 from, float ground_height, Vec3 displacement, float dt) {
  const float pieces = min(floor(2 * length(displacement) / obstacles.def().radius) + 1, max_pieces);
  Passage passage = walk_piece(obstacles, from, ground_height, displacement / pieces, dt / pieces);
  for (int piece = 1; piece < static_cast<int>(pieces); ++piece) {
    passage = passage.footing ? walk_piece(obstacles, passage.position, passage.footing->point.y, displacement / pieces,
                                           dt / pieces)
                              : slide(obstacles, passage.position, displacement / pieces);
  }
  return passage;
}

}  // namespace sinew
