#include "physics/particle_schedule.hpp"

#include <algorithm>

namespace sinew {

ParticleSchedule::ParticleSchedule(Allocator* allocator)
    : allocator_(allocator),
      tiles_(allocator),
      is_held_(allocator),
      waved_(allocator),
      waves_(allocator),
      last_waves_(allocator),
      stages_(allocator),
      batches_(allocator),
      ties_(allocator) {}

void ParticleSchedule::begin(int row_count, std::size_t capacity) {
  row_count_ = row_count;
  while (std::cmp_less(tiles_.size(), tile_count_for(row_count))) tiles_.emplace_back(allocator_);
  const std::size_t most = (capacity / rows_per_tile + 1) * constraint_kind_count;
  is_held_.reserve(capacity);
  is_held_.assign(row_count, 0);
  waved_.reserve(most);
  waves_.reserve(most);
  stages_.reserve(most * grade_count);
  batches_.reserve(most * grade_count);
}

void ParticleSchedule::plan() {
  can_bounce_ = false;
  waved_.clear();
  waves_.clear();
  last_waves_.assign(tiles().size(), 0);
  for (const auto batch : {&ParticleTile::outer_pairs, &ParticleTile::inner_pairs, &ParticleTile::outer_links,
                           &ParticleTile::inner_links, &ParticleTile::walls}) {
    add_waves(batch);
  }

  stages_.clear();
  batches_.clear();
  reserve_with_room(ties_, ties_.size());
  ties_.clear();
  for (int grade = 0; grade < grade_count; ++grade) {
    for (int index = 0; index < constraint_kind_count; ++index) {
      const auto kind = static_cast<ConstraintKind>(index);
      if (is_tie(kind)) add_tie_stage(kind, grade);
      for (const Wave& wave : waves_) {
        if (wave.kind == kind) add_stage(wave, grade);
      }
    }
  }
}

/// Each wave takes those of the batches that are left which share no tile with one that it has.
void ParticleSchedule::add_waves(ParticleBatch ParticleTile::*batch) {
  auto next = static_cast<int>(waved_.size());
  for (ParticleTile& tile : tiles()) {
    waved_.push_back(&(tile.*batch));
    can_bounce_ = can_bounce_ || waved_.back()->can_bounce();
  }
  while (std::cmp_less(next, waved_.size())) {
    const int first = next;
    const std::size_t wave = waves_.size() + 1;
    for (ParticleBatch*& candidate : std::span(waved_).subspan(first)) {
      if (std::ranges::any_of(candidate->tiles(), [&](int tile) { return last_waves_[tile] == wave; })) continue;
      for (const int tile : candidate->tiles()) last_waves_[tile] = wave;
      std::swap(candidate, waved_[next++]);
    }
    waves_.push_back({waved_[first]->kind(), first, next});
  }
}

void ParticleSchedule::add_stage(const Wave& wave, int grade) {
  ParticleStage stage{wave.kind, grade, static_cast<int>(batches_.size())};
  for (ParticleBatch* batch : std::span(waved_).subspan(wave.first, wave.end - wave.first)) {
    if (batch->blocks(grade).empty()) continue;
    batches_.push_back(batch);
    ++stage.count;
    stage.block_count += static_cast<int>(batch->blocks(grade).size());
  }
  if (stage.count > 0) stages_.push_back(stage);
}

void ParticleSchedule::add_tie_stage(ConstraintKind kind, int grade) {
  ParticleStage stage{kind, grade, static_cast<int>(ties_.size())};
  for (ParticleTile& tile : tiles()) {
    for (ParticleTie& tie : tile.ties) {
      if (tie.kind != kind || std::min(tie.lateness, grade_count - 1) != grade) continue;
      ties_.push_back(&tie);
      ++stage.count;
      can_bounce_ = can_bounce_ || tie.restitution > 0;
    }
  }
  if (stage.count > 0) stages_.push_back(stage);
}

}  // namespace sinew
