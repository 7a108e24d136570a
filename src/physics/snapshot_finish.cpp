// What each part of a world works out again once a snapshot has been read into it: counts, caches and indexes.
#include "physics/simulation.hpp"
#include "physics/snapshot_archives.hpp"

namespace sinew {

void Simulation::finish_restore() {
  bodies_.finish_restore();
  sleep_.finish_restore(def_.sleep_speed);
  broad_phase_.finish_restore(bodies_);
  graph_.finish_restore(bodies_);
  narrow_phase_.finish_restore();
  joints_.finish_restore();
  sensors_.finish_restore();
  particles_.finish_restore();
}

void Bodies::finish_restore() {
  grow_to(traits_, bodies_.slot_count());
  continuous_count_ = bouncy_count_ = rolling_count_ = rows_.locked_count = 0;
  sleeping_count_ = -moving_count_;
  may_have_carried_ = false;
  for_each_live(bodies_, [&](std::int32_t index) {
    Body& body = bodies_[index];
    body.moving_place = none;
    continuous_count_ += int{body.is_continuous};
    sleeping_count_ += int{is_asleep(index)};
    may_have_carried_ = may_have_carried_ || kinship(index).is_carried;
    write_mass_row(index);
  });
  for (int place = 0; place < moving_count_; ++place) bodies_[moving_[place]].moving_place = place;
  for_each_live(colliders_, [&](std::int32_t index) {
    Collider& collider = colliders_[index];
    collider.is_dynamic = bodies_[collider.body].type == BodyType::dynamic;
    bouncy_count_ += int{collider.restitution > 0};
    rolling_count_ += int{collider.rolling_friction > 0};
    place_collider(index);
  });
}

void Sleep::finish_restore(float max_speed_at_rest) {
  max_speed_ = max_speed_at_rest;
  reserve_scratch();
}

void BroadPhase::finish_restore(const Bodies& bodies) {
  const auto& colliders = bodies.colliders();
  moves_.clear();
  for (std::uint32_t collider = 0; collider < entries_.size(); ++collider) {
    Entry& entry = entries_[collider];
    const bool is_live = collider < colliders.slot_count() && colliders.is_live(collider);
    const Body* body = is_live ? &bodies[colliders[collider].body] : nullptr;
    const bool belongs = body != nullptr && body->is_enabled;
    const bool is_static = belongs && body->type == BodyType::static_body;
    if (entry.is_indexed && (!belongs || is_static != entry.is_static)) remove(static_cast<std::int32_t>(collider));

    const IndexEntry placed{entry.bounds, collider};
    if (belongs && !entry.is_indexed) {
      insert(placed, is_static);
    } else if (belongs && entry.is_outgrown) {
      is_static ? static_.index->move({&placed, 1}) : moves_.push_back(placed);
    }
    entry.is_outgrown = entry.is_queued = false;
  }
  moving_.index->move(moves_);
  for (const std::int32_t collider : queue_) entries_[collider].is_queued = true;
}

void ConstraintGraph::finish_restore(const Bodies& bodies) {
  for (Color& color : std::span(colors_).subspan(color_count_)) {
    color.contacts.resize(0);
    color.joints.for_each([](auto& joints) { joints.resize(0); });
  }
  for_each_live(bodies.ids(), [&](std::int32_t body) {
    nodes_[body] = {.first_link = nodes_[body].first_link,
                    .is_dynamic = bodies[body].type == BodyType::dynamic,
                    .is_enabled = bodies[body].is_enabled,
                    .is_asleep = bodies.is_asleep(body)};
  });
  for (int link = 0; link < link_capacity(); ++link) {
    if (links_[link].color != none) mark_color(links_[link]);
    count_joint(links_[link], 1);
  }
}

void NarrowPhase::finish_restore() {
  known_.clear();
  extra_patch_count_ = 0;
  for (std::int32_t link = 0; link < graph_.link_capacity(); ++link) {
    if (graph_[link].kind != LinkKind::nearby && graph_[link].kind != LinkKind::contact) continue;
    const Pair& pair = pairs_[link];
    if (pair.head == none) {
      known_.insert(pair.colliders);
    } else if (pair.next_patch != none) {
      ++extra_patch_count_;
    }
  }
}

void Sensors::finish_restore() {
  const auto& colliders = bodies_.colliders();
  grow_to(entries_, colliders.slot_count());
  for (std::uint32_t collider = 0; collider < entries_.size(); ++collider) {
    const bool belongs = collider < colliders.slot_count() && colliders.is_live(collider) &&
                         colliders[collider].is_sensor && bodies_[colliders[collider].body].is_enabled;
    if (entries_[collider].is_in_tree && !belongs) tree_.remove(collider);
    if (belongs) follow(static_cast<std::int32_t>(collider));
    entries_[collider] = {.is_in_tree = belongs};
  }
  for (const std::int32_t collider : edited_) entries_[collider].is_edited = true;
  for (const auto& overlap : overlaps_) ++entries_[overlap.first].overlap_count;
}

}  // namespace sinew
