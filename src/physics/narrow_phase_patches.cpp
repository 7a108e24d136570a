// The pairs that have a mesh or a height field or go through the contact hook, and their patches. See Pair.
#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "collision/manifold_geometry.hpp"
#include "physics/contact_hook.hpp"
#include "physics/limits.hpp"
#include "physics/narrow_phase.hpp"

namespace sinew {
namespace {

constexpr int pairs_per_piece = 4;
/// Pairs are taken so many at a time, which keeps their answers few and in the cache.
constexpr std::size_t pairs_per_batch = 384;

}  // namespace

void NarrowPhase::update_patches(Scratch& scratch, Team& team) {
  hook_demands_ = {};
  driven_bodies_.clear();
  for (std::span<const std::int32_t> rest = stale_surfaces_; !rest.empty();) {
    const std::size_t count = std::min(rest.size(), pairs_per_batch);
    const std::span found = std::get<0>(scratch.lend<FoundPatches>(std::min(std::bit_ceil(count), pairs_per_batch)));
    team.parallel_for(static_cast<int>(count), pairs_per_piece, [&](int begin, int end, int) {
      for (int index = begin; index < end; ++index) find_patches(rest[index], *std::construct_at(&found[index]));
    });
    for (std::size_t index = 0; index < count; ++index) finish_patches(rest[index], found[index]);
    rest = rest.subspan(count);
  }
  stale_surfaces_.clear();
}

ColliderPair NarrowPhase::convex_first(ColliderPair pair) const {
  return bodies_.colliders()[pair.a].shape.has_triangles() ? ColliderPair{pair.b, pair.a} : pair;
}

void NarrowPhase::collide_patches(std::int32_t link, ManifoldSet& contacts) {
  Pair& pair = pairs_[link];
  const auto [block, lane] = graph_.nearby_lane(link);
  const float margin = contact_margin + block.watch.travel[lane];
  ContactFinder finder = this->finder();
  if (pair.has_triangles) {
    finder.find(convex_first(pair.colliders), margin, contacts);
  } else {
    contacts.clear();
    if (const Manifold manifold = finder.find(pair, margin); manifold.point_count > 0) contacts.add(manifold, 0);
  }
  if (finder.used_neighbors() || pair.is_hooked) block.watch.tolerance[lane] = 0;
}

// On any thread. What needs the hook, more memory or a change to the graph is left for finish_patches().
void NarrowPhase::find_patches(std::int32_t link, FoundPatches& found) {
  collide_patches(link, found.contacts);
  const std::span<Manifold> manifolds = found.contacts.manifolds();
  found.homeless_count = manifolds.size();
  if (pairs_[link].is_hooked || !found.contacts.is_complete()) return;

  found.homeless_count = 0;
  for (const Manifold& manifold : manifolds) {
    if (renew_patch(link, manifold) == none) manifolds[found.homeless_count++] = manifold;
  }
  std::size_t patch_count = 0;
  for (std::int32_t patch = pairs_[link].next_patch; patch != none; patch = pairs_[patch].next_patch) ++patch_count;
  found.is_placed = found.homeless_count == 0 && patch_count == manifolds.size();
  if (found.is_placed) remove_spare_patches(link);  // It has none, so the graph is left alone.
}

void NarrowPhase::finish_patches(std::int32_t link, const FoundPatches& found) {
  if (found.is_placed) return;
  if (found.contacts.is_complete()) {
    place_manifolds(link, found.contacts.manifolds().first(found.homeless_count));
  } else {
    ManifoldSet all(many_manifolds_);
    collide_patches(link, all);
    place_manifolds(link, all.manifolds());
  }
  remove_spare_patches(link);
}

void NarrowPhase::place_manifolds(std::int32_t link, std::span<const Manifold> manifolds) {
  if (pairs_[link].is_hooked) return place_hooked_manifolds(link, manifolds);
  for (const Manifold& manifold : manifolds) renew_or_add_patch(link, manifold);
}

void NarrowPhase::place_hooked_manifolds(std::int32_t link, std::span<const Manifold> manifolds) {
  const ColliderPair colliders = convex_first(pairs_[link].colliders);
  const Vec3 origin = bodies_.pose(bodies_.colliders()[colliders.a]).position;
  const bool is_new = pairs_[link].next_patch == none;
  pairs_[link].is_dropped = false;
  for (const Manifold& manifold : manifolds) {
    const ManifoldPoint& deepest = manifold.points[nearest_point(manifold)];
    const ContactResponse response =
        ask_hook(hook_, bodies_, {colliders, manifold.normal, origin + deepest.offset, -deepest.separation, is_new});
    if (response.is_dropped) {
      pairs_[link].is_dropped = true;
      continue;
    }
    const Lane<ContactBlock> lane = graph_.contact_lane(renew_or_add_patch(link, manifold));
    write_material(response, lane);
    write_surface_velocity(response.surface_velocity, lane);
    note_demands(colliders, response);
  }
}

void NarrowPhase::note_demands(ColliderPair colliders, const ContactResponse& response) {
  hook_demands_.has_restitution |= response.restitution > 0;
  hook_demands_.has_rolling_friction |= response.rolling_friction > 0;
  if (response.surface_velocity == Vec3{}) return;
  hook_demands_.has_moving_surfaces = true;
  for (const std::int32_t index : {colliders.a, colliders.b}) {
    const Collider& collider = bodies_.colliders()[index];
    if (collider.is_dynamic) driven_bodies_.push_back(collider.body);
  }
}

// Writes the manifold over the free patch whose normal is nearest, and returns that. None if no normal is near.
std::int32_t NarrowPhase::renew_patch(std::int32_t link, const Manifold& manifold) {
  std::int32_t heir = none;
  float best = min_patch_cosine;
  for (std::int32_t patch = pairs_[link].next_patch; patch != none; patch = pairs_[patch].next_patch) {
    if (pairs_[patch].is_renewed) continue;
    const auto [block, lane] = graph_.contact_lane(patch);
    if (const float likeness = dot(get_lane(block.normal, lane), manifold.normal); likeness > best) {
      best = likeness;
      heir = patch;
    }
  }
  if (heir == none) return none;
  pairs_[heir].is_renewed = true;
  write_contact(pairs_[heir], manifold, graph_.contact_lane(heir));
  return heir;
}

std::int32_t NarrowPhase::renew_or_add_patch(std::int32_t link, const Manifold& manifold) {
  if (const std::int32_t heir = renew_patch(link, manifold); heir != none) return heir;
  const std::int32_t patch = add_patch(link);
  pairs_[patch].is_renewed = true;
  write_contact(pairs_[patch], manifold, graph_.contact_lane(patch));
  return patch;
}

// Removes those that were not renewed, and clears the marks of the rest.
void NarrowPhase::remove_spare_patches(std::int32_t link) {
  for (std::int32_t patch = pairs_[link].next_patch; patch != none;) {
    const std::int32_t next = pairs_[patch].next_patch;
    if (!std::exchange(pairs_[patch].is_renewed, false)) remove_patch(patch);
    patch = next;
  }
}

std::int32_t NarrowPhase::add_patch(std::int32_t link) {
  const std::int32_t patch = add_link(LinkKind::contact, convex_first(pairs_[link].colliders));
  pairs_[patch].head = link;
  pairs_[patch].next_patch = std::exchange(pairs_[link].next_patch, patch);
  if (pairs_[patch].next_patch != none) ++extra_patch_count_;

  const Lane<ContactBlock> lane = graph_.contact_lane(patch);
  lane.block.watch.tolerance[lane.index] = std::numeric_limits<float>::infinity();  // Its pair keeps watch for it.
  return patch;
}

void NarrowPhase::remove_patch(std::int32_t patch) {
  const std::int32_t head = pairs_[patch].head;
  std::int32_t before = head;
  while (pairs_[before].next_patch != patch) before = pairs_[before].next_patch;
  pairs_[before].next_patch = pairs_[patch].next_patch;
  if (pairs_[head].next_patch != none) --extra_patch_count_;
  if (pairs_[head].is_touching) doubt_touch(head);
  graph_.remove(patch);
}

}  // namespace sinew
