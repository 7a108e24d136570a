#include "physics/narrow_phase.hpp"

#include <type_traits>

#include "core/prefetch.hpp"
#include "physics/limits.hpp"
#include "physics/materials.hpp"

namespace sinew {
namespace {

constexpr int contact_blocks_per_piece = 8;

/// A manifold is kept while its surfaces move less than this, or than this share of the thinner shape's thickness.
constexpr float max_recycled_motion = 0.015F;
constexpr float recycled_share_of_thickness = 0.1F;

/// Only the part of a large shape that is near the other one matters.
float reach_near(const Collider& collider, const Collider& other, float distance) {
  return min(collider.reach, distance + other.reach + other.thickness);
}

}  // namespace

NarrowPhase::NarrowPhase(const Bodies& bodies, const BroadPhase& broad_phase, ConstraintGraph& graph, EventLog& events,
                         const ContactHook& hook, Allocator* allocator)
    : bodies_(bodies),
      broad_phase_(broad_phase),
      graph_(graph),
      events_(events),
      hook_(hook),
      known_(allocator),
      pairs_(allocator),
      doubted_(allocator),
      driven_bodies_(allocator),
      nearby_blocks_(allocator),
      contact_blocks_(allocator),
      changes_(allocator),
      switched_(allocator),
      parted_(allocator),
      stale_surfaces_(allocator),
      many_manifolds_(allocator) {}

int NarrowPhase::contact_count() const {
  int count = graph_.shelf().contacts.size() - extra_patch_count_;
  for (const Color& color : graph_.colors()) count += color.contacts.size();
  return count;
}

void NarrowPhase::add_pairs(std::span<const ColliderPair> pairs) {
  for (const ColliderPair pair : pairs) {
    known_.insert(pair);
    start_watch(add_link(LinkKind::nearby, pair));
  }
}

std::int32_t NarrowPhase::add_link(LinkKind kind, ColliderPair colliders) {
  const Collider &a = bodies_.colliders()[colliders.a], &b = bodies_.colliders()[colliders.b];
  const std::int32_t link = graph_.add(kind, a.body, b.body);
  pairs_.edit(link) = {.colliders = colliders,
                       .has_triangles = a.shape.has_triangles() || b.shape.has_triangles(),
                       .is_hooked = a.has_contact_hook || b.has_contact_hook};
  return link;
}

void NarrowPhase::remove_pairs_of(std::int32_t collider) {
  graph_.for_each_link(bodies_.colliders()[collider].body, [&](std::int32_t link) {
    if (graph_[link].joint != none) return;
    if (pairs_[link].colliders.a == collider || pairs_[link].colliders.b == collider) remove_pair(link);
  });
}

void NarrowPhase::prefetch_pairs_of(std::int32_t body) const {
  graph_.for_each_link(body, [&](std::int32_t link) {
    prefetch_unaligned(pairs_.get(link));
    const Link::End& other = graph_[link].end_at(graph_[link].other_than(body));
    for (const std::int32_t beside : {other.previous, other.next}) prefetch(graph_[beside != none ? beside : link]);
  });
}

void NarrowPhase::remove_pair(std::int32_t link) {
  if (pairs_[link].head != none) return remove_patch(link);
  while (pairs_[link].next_patch != none) remove_patch(pairs_[link].next_patch);
  set_touching(link, false);
  known_.erase(pairs_[link].colliders);
  graph_.remove(link);
}

void NarrowPhase::distrust_pairs_of(std::int32_t body) {
  graph_.for_each_link(body, [&](std::int32_t link) {
    if (graph_[link].joint == none && pairs_[link].head == none) start_watch(link);
  });
}

// Leaves the pair with no answer, but with the reaches from which its travel will be reckoned.
void NarrowPhase::start_watch(std::int32_t link) {
  const auto start = [&](auto lane) {
    lane.block.watch.reach_a[lane.index] = bodies_.colliders()[pairs_[link].colliders.a].reach;
    lane.block.watch.reach_b[lane.index] = bodies_.colliders()[pairs_[link].colliders.b].reach;
    lane.block.watch.tolerance[lane.index] = 0;
  };
  graph_[link].kind == LinkKind::nearby ? start(graph_.nearby_lane(link)) : start(graph_.contact_lane(link));
}

// A pair that begins to touch moves to a contact lane with no answer in it, so the second sweep collides it again.
// That is cheap, since its cache is warm, and it lets every manifold be written in parallel and in the order of memory.
void NarrowPhase::update(float dt, Scratch& scratch, Team& team) {
  nearby_blocks_.clear();
  for (NearbyBlock& block : graph_.nearby().blocks()) nearby_blocks_.push_back(&block);
  update_blocks<NearbyBlock>(nearby_blocks_, LinkKind::contact, dt, team);

  contact_blocks_.clear();
  for (Color& color : graph_.colors()) {
    for (ContactBlock& block : color.contacts.blocks()) contact_blocks_.push_back(&block);
  }
  update_blocks<ContactBlock>(contact_blocks_, LinkKind::nearby, dt, team);
  update_patches(scratch, team);
}

template <class Block>
void NarrowPhase::update_blocks(std::span<Block* const> blocks, LinkKind other_kind, float dt, Team& team) {
  changes_.resize(blocks.size());
  team.parallel_for(static_cast<int>(blocks.size()), contact_blocks_per_piece, [&](int begin, int end, int) {
    // Each block is looked at a turn early, so that what it needs arrives while the one before is collided.
    StaleLanes next = look_at(*blocks[begin], dt);
    for (int index = begin; index < end; ++index) {
      const StaleLanes stale = next;
      if (index + 2 < end) {
        prefetch(blocks[index + 2]->head);
        prefetch(blocks[index + 2]->watch);
      }
      if (index + 1 < end) next = look_at(*blocks[index + 1], dt);
      changes_[index] = update_block(*blocks[index], stale);
    }
  });

  // Moving one link moves others, so list them all first.
  switched_.clear();
  parted_.clear();
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    const IntLanes& links = blocks[index]->head.link;
    for_each_bit(changes_[index].switched, [&](int lane) { switched_.push_back(links[lane]); });
    for_each_bit(changes_[index].parted, [&](int lane) { parted_.push_back(links[lane]); });
    for_each_bit(changes_[index].surfaces, [&](int lane) { stale_surfaces_.push_back(links[lane]); });
  }
  for (const std::int32_t link : parted_) remove_pair(link);
  for (const std::int32_t link : switched_) {
    if (pairs_[link].is_touching) doubt_touch(link);
    graph_.change_kind(link, other_kind);
    start_watch(link);
  }
}

