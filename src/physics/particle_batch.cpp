#include "physics/particle_batch.hpp"

#include <algorithm>
#include <utility>

namespace sinew {
namespace {

using BatchEntry = ParticleBatch::Scratch::Entry;

constexpr int batch_color_count = 32;

/// Rows that are this far apart count as one in colouring. That keeps the table small, and does no harm.
constexpr int taken_size = 2 * rows_per_tile;

template <class Item>
void grow_with_room(std::pmr::vector<Item>& items, std::size_t size) {
  reserve_with_room(items, size);
  if (items.size() < size) items.resize(size);
}

/// A counting sort. Returns where each lateness ends.
std::array<int, grade_count + 1> sort_by_lateness(std::span<const ParticleConstraint> constraints,
                                                  std::span<BatchEntry> entries) {
  std::array<int, grade_count + 1> cursors{};
  for (const ParticleConstraint& constraint : constraints) ++cursors[constraint.lateness];
  int next = 0;
  for (int& cursor : cursors) next += std::exchange(cursor, next);
  const auto place_of = [](std::uint32_t row) { return static_cast<std::uint16_t>(row % taken_size); };
  for (std::int32_t index = 0; std::cmp_less(index, constraints.size()); ++index) {
    const ParticleConstraint& constraint = constraints[index];
    entries[cursors[constraint.lateness]++] = {index, place_of(constraint.a),
                                               place_of(constraint.b == none ? constraint.a : constraint.b), 0};
  }
  return cursors;
}

/// Gives each entry the first colour that neither of its particles has, and each colour whole blocks of lanes. Returns
/// the entries for which no colour was left.
std::span<BatchEntry> add_colors(std::span<BatchEntry> entries, ParticleBatch::Scratch& scratch) {
  std::uint32_t* taken = scratch.taken.data();
  std::array<int, batch_color_count + 1> cursors{};
  for (BatchEntry& entry : entries) {
    const std::uint32_t used = taken[entry.a] | taken[entry.b], first_free = ~used & (used + 1);
    taken[entry.a] |= first_free;
    taken[entry.b] |= first_free;
    entry.color = std::countr_one(used);
    ++cursors[entry.color];
  }

  auto next = static_cast<int>(scratch.lanes.size());
  for (int& cursor : std::span(cursors).first(batch_color_count)) {
    next += (std::exchange(cursor, next) + block_width - 1) / block_width * block_width;
  }
  scratch.lanes.resize(next, none);
  std::size_t left = 0;
  for (const BatchEntry entry : entries) {
    taken[entry.a] = taken[entry.b] = 0;
    if (entry.color == batch_color_count) {
      entries[left++] = entry;
    } else {
      scratch.lanes[cursors[entry.color]++] = entry.constraint;
    }
  }
  return entries.first(left);
}

}  // namespace

void ParticleBatch::build(std::span<const ParticleConstraint> constraints, int tile, std::int32_t spare_row,
                          Scratch& scratch) {
  spare_row_ = spare_row;
  grow_with_room(scratch.entries, constraints.size());
  scratch.taken.resize(taken_size);
  scratch.lanes.clear();
  int begin = 0, lateness = 0;
  for (const int end : sort_by_lateness(constraints, scratch.entries)) {
    std::span<BatchEntry> entries = std::span(scratch.entries).subspan(begin, end - begin);
    while (!entries.empty()) entries = add_colors(entries, scratch);
    starts_[std::min(++lateness, grade_count)] = static_cast<int>(scratch.lanes.size()) / block_width;
    begin = end;
  }
  fill_blocks(constraints, scratch.lanes);
  list_tiles(constraints, tile);
}

void ParticleBatch::fill_blocks(std::span<const ParticleConstraint> constraints, std::span<const std::int32_t> lanes) {
  grow_with_room(blocks_, starts_.back());
  if (kind_ == ConstraintKind::link) grow_with_room(aims_, starts_.back());
  const ParticleConstraint spare{.a = spare_row_, .b = spare_row_, .offset = y_axis};
  float restitution = 0;
  for (int index = 0; index < starts_.back(); ++index) {
    prefetch(blocks_[std::min(index + 2, starts_.back() - 1)]);
    ParticleBlock& block = blocks_[index];
    for (int lane = 0; lane < block_width; ++lane) {
      const std::int32_t chosen = lanes[index * block_width + lane];
      const ParticleConstraint& constraint = chosen == none ? spare : constraints[chosen];
      block.a[lane] = constraint.a;
      block.b[lane] = constraint.b;
      set_lane(block.offset, lane, constraint.offset);
      block.distance[lane] = constraint.distance;
      block.friction_or_side[lane] = constraint.friction_or_side;
      set_lane(block.impulse, lane, constraint.impulse);
      block.restitution[lane] = constraint.restitution;
      block.partner[lane] = constraint.partner;
      restitution = max(restitution, constraint.restitution);
    }
  }
  can_bounce_ = restitution > 0;
}

void ParticleBatch::list_tiles(std::span<const ParticleConstraint> constraints, int tile) {
  reserve_with_room(tiles_, tiles_.size());
  tiles_.assign(1, tile);
  if (constraints.empty() || constraints[0].b == none || constraints[0].b / rows_per_tile == tile) return;
  for (const ParticleConstraint& constraint : constraints) {
    const std::int32_t other = constraint.b / rows_per_tile;
    if (std::ranges::find(tiles_, other) == tiles_.end()) tiles_.push_back(other);
  }
}

}  // namespace sinew
