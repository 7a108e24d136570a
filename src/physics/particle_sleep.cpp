#include "physics/particle_sleep.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "physics/particle_pair_kernel.hpp"

namespace sinew {
namespace {

/// In seconds. Islands are looked for only this often.
constexpr float particle_review_period = 0.25F;

std::int32_t root_of_row(std::span<std::int32_t> roots, std::int32_t row) {
  while (roots[row] != row) row = roots[row] = roots[roots[row]];
  return row;
}

void join_rows(std::span<std::int32_t> roots, const ParticleBatch& batch) {
  batch.for_each([&](const ParticleBlock& block, int lane) {
    const std::int32_t a = root_of_row(roots, block.a[lane]), b = root_of_row(roots, block.b[lane]);
    roots[std::max(a, b)] = std::min(a, b);
  });
}

}  // namespace

ParticleSleep::ParticleSleep(ParticleStore& store, const Bodies& bodies, Allocator* allocator)
    : store_(store), bodies_(bodies), sleepers_(allocator), places_(allocator), roots_(allocator), marks_(allocator) {}

void ParticleSleep::reserve() {
  sleepers_.reserve(store_.capacity());
  places_.reserve(store_.capacity());
  roots_.reserve(store_.capacity());
  marks_.reserve(store_.capacity());
}

std::span<const std::int32_t> ParticleSleep::list_awake() {
  places_.resize(store_.size());
  if (sleeping_count_ == 0) {
    std::iota(places_.begin(), places_.end(), 0);
    return places_;
  }
  const std::size_t awake_count = store_.size() - sleeping_count_;
  for (std::size_t count = 0, place = 0; count < awake_count; ++place) {
    places_[count] = static_cast<std::int32_t>(place);
    count += store_.columns().rests[place].is_asleep() ? 0 : 1;
  }
  return std::span(places_).first(awake_count);
}

/// The particle may have gone.
bool ParticleSleep::is_asleep(std::int32_t particle) const {
  return store_.ids().is_live(particle) && store_.rest(particle).is_asleep();
}

void ParticleSleep::wake(std::int32_t particle) {
  ParticleRest* rest = &store_.rest(particle);
  rest->still_time = 0;
  while (rest->is_asleep()) {
    --sleeping_count_;
    rest = &store_.rest(std::exchange(rest->next, ParticleRest::awake));
    rest->still_time = 0;
  }
}

void ParticleSleep::wake_all() {
  for (ParticleRest& rest : store_.columns().rests) rest = {};
  sleeping_count_ = 0;
}

template <class Visit>
void ParticleSleep::for_each_sleeper_within(const Aabb& box, const Visit& visit) {
  if (sleeping_count_ == 0) return;
  sleepers_.search(box, 0, [&](const ParticleTree::Node& leaf) {
    for (std::int32_t row = leaf.rows.begin; row < leaf.rows.end; ++row) {
      const Grain& grain = sleepers_.grains()[row];
      if (overlaps(sleepers_.bounds_of_ball(row), box) && is_asleep(grain.particle)) visit(grain);
    }
  });
}

void ParticleSleep::wake_within(const Aabb& box) {
  for_each_sleeper_within(box, [&](const Grain& grain) { wake(grain.particle); });
}

// The change must be enough to have kept it awake.
void ParticleSleep::wake_pushed(float still_speed) {
  const ParticleStore::Columns& columns = store_.columns();
  for (int place = 0; place < store_.size() && sleeping_count_ > 0; ++place) {
    const ParticleRest& rest = columns.rests[place];
    if (rest.force == columns.forces[place] || !rest.is_asleep()) continue;
    const ParticleTraits& traits = columns.traits[place];
    const float gain = distance(rest.force, columns.forces[place]) * traits.inverse_mass * time_to_sleep;
    if (gain > still_speed_of(traits.radius, still_speed)) wake(static_cast<std::int32_t>(columns.ids[place].index));
  }
}

void ParticleSleep::wake_by_bodies(const BroadPhase& broad_phase, const ParticleObstacles& obstacles,
                                   const ParticleLinks& links) {
  if (sleeping_count_ == 0) return;
  for (const std::int32_t index : links.on_bodies()) {
    const ParticleLink& link = links[index];
    const auto particle = static_cast<std::int32_t>(link.def.particle.index);
    if (!is_asleep(particle)) continue;
    if (bodies_.is_awake(static_cast<std::int32_t>(link.def.body.index)) || links.far_end(link) != link.last_anchor)
      wake(particle);
  }
  for (const std::int32_t body : bodies_.moving()) {
    if (body == nobody) continue;
    bodies_.for_each_collider(body, [&](std::int32_t collider) {
      for_each_sleeper_within(broad_phase.roomy_bounds(collider), [&](const Grain& grain) {
        if (obstacles.may_touch(grain, collider)) wake(grain.particle);
      });
    });
  }
}

void ParticleSleep::wake_by_particles(const ParticleTree& awake, float dt, Team& team) {
  if (sleeping_count_ == 0) return;
  marks_.assign(sleepers_.size(), 0);
  std::atomic<bool> has_marks = false;
  const auto mark = [&](const NearPairs& pairs) {
    for (std::size_t i = 0; i < pairs.a.size(); ++i) {
      const Grain& sleeper = sleepers_.grains()[pairs.b[i]];
      if (!is_asleep(sleeper.particle) || !may_collide(awake.grains()[pairs.a[i]], sleeper)) continue;
      std::atomic_ref(marks_[pairs.b[i]]).store(1, std::memory_order_relaxed);
      has_marks.store(true, std::memory_order_relaxed);
    }
  };
  team.parallel_for(tile_count_for(awake.size()), 1, [&](int begin, int end, int) {
    for (int tile = begin; tile < end; ++tile) find_near_pairs(awake, tile, sleepers_, dt, mark);
  });
  if (!has_marks) return;
  for (std::int32_t row = 0; row < sleepers_.size(); ++row) {
    if (marks_[row] != 0) wake(sleepers_.grains()[row].particle);
  }
}

bool ParticleSleep::update(const ParticleTree& awake, std::span<const ParticleTile> tiles, float dt, Team& team) {
  time_since_review_ += dt;
  if (time_since_review_ < particle_review_period) return false;
  time_since_review_ = 0;

  // A mark is on a particle that cannot sleep, and then on the root of its island.
  ParticleStore::Columns& columns = store_.columns();
  marks_.resize(awake.size());
  for (std::int32_t row = 0; row < awake.size(); ++row) {
    marks_[row] = columns.rests[awake.place_of(row)].still_time < time_to_sleep ? 1 : 0;
  }
  for (const ParticleTile& tile : tiles) {
    for (const ParticleTie& tie : tile.ties) marks_[tie.a] |= tie.body != nobody && bodies_.is_awake(tie.body) ? 1 : 0;
  }
  if (std::ranges::find(marks_, 0) == marks_.end()) return false;
  find_islands(awake, tiles, team);
  for (std::int32_t row = 0; row < awake.size(); ++row) marks_[roots_[row]] |= marks_[row];

  const int slept = sleeping_count_;
  for (std::int32_t row = 0; row < awake.size(); ++row) {
    if (marks_[roots_[row]] != 0) continue;
    const std::int32_t place = awake.place_of(row), particle = awake.grains()[row].particle;
    const std::int32_t next = std::exchange(columns.rests[awake.place_of(roots_[row])].next, particle);
    if (roots_[row] != row) columns.rests[place].next = next;
    columns.velocities[place] = {};
    ++sleeping_count_;
  }
  if (sleeping_count_ == slept) return false;
  index_sleepers(team);
  return true;
}

/// Leaves the first row of each row's island in roots_.
void ParticleSleep::find_islands(const ParticleTree& awake, std::span<const ParticleTile> tiles, Team& team) {
  roots_.resize(awake.size());
  std::iota(roots_.begin(), roots_.end(), 0);
  team.parallel_for(static_cast<int>(tiles.size()), 1, [&](int begin, int end, int) {
    for (const ParticleTile& tile : tiles.subspan(begin, end - begin)) {
      join_rows(roots_, tile.inner_pairs);
      join_rows(roots_, tile.inner_links);
    }
  });
  for (const ParticleTile& tile : tiles) {
    join_rows(roots_, tile.outer_pairs);
    join_rows(roots_, tile.outer_links);
  }
  for (std::int32_t& root : roots_) root = roots_[root];
}

void ParticleSleep::index_sleepers(Team& team) {
  places_.clear();
  for (int place = 0; place < store_.size(); ++place) {
    if (store_.columns().rests[place].is_asleep()) places_.push_back(place);
  }
  sleeping_count_ = static_cast<int>(places_.size());
  sleepers_.build(store_, places_, 0, team);
}

void ParticleSleep::finish_restore() {
  Team::run(nullptr, [&](Team& team) { index_sleepers(team); });
}

}  // namespace sinew
