#include "physics/continuous_search.hpp"

#include <algorithm>
#include <tuple>

#include "physics/filter.hpp"

namespace sinew {

StopFinder::StopFinder(const Bodies& bodies, const BroadPhase& broad_phase, const Paths& paths, Allocator* allocator)
    : bodies_(bodies),
      broad_phase_(broad_phase),
      paths_(paths),
      tree_({.kind = SpatialIndexKind::bvh_insertion, .allocator = allocator}),
      indexed_(allocator) {}

// The broad phase's boxes cover only the start of a long path.
void StopFinder::index_paths() {
  for (const std::int32_t collider : indexed_) tree_.remove(collider);
  indexed_.clear();
  for (const Path& path : paths_.listed()) {
    bodies_.for_each_collider(path.body, [&](std::int32_t collider) {
      if (bodies_.colliders()[collider].is_sensor) return;
      const Aabb box = turning_bounds(paths_.swept(collider));
      const Vec3 shift = path.sweep.shift;
      tree_.insert({merge(box, {box.lower + shift, box.upper + shift}), static_cast<std::uint32_t>(collider)});
      indexed_.push_back(collider);
    });
  }
}

Stop StopFinder::first_static(const Path& path, std::span<const ColliderPair> excused) const {
  if (!path.is_fast) return {};
  return first_of_shapes(path, [&](std::int32_t collider, const SweptShape& own, Stop& first) {
    broad_phase_.search_static(probe_along(own), first.impact.fraction, [&](std::uint32_t other, float /*key*/) {
      try_pair(own, {collider, static_cast<std::int32_t>(other)}, excused, first);
      return first.impact.fraction;
    });
  });
}

Stop StopFinder::first_moving(const Path& path, std::span<const ColliderPair> excused) const {
  const bool is_continuous = bodies_[path.body].is_continuous;
  return first_of_shapes(path, [&](std::int32_t collider, const SweptShape& own, Stop& first) {
    const Probe probe = probe_along(own);
    const auto consider = [&](std::uint32_t item, bool among_listed) {
      const auto other = static_cast<std::int32_t>(item);
      const std::int32_t body = bodies_.colliders()[other].body, place = paths_.place_of(body);
      const bool is_fast = path.is_fast || (place != none && paths_.listed()[place].is_fast);
      const bool is_wanted = is_fast && (is_continuous || bodies_[body].is_continuous);
      if (is_wanted && (place != none) == among_listed && gives_way(path.body, body)) {
        try_pair(own, {collider, other}, excused, first);
      }
      return 1.0F;
    };
    tree_.search(probe, 1, [&](std::uint32_t item, float /*key*/) { return consider(item, true); });
    if (!path.is_fast) return;
    broad_phase_.search_moving(probe, 1, [&](std::uint32_t item, float /*key*/) { return consider(item, false); });
  });
}

bool StopFinder::gives_way(std::int32_t body, std::int32_t other) const {
  if (bodies_[body].type != BodyType::dynamic || paths_.place_of(body) == none) return false;
  if (bodies_[other].type != BodyType::dynamic || paths_.place_of(other) == none) return true;
  return 2 * paths_.travel(body) >= paths_.travel(other);
}

template <class Search>
Stop StopFinder::first_of_shapes(const Path& path, const Search& search) const {
  Stop first;
  if (bodies_[path.body].type != BodyType::dynamic) return first;
  bodies_.for_each_collider(path.body, [&](std::int32_t index) {
    const Collider& collider = bodies_.colliders()[index];
    if (!collider.is_sensor) search(index, path.swept(collider), first);
  });
  return first;
}

void StopFinder::try_pair(const SweptShape& own, ColliderPair pair, std::span<const ColliderPair> excused,
                          Stop& first) const {
  if (!may_collide(bodies_.colliders()[pair.a], bodies_.colliders()[pair.b])) return;
  if (std::ranges::find(excused, pair) != excused.end()) return;
  const std::optional<Impact> impact = find_impact(own, paths_.swept(pair.b));
  if (impact && std::tie(impact->fraction, pair) < std::tie(first.impact.fraction, first.colliders)) {
    first = {pair, *impact};
  }
}

}  // namespace sinew
