#include "physics/particles.hpp"

#include <algorithm>

#include "physics/particle_contacts.hpp"
#include "physics/particle_resolver.hpp"
#include "physics/particle_sleep.hpp"
#include "physics/sleep.hpp"
#include "sinew/physics/debug_draw.hpp"

namespace sinew {
namespace {

/// A particle that is faster than this, in m/s, wakes a body that it touches or is tied to, and keeps it awake.
constexpr float particle_waking_speed = 0.05F;
/// So does a change in its push that would give the body this acceleration, in m/s^2.
constexpr float waking_acceleration = 0.1F;

/// The forces of a brief step say little about those of a long one, so they are taken to act at most this much longer.
constexpr float max_carry_growth = 4;

/// A tie with a sleeping body, and its impulse when the step began.
struct Load {
  const ParticleTie* tie = nullptr;
  Vec3 impulse;
};

}  // namespace

struct Particles::Stages {
  Stages(ParticleStore& store, Bodies& bodies, Allocator* allocator)
      : links(store, bodies, allocator),
        memory(store, allocator),
        sleep(store, bodies, allocator),
        tree(allocator),
        contacts(allocator),
        schedule(allocator),
        resolver(bodies, schedule, allocator),
        loads(allocator) {}

  ParticleLinks links;
  ParticleMemory memory;
  ParticleSleep sleep;

