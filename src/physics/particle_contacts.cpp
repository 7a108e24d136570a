#include "physics/particle_contacts.hpp"

#include <algorithm>

#include "physics/particle_pair_kernel.hpp"

namespace sinew {

class ParticleContacts::TileFiller {
 public:
  TileFiller(const Input& input, ParticleSchedule& schedule, int index, Bench& bench)
      : input_(input), index_(index), schedule_(schedule), tile_(schedule.tiles()[index]), bench_(bench) {}

  void fill() {
    reserve_with_room(tile_.ties, tile_.ties.size());
    tile_.ties.clear();
    input_.memory.fetch(index_);
    find_near_pairs(input_.tree, index_, input_.tree, input_.dt, [&](const NearPairs& pairs) { add_pairs(pairs); });
    build(tile_.inner_pairs, bench_.inner);
    build(tile_.outer_pairs, bench_.outer);
    for (const std::int32_t leaf : input_.tree.leaves_of(index_)) add_shapes(input_.tree.node(leaf).rows);
    build(tile_.walls, bench_.inner);
    input_.links.add_constraints(input_.tree, index_, input_.dt, input_.carry_time, bench_.inner, bench_.outer,
                                 tile_.ties);
    build(tile_.inner_links, bench_.inner);
    build(tile_.outer_links, bench_.outer);
    for (const ParticleTie& tie : tile_.ties) schedule_.hold(tie);
  }

 private:
  const MemoryRun& run_of(std::int32_t row) const { return input_.store.columns().memories[input_.tree.place_of(row)]; }
  std::pmr::vector<ParticleConstraint>& list_for(std::int32_t b) {
    return b / rows_per_tile == index_ ? bench_.inner : bench_.outer;
  }

  void build(ParticleBatch& batch, std::pmr::vector<ParticleConstraint>& constraints) {
    batch.build(constraints, index_, schedule_.spare_row(index_), bench_.batching);
    for (const ParticleConstraint& constraint : constraints) schedule_.hold(constraint);
    reserve_with_room(constraints, constraints.size());
    constraints.clear();
  }

  void add_pairs(const NearPairs& pairs) {
    const std::span<const Grain> grains = input_.tree.grains();
    for (std::size_t i = 0; i < pairs.a.size(); ++i) {
      prefetch(run_of(pairs.a[i]));
      prefetch(run_of(pairs.b[i]));
    }
    for (std::size_t i = 0; i < pairs.a.size(); ++i) {
      const std::int32_t row_a = pairs.a[i], row_b = pairs.b[i];
      const Grain &a = grains[row_a], &b = grains[row_b];
      if (!may_collide(a, b)) continue;
      const float touching = a.radius() + b.radius();
      const std::uint32_t seed = static_cast<std::uint32_t>(a.particle) << 16 ^ static_cast<std::uint32_t>(b.particle);
      const Vec3 force = input_.memory.force_between(run_of(row_a), a.particle, run_of(row_b), b.particle);
      list_for(row_b).push_back({.a = row_a,
                                 .b = row_b,
                                 .partner = b.particle,
                                 .lateness = pairs.lateness[i],
                                 .offset = with_direction(a.position() - b.position(), touching, seed),
                                 .distance = touching,
                                 .friction_or_side = sqrt(a.friction * b.friction),
                                 .restitution = max(a.restitution, b.restitution),
                                 .impulse = force * input_.carry_time});
    }
  }

  void add_shapes(RowRange rows) {
    input_.obstacles.find_contacts(input_.tree.grains(), rows, bench_.ties);
    for (const ParticleTie& contact : bench_.ties) prefetch(run_of(contact.a));
    for (ParticleTie& contact : bench_.ties) {
      contact.impulse = input_.memory.force_from_shape(run_of(contact.a), contact) * input_.carry_time;
      contact.kind == ConstraintKind::wall ? bench_.inner.push_back(contact) : tile_.ties.push_back(contact);
    }
  }

  const Input& input_;
  int index_;
  ParticleSchedule& schedule_;
  ParticleTile& tile_;
  Bench& bench_;
};

void ParticleContacts::find(const Input& input, ParticleSchedule& schedule, Team& team) {
  while (std::cmp_less(benches_.size(), team.size())) benches_.emplace_back(allocator_);
  team.parallel_for(static_cast<int>(schedule.tiles().size()), 1, [&](int begin, int end, int member) {
    for (int tile = begin; tile < end; ++tile) TileFiller(input, schedule, tile, benches_[member]).fill();
  });
  if (schedule.tiles().size() > 1) level_benches();
}

/// Any thread may get any tile, so none is to find in a later step that it lacks the room.
void ParticleContacts::level_benches() {
  const auto level = [&](const auto& list_of) {
    std::size_t most = 0;
    for (Bench& bench : benches_) most = std::max(most, list_of(bench).capacity());
    for (Bench& bench : benches_) list_of(bench).reserve(most);
  };
  level([](Bench & bench) -> auto& { return bench.inner; });
  level([](Bench & bench) -> auto& { return bench.outer; });
  level([](Bench & bench) -> auto& { return bench.ties; });
  level([](Bench & bench) -> auto& { return bench.batching.entries; });
  level([](Bench & bench) -> auto& { return bench.batching.lanes; });
  level([](Bench & bench) -> auto& { return bench.batching.taken; });
}

}  // namespace sinew
