#include "physics/particle_resolver.hpp"

#include <algorithm>

#include "physics/limits.hpp"
#include "physics/particle_sleep.hpp"

namespace sinew {
namespace {

/// A stage with fewer blocks than this is not worth sharing out.
constexpr int least_shared_blocks = 48;

/// What is still closing after the last is absorbed.
constexpr int max_particle_bounce_sweeps = 8;

/// Links are few beside contacts, and their stretch shows. With this many passes they can be as many times stiffer.
constexpr int link_passes = 4;

bool is_link(ConstraintKind kind) { return kind == ConstraintKind::link || kind == ConstraintKind::anchor; }

/// Its last part is of no use, but four wide it is two instructions.
Vec4 after_forces(Vec4 velocity, Vec4 gain) { return (velocity + gain) * gain.w; }

/// As for bodies, what the constraints did to a particle in one substep is its warm start in the next. The last part of
/// its coasting velocity never changes, so its inverse mass is kept.
void accelerate(const ParticleRows& rows, std::int32_t row) {
  const Vec4 velocity = rows.velocities[row].value, next = after_forces(velocity, rows.gains[row].value);
  rows.velocities[row].value = velocity + (next - rows.coasting[row].value);
  rows.coasting[row].value = next;
}

/// All the substeps of a particle that no constraint holds.
void fly(Vec3& shift, Vec3& velocity, Vec4 gain, float duration, int substep_count) {
  if (gain.w == 1) {
    const auto count = static_cast<float>(substep_count);
    shift = (velocity + xyz(gain) * ((count + 1) / 2)) * (count * duration);
    velocity += xyz(gain) * count;
    return;
  }
  for (int substep = 0; substep < substep_count; ++substep) {
    velocity = (velocity + xyz(gain)) * gain.w;
    shift += velocity * duration;
  }
}

inline Vec4 gain_of(const ParticleTraits& traits, Vec3 force, const Substep& substep) {
  if (traits.inverse_mass == 0) return {0, 0, 0, 1};
  const Vec3 acceleration = substep.gravity * traits.gravity_scale + force * traits.inverse_mass;
  return to_vec4(confined(acceleration * substep.duration, max_speed), 1 / (1 + traits.damping * substep.duration));
}

}  // namespace

void ParticleResolver::begin(const ParticleStore& store, const ParticleTree& tree, const Substep& substep,
                             int substep_count, Team& team) {
  contact_yield_ = {substep.duration, substep.contact, max_push_speed};
  link_yield_ = {substep.duration, {substep.joint.bias_rate, substep.joint.leak / link_passes}, max_pull_speed};
  substep_ = substep;
  substeps_left_ = substep_count_ = substep_count;
  row_count_ = tree.size();
  schedule_.plan();
  ties_.begin(schedule_.ties(), substep.gravity * substep.duration);

  const std::size_t size = schedule_.spare_row(tile_count_for(row_count_));
  columns_.resize(4 * size);
  rows_ = {columns_.data(), &columns_[size], &columns_[2 * size], &columns_[3 * size]};
  for (ParticleRow* column : {rows_.shifts, rows_.velocities, rows_.coasting, rows_.gains}) {
    std::fill(column + row_count_, column + size, ParticleRow{});
  }
  held_.resize(row_count_);
  held_counts_.resize(tile_count_for(row_count_));
  team.parallel_for(tile_count_for(row_count_), 1, [&](int begin, int end, int) {
    for (int tile = begin; tile < end; ++tile) start_tile(tile, store, tree);
  });
}

std::span<const std::int32_t> ParticleResolver::held_rows(int tile) const {
  return std::span(held_).subspan(std::size_t{rows_per_tile} * tile, held_counts_[tile]);
}

void ParticleResolver::start_tile(int tile, const ParticleStore& store, const ParticleTree& tree) {
  const RowRange all = tree.rows_of_tile(tile);
  int count = 0;
  for (std::int32_t row = all.begin; row < all.end; ++row) {
    held_[all.begin + count] = row;
    count += schedule_.is_held(row) ? 1 : 0;
  }
  held_counts_[tile] = count;

  const ParticleStore::Columns& columns = store.columns();
  const std::span<const std::int32_t> held = held_rows(tile);
  for (int i = 0; i < count; ++i) {
    const std::int32_t coming = held[std::min(i + 16, count - 1)], row = held[i], place = tree.place_of(row);
    prefetch(columns.traits[tree.place_of(coming)].radius);
    prefetch(columns.forces[tree.place_of(coming)]);
    prefetch(tree.grains()[coming]);
    const Vec4 gain = gain_of(columns.traits[place], columns.forces[place], substep_);
    const Vec4 motion = tree.grains()[row].motion, velocity = after_forces(motion, gain);
    rows_.shifts[row] = {};
    rows_.velocities[row].value = to_vec4(xyz(velocity), motion.w);
    rows_.coasting[row].value = velocity;
    rows_.gains[row].value = gain;
  }
}

void ParticleResolver::sweep(Pass pass, Team& team) {
  if (pass == Pass::warm_start) resolve(ParticlePass::warm_start, team);
  if (pass == Pass::relax) resolve(ParticlePass::relax, team);
  if (pass != Pass::solve) return;
  if (schedule_.can_bounce()) bounce(team);
  solve(team);
  advance(team);
}

void ParticleResolver::bounce(Team& team) {
  bounces_.assign(schedule_.tiles().size(), 0);
  for (bounce_sweep_ = 1; bounce_sweep_ <= max_particle_bounce_sweeps; ++bounce_sweep_) {
    resolve(ParticlePass::bounce, team);
    if (std::ranges::max(bounces_) < bounce_sweep_) return;
  }
}

void ParticleResolver::solve(Team& team) {
  for (int sweep = 1; sweep <= link_passes; ++sweep) {
    for (const ParticleStage& stage : schedule_.stages()) {
      if (sweep < link_passes && !is_link(stage.kind)) continue;
      resolve(sweep > 1 && stage.kind == ConstraintKind::link ? ParticlePass::repeat : ParticlePass::solve, stage,
              team);
    }
  }
}

void ParticleResolver::resolve(ParticlePass pass, Team& team) {
  for (const ParticleStage& stage : schedule_.stages()) resolve(pass, stage, team);
}

void ParticleResolver::resolve(ParticlePass pass, const ParticleStage& stage, Team& team) {
  const Yield& yield = is_link(stage.kind) ? link_yield_ : contact_yield_;
  if (is_tie(stage.kind)) {
    return ties_.resolve(pass, stage, rows_, yield, [&](int row) { bounces_[row / rows_per_tile] = bounce_sweep_; });
  }
  // Nothing bounces where nothing has changed since it was last tried.
  const auto has_changed = [&](int tile) { return bounces_[tile] + 1 >= bounce_sweep_; };
  const int grain = stage.block_count < least_shared_blocks ? stage.count : 1;
  team.parallel_for(stage.count, grain, [&](int begin, int end, int) {
    for (ParticleBatch* batch : schedule_.batches().subspan(stage.first + begin, end - begin)) {
      if (pass == ParticlePass::bounce && !(batch->can_bounce() && std::ranges::any_of(batch->tiles(), has_changed)))
        continue;
      if (!resolve_particle_blocks(pass, *batch, stage.grade, rows_, yield)) continue;
      for (const int tile : batch->tiles()) bounces_[tile] = bounce_sweep_;
    }
  });
}

void ParticleResolver::advance(Team& team) {
  --substeps_left_;
  team.parallel_for(tile_count_for(row_count_), 1, [&](int begin, int end, int) {
    const ParticleRows rows = rows_;
    const float duration = substep_.duration;
    const bool is_last = substeps_left_ == 0;
    for (int tile = begin; tile < end; ++tile) {
      for (const std::int32_t row : held_rows(tile)) {
        rows.shifts[row].value = rows.shifts[row].value + rows.velocities[row].value * duration;
        if (!is_last) accelerate(rows, row);
      }
    }
  });
}

void ParticleResolver::finish(ParticleStore& store, const ParticleTree& tree, float still_speed, Team& team) const {
  ParticleStore::Columns& columns = store.columns();
  const float dt = substep_.duration * static_cast<float>(substep_count_);
  const auto move = [&](std::int32_t place, std::int32_t row) {
    const ParticleTraits& traits = columns.traits[place];
    Vec3 shift, velocity = columns.velocities[place];
    if (schedule_.is_held(row)) {
      shift = xyz(rows_.shifts[row].value);
      velocity = xyz(rows_.velocities[row].value);
    } else {
      fly(shift, velocity, gain_of(traits, columns.forces[place], substep_), substep_.duration, substep_count_);
    }
    const Vec3 last_velocity = columns.velocities[place];
    columns.velocities[place] = confined(velocity, max_speed);
    columns.positions[place] = confined(columns.positions[place] + shift, max_coordinate);
    columns.memories[place] = {.has_stayed = true};
    columns.rests[place].force = columns.forces[place];
    columns.forces[place] = {};
    ParticleSleep::time_stillness(columns.rests[place], traits, {shift, velocity, velocity - last_velocity},
                                  still_speed, dt);
  };
  tree.for_each_place(team, move, [&](std::int32_t place, std::int32_t row) {
    prefetch(columns.traits[place]);
    prefetch(columns.rests[place]);
    prefetch(columns.memories[place]);
    const std::int32_t needed = schedule_.is_held(row) ? row : 0;
    prefetch(rows_.shifts[needed]);
    prefetch(rows_.velocities[needed]);
  });
}

}  // namespace sinew