  // Those of the current step.
  ParticleTree tree;  ///< Of the particles that are awake.
  ParticleContacts contacts;
  ParticleSchedule schedule;
  ParticleResolver resolver;
  std::span<const std::int32_t> awake;
  std::pmr::vector<Load> loads;
  float dt = 0;
  float still_speed = 0;
};

Particles::Particles(Bodies& bodies, const BroadPhase& broad_phase, Sleep& sleep, Allocator* allocator)
    : bodies_(bodies),
      broad_phase_(broad_phase),
      sleep_(sleep),
      allocator_(allocator),
      store_(allocator),
      stages_(std::pmr::polymorphic_allocator<>(allocator).new_object<Stages>(store_, bodies, allocator)) {}

Particles::~Particles() { std::pmr::polymorphic_allocator<>(allocator_).delete_object(stages_); }

ParticleLinks& Particles::links() { return stages_->links; }
const ParticleLinks& Particles::links() const { return stages_->links; }
ParticleMemory& Particles::memory() { return stages_->memory; }
const ParticleMemory& Particles::memory() const { return stages_->memory; }
ParticleSleep& Particles::sleep() { return stages_->sleep; }
const ParticleSleep& Particles::sleep() const { return stages_->sleep; }

void Particles::wake_around(std::int32_t particle) {
  sleep().wake(particle);
  const auto& colliders = bodies_.colliders();
  for (const ParticleMemory::ShapeLoad& load : memory().shapes(store_.columns().memories[store_.ids()[particle]])) {
    const auto collider = static_cast<std::uint32_t>(load.collider);
    if (collider < colliders.slot_count() && colliders.is_live(collider)) sleep_.wake(colliders[collider].body);
  }
}

void Particles::wake_ends(const ParticleLinkDef& link) {
  for (const ParticleId end : {link.particle, link.other}) {
    if (store_.ids().contains(end)) sleep().wake(static_cast<std::int32_t>(end.index));
  }
  if (bodies_.ids().contains(link.body)) sleep_.wake(static_cast<std::int32_t>(link.body.index));
}

void Particles::wake_near_collider(std::int32_t collider) {
  if (!bodies_.colliders()[collider].is_sensor) sleep().wake_within(broad_phase_.roomy_bounds(collider));
}

void Particles::wake_near_body(std::int32_t body) {
  if (sleep().sleeping_count() == 0 || !bodies_[body].is_enabled) return;
  bodies_.for_each_collider(body, [&](std::int32_t collider) { wake_near_collider(collider); });
}

void Particles::wake_all() { sleep().wake_all(); }

void Particles::begin_step(const Substep& substep, int substep_count, float still_speed, Team& team) {
  Stages& stages = *stages_;
  stages.links.remove_loose([&](const ParticleLinkDef& link) { wake_ends(link); });
  stages.awake = {};
  if (store_.size() == 0) return;
  stages.dt = substep.duration * static_cast<float>(substep_count);
  stages.still_speed = still_speed;
  stages.tree.reserve(store_.capacity());
  stages.sleep.reserve();

  const ParticleObstacles obstacles(bodies_, broad_phase_, stages.dt);
  const float carry_time = min(substep.duration, max_carry_growth * last_duration_);
  stages.sleep.wake_pushed(still_speed);
  stages.sleep.wake_by_bodies(broad_phase_, obstacles, stages.links);
  // Particles wake bodies, which may wake more particles.
  while (std::cmp_less(stages.awake.size(), store_.size() - stages.sleep.sleeping_count())) {
    sort_awake(team);
    stages.schedule.begin(stages.tree.size(), store_.capacity());
    stages.contacts.find({store_, stages.tree, obstacles, stages.links, stages.memory, stages.dt, carry_time},
                         stages.schedule, team);
    const int sleeping_bodies = bodies_.sleeping_count();
    wake_disturbed_bodies();
    if (bodies_.sleeping_count() < sleeping_bodies) stages.sleep.wake_by_bodies(broad_phase_, obstacles, stages.links);
  }
  if (stages.awake.empty()) return;
  last_duration_ = substep.duration;
  note_loads();
  stages.resolver.begin(store_, stages.tree, substep, substep_count, team);
}

// Those that are woken have no speed yet, so they can touch no other sleeper.
void Particles::sort_awake(Team& team) {
  Stages& stages = *stages_;
  const auto sort = [&] {
    stages.awake = stages.sleep.list_awake();
    stages.tree.build(store_, stages.awake, stages.dt, team);
  };
  sort();
  const int sleeping = stages.sleep.sleeping_count();
  stages.sleep.wake_by_particles(stages.tree, stages.dt, team);
  if (stages.sleep.sleeping_count() < sleeping) sort();
}

// Then it is known which bodies move in this step.
void Particles::wake_disturbed_bodies() {
  for (const ParticleTile& tile : stages_->schedule.tiles()) {
    for (const ParticleTie& tie : tile.ties) {
      if (tie.body == nobody || bodies_[tie.body].type != BodyType::dynamic) continue;
      const Vec3 velocity = stages_->tree.grains()[tie.a].velocity();
      const bool acts = tie.kind == ConstraintKind::anchor || tie.impulse != Vec3{} ||
                        tie.distance > dot(tie.offset, velocity) * stages_->dt;
      if (acts && length_squared(velocity) > square(particle_waking_speed)) sleep_.wake(tie.body);
    }
  }
}

void Particles::note_loads() {
  std::pmr::vector<Load>& loads = stages_->loads;
  loads.clear();
  std::size_t tie_count = 0;
  for (const ParticleTile& tile : stages_->schedule.tiles()) {
    tie_count += tile.ties.size();
    for (const ParticleTie& tie : tile.ties) {
      if (tie.body != nobody && bodies_[tie.body].type == BodyType::dynamic && !bodies_.is_awake(tie.body))
        loads.push_back({&tie, tie.impulse});
    }
  }
  reserve_with_room(loads, tie_count);
}

void Particles::sweep(Pass pass, Team& team) {
  if (!stages_->awake.empty()) stages_->resolver.sweep(pass, team);
}

void Particles::end_step(Team& team) {
  Stages& stages = *stages_;
  if (!stages.awake.empty()) {
    const std::span<const ParticleTile> tiles = stages.schedule.tiles();
    stages.resolver.finish(store_, stages.tree, stages.still_speed, team);
    stages.memory.keep(stages.tree, tiles, last_duration_, team);
    stages.links.keep_tensions(tiles, last_duration_, team);
    for (const auto& [tie, before] : stages.loads) {
      const float limit = waking_acceleration * bodies_[tie->body].mass * last_duration_;
      if (distance(tie->impulse, before) > limit) sleep_.wake(tie->body);
    }
    if (stages.sleep.update(stages.tree, tiles, stages.dt, team)) stages.memory.shelve();
  }
  if (stages.sleep.sleeping_count() > 0) std::ranges::fill(store_.columns().forces, Vec3{});
}

void Particles::finish_restore() {
  links().finish_restore();
  sleep().finish_restore();
}

void Particles::draw(DebugDraw& drawer) const {
  const Aabb region = drawer.region();
  if (drawer.wants(DebugItem::particle)) {
    for (const Vec3 position : store_.columns().positions) {
      if (overlaps(region, {position, position})) drawer.point(position, DebugItem::particle);
    }
  }
  if (!drawer.wants(DebugItem::particle_link)) return;
  links().for_each([&](std::int32_t index) {
    const ParticleLink& link = links()[index];
    if (!links().has_ends(link)) return;
    const Vec3 from = store_.position(static_cast<std::int32_t>(link.def.particle.index)), to = links().far_end(link);
    if (overlaps(region, {min(from, to), max(from, to)})) drawer.line(from, to, DebugItem::particle_link);
  });
}

}  // namespace sinew
