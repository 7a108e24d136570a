#include "physics/particle_memory.hpp"

namespace sinew {
namespace {

/// A contact with a shape is the same as before if its normal has turned less than this.
constexpr float min_same_cosine = 0.9F;

/// For each row of a tile, where its loads end.
using LoadEnds = std::array<std::uint32_t, rows_per_tile>;

/// A counting sort of the loads that `for_each` offers with their rows, less those that have no force.
template <class Load, class ForEach>
LoadEnds sort_loads(std::pmr::vector<Load>& loads, const ForEach& for_each) {
  const auto bears = [](const Load& load) { return abs(load.force.x) + abs(load.force.y) + abs(load.force.z) > 0; };
  LoadEnds cursors{};
  for_each([&](std::uint32_t row, const Load& load) { cursors[row % rows_per_tile] += bears(load) ? 1 : 0; });
  std::uint32_t count = 0;
  for (std::uint32_t& cursor : cursors) count += std::exchange(cursor, count);
  reserve_with_room(loads, count + rows_per_tile / 8);
  loads.resize(count + 1);  // The last takes those that are left out, which spares a branch that nothing can predict.
  for_each([&](std::uint32_t row, const Load& load) {
    std::uint32_t& cursor = cursors[row % rows_per_tile];
    const std::uint32_t is_kept = bears(load) ? 1 : 0;
    loads[count + (cursor - count) * is_kept] = load;
    cursor += is_kept;
  });
  return cursors;
}

template <class Load>
std::uint32_t append_loads(std::pmr::vector<Load>& to, std::span<const Load> loads) {
  const auto first = static_cast<std::uint32_t>(to.size());
  for (const Load& load : loads) to.push_back(load);
  return first;
}

}  // namespace

ParticleMemory::ParticleMemory(ParticleStore& store, Allocator* allocator)
    : store_(store), allocator_(allocator), chunks_(allocator), next_shelf_(allocator) {
  chunks_.emplace_back(allocator);
}

void ParticleMemory::fetch(int tile) const {
  if (std::cmp_greater_equal(tile + 1, chunks_.size())) return;
  const Chunk& chunk = chunks_[tile + 1];
  for (std::size_t i = 0; i < chunk.pairs.size(); i += 64 / sizeof(PairLoad)) prefetch(chunk.pairs[i]);
  for (std::size_t i = 0; i < chunk.shapes.size(); i += 64 / sizeof(ShapeLoad)) prefetch(chunk.shapes[i]);
}

Vec3 ParticleMemory::force_from_shape(const MemoryRun& run, const ParticleConstraint& contact) const {
  Vec3 force;
  float best = min_same_cosine;
  for (const ShapeLoad& load : shapes(run)) {
    if (load.collider != contact.partner || dot(load.normal, contact.offset) <= best) continue;
    best = dot(load.normal, contact.offset);
    force = load.force;
  }
  return force;
}

void ParticleMemory::keep(const ParticleTree& tree, std::span<const ParticleTile> tiles, float duration, Team& team) {
  while (chunks_.size() <= tiles.size()) chunks_.emplace_back(allocator_);
  team.parallel_for(static_cast<int>(tiles.size()), 1, [&](int begin, int end, int) {
    for (int index = begin; index < end; ++index) keep_tile(tree, index, tiles[index], duration);
  });

  // Falling asleep is not to allocate.
  std::size_t pair_count = 0, shape_count = 0;
  for (const Chunk& chunk : std::span(chunks_).first(tiles.size() + 1)) {
    pair_count += chunk.pairs.size();
    shape_count += chunk.shapes.size();
  }
  for (Chunk* chunk : {&chunks_[shelf], &next_shelf_}) {
    reserve_with_room(chunk->pairs, pair_count);
    reserve_with_room(chunk->shapes, shape_count);
  }
}

void ParticleMemory::keep_tile(const ParticleTree& tree, int index, const ParticleTile& tile, float duration) {
  Chunk& chunk = chunks_[index + 1];
  const float rate = 1 / duration;
  const LoadEnds pair_ends = sort_loads(chunk.pairs, [&](const auto& offer) {
    for (const ParticleBatch* batch : {&tile.inner_pairs, &tile.outer_pairs}) {
      batch->for_each([&](const ParticleBlock& block, int lane) {
        offer(block.a[lane], {block.partner[lane], get_lane(block.impulse, lane) * rate});
      });
    }
  });
  const LoadEnds shape_ends = sort_loads(chunk.shapes, [&](const auto& offer) {
    tile.walls.for_each([&](const ParticleBlock& block, int lane) {
      offer(block.a[lane], {block.partner[lane], get_lane(block.offset, lane), get_lane(block.impulse, lane) * rate});
    });
    for (const ParticleTie& tie : tile.ties) {
      if (tie.kind == ConstraintKind::body_contact) offer(tie.a, {tie.partner, tie.offset, tie.impulse * rate});
    }
  });

  const RowRange rows = tree.rows_of_tile(index);
  std::uint32_t first_pair = 0, first_shape = 0;
  for (std::int32_t row = rows.begin; row < rows.end; ++row) {
    const std::uint32_t pair_end = pair_ends[row - rows.begin], shape_end = shape_ends[row - rows.begin];
    if (pair_end == first_pair && shape_end == first_shape) continue;
    prefetch(store_.columns().memories[tree.place_of(std::min(row + 24, rows.end - 1))]);
    store_.columns().memories[tree.place_of(row)] = {static_cast<std::int16_t>(index + 1),
                                                     true,
                                                     first_pair,
                                                     pair_end - first_pair,
                                                     first_shape,
                                                     shape_end - first_shape};
    first_pair = pair_end;
    first_shape = shape_end;
  }
}

void ParticleMemory::shelve() {
  next_shelf_.pairs.clear();
  next_shelf_.shapes.clear();
  ParticleStore::Columns& columns = store_.columns();
  for (int place = 0; place < store_.size(); ++place) {
    if (!columns.rests[place].is_asleep()) continue;
    MemoryRun& run = columns.memories[place];
    run.first_pair = append_loads(next_shelf_.pairs, pairs(run));
    run.first_shape = append_loads(next_shelf_.shapes, shapes(run));
    run.chunk = shelf;
  }
  std::swap(chunks_[shelf], next_shelf_);
}

ParticleMemory::Chunk& ParticleMemory::restart() {
  chunks_[shelf].pairs.clear();
  chunks_[shelf].shapes.clear();
  return chunks_[shelf];
}

}  // namespace sinew
