// The pairs that have a mesh or a height field, and their patches. See Pair.
#include <algorithm>
#include <limits>
#include <utility>

#include "physics/limits.hpp"
#include "physics/narrow_phase.hpp"

namespace sinew {
namespace {

constexpr int pairs_per_piece = 16;

}  // namespace

void NarrowPhase::update_patches(Team& team) {
  if (found_patches_.size() < stale_surfaces_.size()) found_patches_.resize(2 * stale_surfaces_.size());
  team.parallel_for(static_cast<int>(stale_surfaces_.size()), pairs_per_piece, [&](int begin, int end, int) {
    for (int index = begin; index < end; ++index) find_patches(stale_surfaces_[index], found_patches_[index]);
  });
  for (std::size_t index = 0; index < stale_surfaces_.size(); ++index) {
    add_and_remove_patches(stale_surfaces_[index], found_patches_[index]);
  }
  stale_surfaces_.clear();
}

ColliderPair NarrowPhase::convex_first(ColliderPair pair) const {
  return bodies_.colliders()[pair.a].shape.has_triangles() ? ColliderPair{pair.b, pair.a} : pair;
}

// Each manifold in turn takes the free patch whose normal is nearest. What is left over on either side needs a change
// to the graph, which has to wait.
void NarrowPhase::find_patches(std::int32_t link, FoundPatches& found) {
  const Lane<NearbyBlock> lane = graph_.nearby_lane(link);
  ContactFinder finder = this->finder();
  finder.find(convex_first(pairs_[link].colliders), contact_margin + lane.block.watch.travel[lane.index],
              found.contacts);
  if (finder.used_neighbors()) lane.block.watch.tolerance[lane.index] = 0;

  found.homeless = 0;
  found.spare_count = 0;
  for (std::int32_t patch = pairs_[link].next_patch; patch != none; patch = pairs_[patch].next_patch) {
    found.spare[found.spare_count++] = patch;
  }
  const std::span<const Manifold> manifolds = found.contacts.manifolds();
  for (std::size_t index = 0; index < manifolds.size(); ++index) {
    const auto likeness = [&](std::int32_t patch) {
      const Lane<ContactBlock> old = graph_.contact_lane(patch);
      return dot(get_lane(old.block.normal, old.index), manifolds[index].normal);
    };
    const std::span<std::int32_t> spare(found.spare.data(), found.spare_count);
    const auto heir = std::ranges::max_element(spare, {}, likeness);
    if (heir == spare.end() || likeness(*heir) < min_patch_cosine) {
      found.homeless |= 1U << index;
      continue;
    }
    write_contact(pairs_[*heir], manifolds[index], graph_.contact_lane(*heir));
    *heir = spare[--found.spare_count];
  }
}

void NarrowPhase::add_and_remove_patches(std::int32_t link, const FoundPatches& found) {
  for (int index = 0; index < found.spare_count; ++index) remove_patch(found.spare[index]);
  for_each_bit(found.homeless, [&](int index) {
    const std::int32_t patch = add_patch(link);
    write_contact(pairs_[patch], found.contacts.manifolds()[index], graph_.contact_lane(patch));
  });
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
