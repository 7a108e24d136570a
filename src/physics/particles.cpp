#include "physics/particles.hpp"

#include "physics/particle_contacts.hpp"
#include "physics/particle_links.hpp"
#include "physics/particle_resolver.hpp"
#include "physics/sleep.hpp"
#include "sinew/physics/debug_draw.hpp"

namespace sinew {
namespace {

/// A particle that is faster than this, in m/s, wakes a body that it touches or is tied to, and keeps it awake.
constexpr float particle_waking_speed = 0.05F;
/// So does a change in its push that would give the body this acceleration, in m/s^2.
constexpr float waking_acceleration = 0.1F;

/// A constraint with a sleeping body, and its impulse when the step began.
struct Load {
  const ParticleConstraint* constraint = nullptr;
  Vec3 impulse;
};

}  // namespace

struct Particles::Stages {
  Stages(const ParticleStore& store, Bodies& bodies, Allocator* allocator)
      : links(store, bodies, allocator),
        grid(allocator),
        contacts(allocator),
        resolver(bodies, allocator),
        lists(allocator),
        on_bodies(allocator),
        loads(allocator) {}

  ParticleLinks links;
  ParticleGrid grid;
  ParticleContacts contacts;
  ParticleResolver resolver;
  float substep_duration = 0;

  // Scratch space.
  std::pmr::vector<std::span<ParticleConstraint>> lists;
  std::pmr::vector<ParticleConstraint*> on_bodies;
  std::pmr::vector<Load> loads;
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
ParticleContacts& Particles::contacts() { return stages_->contacts; }
const ParticleContacts& Particles::contacts() const { return stages_->contacts; }

void Particles::wake_around(std::int32_t particle) {
  const ContactRun run = store_.columns().contacts[store_.ids()[particle]];
  if (run.count == 0) return;
  for (const ParticleConstraint& contact :
       std::span(stages_->contacts.chunks()[run.chunk]).subspan(run.first, run.count)) {
    if (contact.body != nobody && contact.impulse != Vec3{} && bodies_.ids().is_live(contact.body))
      sleep_.wake(contact.body);
  }
}

void Particles::begin_step(const Substep& substep, int substep_count, Team& team) {
  Stages& stages = *stages_;
  remove_loose_links();
  if (store_.size() == 0) return stages.contacts.clear();

  const float dt = substep.duration * static_cast<float>(substep_count);
  stages.substep_duration = substep.duration;
  stages.grid.sort(store_, dt, team);
  const ParticleObstacles obstacles(bodies_, broad_phase_, stages.grid.grains(), dt);
  stages.contacts.find(stages.grid, obstacles, store_, dt, substep.carry_scale, team);

  stages.lists.assign(stages.contacts.chunks().begin(), stages.contacts.chunks().end());
  stages.lists.push_back(stages.links.make_constraints(stages.grid, dt, substep.carry_scale));
  wake_disturbed_bodies(dt);
  stages.resolver.begin(stages.lists, store_, stages.grid, substep, substep_count, team);
}

void Particles::sweep(Pass pass, Team& team) {
  if (store_.size() > 0) stages_->resolver.sweep(pass, team);
}

void Particles::end_step(Team& team) {
  if (store_.size() == 0) return;
  Stages& stages = *stages_;
  stages.resolver.finish(store_, stages.grid, team);
  stages.links.keep_impulses(stages.substep_duration);
  for (const auto& [constraint, before] : stages.loads) {
    const float limit = waking_acceleration * bodies_[constraint->body].mass * stages.substep_duration;
    if (distance(constraint->impulse, before) > limit) sleep_.wake(constraint->body);
  }
}

void Particles::remove_loose_links() {
  ParticleLinks& links = stages_->links;
  links.for_each([&](std::int32_t link) {
    if (links.has_ends(links[link])) return;
    if (const BodyId body = links[link].def.body; bodies_.ids().contains(body))
      sleep_.wake(static_cast<std::int32_t>(body.index));
    links.remove(link);
  });
}

// Then it is known which bodies move in this step, and which are mere walls.
void Particles::wake_disturbed_bodies(float dt) {
  Stages& stages = *stages_;
  stages.on_bodies.clear();
  stages.loads.clear();
  if (bodies_.moving().empty() && bodies_.sleeping_count() == 0) return;
  for (const std::span<ParticleConstraint> list : stages.lists) {
    for (ParticleConstraint& constraint : list) {
      if (constraint.body == nobody) continue;
      stages.on_bodies.push_back(&constraint);
      const Vec3 velocity = stages.grid.grains()[constraint.a].velocity;
      const bool acts = constraint.kind == ConstraintKind::anchor || constraint.impulse != Vec3{} ||
                        constraint.distance > dot(constraint.offset, velocity) * dt;
      const bool is_dynamic = bodies_[constraint.body].type == BodyType::dynamic;
      if (is_dynamic && acts && length_squared(velocity) > square(particle_waking_speed)) sleep_.wake(constraint.body);
    }
  }
  for (ParticleConstraint* constraint : stages.on_bodies) {
    const bool is_awake = bodies_.is_awake(constraint->body);
    if (!is_awake && bodies_[constraint->body].type != BodyType::dynamic) continue;
    if (constraint->kind == ConstraintKind::wall) constraint->kind = ConstraintKind::body_contact;
    if (!is_awake) stages.loads.push_back({constraint, constraint->impulse});
  }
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
