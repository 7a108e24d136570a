#include "physics/particle_resolver.hpp"

#include <atomic>

#include "physics/limits.hpp"

namespace sinew {
namespace {

constexpr int rows_per_piece = 2048;
constexpr int particle_blocks_per_piece = 32;

/// What is still closing after the last is absorbed.
constexpr int max_particle_bounce_sweeps = 8;

/// Links are few beside contacts, and their stretch shows. With this many passes they can be as many times stiffer.
constexpr int link_passes = 4;

bool is_link(ConstraintKind kind) { return kind == ConstraintKind::link || kind == ConstraintKind::anchor; }

Vec4 after_forces(Vec4 velocity, Vec4 gain) {
  const Vec4 sum = velocity + gain, kept{gain.w, gain.w, gain.w, 0};  // Four wide, so that it is one instruction.
  return {sum.x * kept.x, sum.y * kept.y, sum.z * kept.z, sum.w * kept.w};
}

void drift(std::span<ParticleRow> rows, float duration) {
  for (ParticleRow& row : rows) row.shift = row.shift + row.velocity * duration;
}

/// As for bodies, what the constraints did to a particle in one substep is its warm start in the next.
void drift_and_accelerate(std::span<ParticleRow> motion, std::span<CoastRow> coasting, float duration) {
  for (std::size_t row = 0; row < motion.size(); ++row) {
    const auto [shift, velocity] = motion[row];
    const Vec4 reaction = velocity - coasting[row].velocity, next = after_forces(velocity, coasting[row].gain);
    motion[row] = {shift + velocity * duration, next + reaction};
    coasting[row].velocity = next;
  }
}

}  // namespace

void ParticleResolver::begin(std::span<const std::span<ParticleConstraint>> constraints, const ParticleStore& store,
                             const ParticleGrid& grid, const Substep& substep, int substep_count, Team& team) {
  contact_yield_ = {substep.duration, substep.contact, max_push_speed};
  link_yield_ = {substep.duration, {substep.joint.bias_rate, substep.joint.leak / link_passes}, max_pull_speed};
  substeps_left_ = substep_count;
  schedule_.build(constraints, store.size(), team);
  ties_.begin(schedule_.ties(), substep.gravity * substep.duration);

  motion_.resize(store.size() + 1);
  coasting_.resize(store.size() + 1);
  motion_.back() = {};
  coasting_.back() = {};
  const ParticleStore::Columns& columns = store.columns();
  team.parallel_for(store.size(), rows_per_piece, [&](int begin, int end, int) {
    for (int row = begin; row < end; ++row) {
      const std::int32_t place = grid.place_of(row);
      const ParticleTraits& traits = columns.traits[place];
      Vec4 gain{0, 0, 0, 1};
      if (traits.inverse_mass > 0) {
        const Vec3 acceleration = substep.gravity * traits.gravity_scale + columns.forces[place] * traits.inverse_mass;
        gain =
            to_vec4(confined(acceleration * substep.duration, max_speed), 1 / (1 + traits.damping * substep.duration));
      }
      coasting_[row] = {after_forces(to_vec4(columns.velocities[place], 0), gain), gain};
      motion_[row] = {{0, 0, 0, traits.inverse_mass}, coasting_[row].velocity};
    }
  });
}

void ParticleResolver::sweep(Pass pass, Team& team) {
  if (pass == Pass::warm_start) resolve(ParticlePass::warm_start, Batches::all, team);
  if (pass == Pass::relax) resolve(ParticlePass::relax, Batches::all, team);
  if (pass != Pass::solve) return;

  bool may_bounce = schedule_.can_bounce();
  for (int sweep = 0; sweep < max_particle_bounce_sweeps && may_bounce; ++sweep) {
    may_bounce = resolve(ParticlePass::bounce, Batches::all, team);
  }
  for (int sweep = 1; sweep < link_passes; ++sweep) resolve(ParticlePass::solve, Batches::links, team);
  resolve(ParticlePass::solve, Batches::all, team);
  advance(team);
}

/// Returns whether anything bounced.
bool ParticleResolver::resolve(ParticlePass pass, Batches which, Team& team) {
  const ParticleRows rows{motion_.data(), coasting_.data()};
  std::atomic<bool> has_bounced = false;
  for (const ParticleBatch& batch : schedule_.batches()) {
    if (which == Batches::links && !is_link(batch.kind)) continue;
    const Yield& yield = is_link(batch.kind) ? link_yield_ : contact_yield_;
    if (is_tie(batch.kind)) {
      if (ties_.resolve(pass, batch, rows, yield)) has_bounced = true;
      continue;
    }
    team.parallel_for(batch.count, particle_blocks_per_piece, [&](int begin, int end, int) {
      const std::span<ParticleBlock> blocks = schedule_.blocks().subspan(batch.first + begin, end - begin);
      if (resolve_particle_blocks(pass, batch.kind, blocks, rows, yield))
        has_bounced.store(true, std::memory_order_relaxed);
    });
  }
  return has_bounced;
}

void ParticleResolver::advance(Team& team) {
  const bool is_last = --substeps_left_ == 0;
  const float duration = contact_yield_.duration;
  team.parallel_for(static_cast<int>(motion_.size()) - 1, rows_per_piece, [&](int begin, int end, int) {
    const std::span<ParticleRow> motion = std::span(motion_).subspan(begin, end - begin);
    const std::span<CoastRow> coasting = std::span(coasting_).subspan(begin, end - begin);
    is_last ? drift(motion, duration) : drift_and_accelerate(motion, coasting, duration);
  });
}

void ParticleResolver::finish(ParticleStore& store, const ParticleGrid& grid, Team& team) {
  schedule_.keep_impulses(team);
  ParticleStore::Columns& columns = store.columns();
  team.parallel_for(store.size(), rows_per_piece, [&](int begin, int end, int) {
    for (int place = begin; place < end; ++place) {
      const ParticleRow& motion = motion_[grid.row_of(place)];
      columns.positions[place] = confined(columns.positions[place] + xyz(motion.shift), max_coordinate);
      columns.velocities[place] = confined(xyz(motion.velocity), max_speed);
      columns.forces[place] = {};
    }
  });
}

}  // namespace sinew