template <class Block>
StaleLanes NarrowPhase::look_at(const Block& block, float dt) const {
  const StaleLanes stale = find_stale_lanes(block.head, block.watch, bodies_.rows(), dt);
  for_each_bit(stale.mask, [&](int lane) { prefetch_unaligned(pairs_[block.head.link[lane]]); });
  return stale;
}

template <class Block>
NarrowPhase::Changes NarrowPhase::update_block(Block& block, const StaleLanes& stale) {
  constexpr bool was_touching = std::is_same_v<Block, ContactBlock>;
  for_each_bit(stale.mask, [&](int lane) {
    const auto [a, b] = pairs_[block.head.link[lane]].colliders;
    for (const std::int32_t collider : {a, b}) {
      prefetch(broad_phase_.roomy_bounds(collider));
      prefetch(bodies_.colliders()[collider]);
    }
  });
  Changes changes;
  for_each_bit(stale.mask, [&](int lane) {
    Pair& pair = pairs_[block.head.link[lane]];
    if (!broad_phase_.are_near(pair.colliders)) {
      changes.parted |= 1U << lane;
      return;
    }
    renew_watch(pair, {block.watch, lane}, stale.travel[lane]);
    if (pair.has_triangles || pair.is_hooked) {
      changes.surfaces |= 1U << lane;
      return;
    }
    ContactFinder finder = this->finder();
    const float margin = contact_margin + stale.travel[lane];
    if constexpr (!was_touching) {
      // Shapes that are well apart need no second look until they could have crossed the gap.
      if (const float spare = finder.least_gap(pair.colliders) - margin; spare > 0) {
        block.watch.tolerance[lane] = max(block.watch.tolerance[lane], min(spare, max_travel));
        return;
      }
    }
    const Manifold manifold = finder.find(pair, margin);
    if (finder.used_neighbors()) block.watch.tolerance[lane] = 0;
    if ((manifold.point_count > 0) != was_touching) {
      changes.switched |= 1U << lane;
    } else if constexpr (was_touching) {
      write_contact(pair, manifold, {block, lane});
    }
  });
  return changes;
}

void NarrowPhase::renew_watch(const Pair& pair, Lane<PairWatch> watch, float travel) const {
  const Collider &a = bodies_.colliders()[pair.colliders.a], &b = bodies_.colliders()[pair.colliders.b];
  const RigidTransform pose_a = bodies_.pose(a.body), pose_b = bodies_.pose(b.body);
  const Vec3 offset = pose_b.position - pose_a.position;
  auto& [block, lane] = watch;
  set_lane(block.offset, lane, offset);
  set_lane(block.rotation_a, lane, pose_a.rotation);
  set_lane(block.rotation_b, lane, pose_b.rotation);
  block.reach_a[lane] = reach_near(a, b, length(offset));
  block.reach_b[lane] = reach_near(b, a, length(offset));
  block.travel[lane] = travel;
  block.tolerance[lane] = min(max_recycled_motion, recycled_share_of_thickness * min(a.thickness, b.thickness));
}

void NarrowPhase::write_contact(Pair& pair, const Manifold& manifold, Lane<ContactBlock> lane) const {
  const Collider &a = bodies_.colliders()[pair.colliders.a], &b = bodies_.colliders()[pair.colliders.b];
  const RigidTransform pose_a = bodies_.pose(a.body);
  const Vec3 origin_from_a = a.is_centered ? Vec3{} : transform_direction(pose_a, a.local.position);
  const Vec3 origin_from_b = origin_from_a + (pose_a.position - bodies_.pose(b.body).position);
  write_manifold(manifold, origin_from_a, origin_from_b, lane, pair.features);
  forget_impulses_if_deeper(min(a.thickness, b.thickness) / 2, lane);
  write_material(combine(material_of(a), material_of(b)), lane);
}

}  // namespace sinew
