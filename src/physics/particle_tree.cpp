#include "physics/particle_tree.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include "core/prefetch.hpp"
#include "math/block_width.hpp"

namespace sinew {
namespace {

/// A ball grows by at most this many radii to cover a path. The cost of a dense stream goes with the cube of it.
constexpr float max_growth = 2;

constexpr int bits_per_axis = 10;
constexpr int cells_per_axis = 1 << bits_per_axis;
/// Particles that are nearer than this, in metres, all touch, so no order is better than another.
constexpr float least_extent = 1e-3F;
constexpr std::size_t least_for_radix_sort = 256;

/// Each number with two zeros after each of its bits.
constexpr auto spread_bits = [] {
  std::array<std::uint32_t, cells_per_axis> spread{};
  for (std::size_t cell = 1; cell < spread.size(); ++cell) spread[cell] = spread[cell / 2] << 3 | cell % 2;
  return spread;
}();

/// A cube of cells around a box. Its size is a power of two, so that it stays put while the box changes a little.
class MortonCube {
 public:
  explicit MortonCube(const Aabb& box) {
    const float extent = max_component(box.upper - box.lower);
    if (extent < least_extent) return;
    const auto half = std::bit_cast<float>(((std::bit_cast<std::uint32_t>(extent) >> 23) + 1) << 23);
    for (int axis = 0; axis < 3; ++axis) {
      origin_[axis] = static_cast<float>(static_cast<std::int64_t>(box.lower[axis] / half)) * half;
      if (origin_[axis] > box.lower[axis]) origin_[axis] -= half;
    }
    scale_ = cells_per_axis / (2 * half);
  }

  std::uint32_t key_of(Vec3 point) const {
    const Vec3 cell = (point - origin_) * scale_;
    const auto bits = [](float part) { return spread_bits[std::min(static_cast<int>(part), cells_per_axis - 1)]; };
    return bits(cell.x) << 2 | bits(cell.z) << 1 | bits(cell.y);
  }

 private:
  Vec3 origin_;
  float scale_ = 0;
};

/// Stable. The result is in `spare`.
template <class Entry>
void radix_sort(std::span<Entry> entries, std::span<Entry> spare) {
  const auto digit = [](const Entry& entry, int pass) { return (entry.key >> pass * bits_per_axis) % cells_per_axis; };
  std::array<std::array<std::int32_t, cells_per_axis>, 3> cursors{};
  for (const Entry& entry : entries) {
    for (int pass = 0; pass < 3; ++pass) ++cursors[pass][digit(entry, pass)];
  }
  for (int pass = 0; pass < 3; ++pass) {
    std::int32_t next = 0;
    for (std::int32_t& cursor : cursors[pass]) next += std::exchange(cursor, next);
    for (const Entry entry : entries) spare[cursors[pass][digit(entry, pass)]++] = entry;
    std::swap(entries, spare);
  }
}

}  // namespace

ParticleTree::ParticleTree(Allocator* allocator)
    : entries_(allocator),
      spare_entries_(allocator),
      rows_(allocator),
      rows_of_particles_(allocator),
      grains_(allocator),
      balls_{std::pmr::vector<float>(allocator), std::pmr::vector<float>(allocator), std::pmr::vector<float>(allocator),
             std::pmr::vector<float>(allocator)},
      nodes_(allocator),
      leaves_(allocator),
      first_leaves_(allocator) {}

void ParticleTree::reserve(std::size_t count) {
  const std::size_t usual_leaves = count / 4 + max_leaf_rows;
  entries_.reserve(count);
  spare_entries_.reserve(count);
  rows_.reserve(count);
  rows_of_particles_.reserve(count);
  grains_.reserve(count);
  for (auto& column : balls_) column.reserve(count + block_width);
  nodes_.reserve(2 * usual_leaves);
  leaves_.reserve(usual_leaves);
  first_leaves_.reserve(count / rows_per_tile + 2);
}

RowRange ParticleTree::rows_of_tile(int tile) const {
  return {tile * rows_per_tile, std::min(size(), (tile + 1) * rows_per_tile)};
}

void ParticleTree::build(const ParticleStore& store, std::span<const std::int32_t> places, float dt, Team& team) {
  places_ = places;
  entries_.resize(places.size());
  spare_entries_.resize(places.size());
  rows_.resize(store.size());
  rows_of_particles_.resize(store.ids().slot_count());
  grains_.resize(places.size());
  for (auto& column : balls_) column.resize(places.size() + block_width);
  nodes_.clear();
  leaves_.clear();
  first_leaves_.clear();
  layers_ = masks_ = 0;
  if (places.empty()) return;

  for (std::size_t row = 0; row < places.size(); ++row) entries_[row] = {0, places[row]};
  add_node({0, size()}, store.columns().positions, team);
  first_leaves_.push_back(static_cast<std::int32_t>(leaves_.size()));
  for (std::int32_t row = 0; row < size(); ++row) rows_[entries_[row].place] = row;
  fill_grains(store, team);
  team.parallel_for(tile_count_for(size()), 1, [&](int begin, int end, int) {
    for (int tile = begin; tile < end; ++tile) bound_tile(tile, dt);
  });
  for (auto index = static_cast<std::int32_t>(nodes_.size()) - 1; index >= 0; --index) {
    if (nodes_[index].next == index + 1) continue;
    const Node& first = nodes_[index + 1];
    nodes_[index].bounds = merge(first.bounds, nodes_[first.next].bounds);
  }
}

void ParticleTree::sort(RowRange rows, std::span<const Vec3> positions, Team& team) {
  const std::span<Entry> entries = std::span(entries_).subspan(rows.begin, rows.end - rows.begin);
  const std::span<Entry> keyed = std::span(spare_entries_).subspan(rows.begin, entries.size());
  Aabb box{positions[entries[0].place], positions[entries[0].place]};
  for (const Entry& entry : entries) box = merge(box, {positions[entry.place], positions[entry.place]});
  const MortonCube cube(box);
  team.parallel_for(rows.end - rows.begin, rows_per_tile, [&](int begin, int end, int) {
    for (int i = begin; i < end; ++i) keyed[i] = {cube.key_of(positions[entries[i].place]), entries[i].place};
  });
  if (entries.size() >= least_for_radix_sort) return radix_sort(keyed, entries);
  std::ranges::sort(keyed, {}, [](const Entry& entry) { return std::pair(entry.key, entry.place); });
  std::ranges::copy(keyed, entries.begin());
}

// Rows that share one key are sorted again in a cube of their own, so a stray particle far away does no harm.
void ParticleTree::add_node(RowRange rows, std::span<const Vec3> positions, Team& team) {
  const auto index = static_cast<std::int32_t>(nodes_.size());
  nodes_.push_back({.rows = rows});
  const Entry &first = entries_[rows.begin], &last = entries_[rows.end - 1];
  std::int32_t split = (rows.end - 1) / rows_per_tile * rows_per_tile;
  if (rows.end - rows.begin > max_leaf_rows) {
    if (first.key == last.key) sort(rows, positions, team);
    const std::uint32_t bit = std::bit_floor(first.key ^ last.key);
    const auto is_low = [&](const Entry& entry) { return (entry.key & bit) == 0; };
    split = bit == 0 ? (rows.begin + rows.end) / 2
                     : static_cast<std::int32_t>(std::partition_point(&first, &last, is_low) - entries_.data());
  }
  if (split > rows.begin) {
    add_node({rows.begin, split}, positions, team);
    add_node({split, rows.end}, positions, team);
  } else {
    if (split == rows.begin) first_leaves_.push_back(static_cast<std::int32_t>(leaves_.size()));
    leaves_.push_back(index);
  }
  nodes_[index].next = static_cast<std::int32_t>(nodes_.size());
}

void ParticleTree::fill_grains(const ParticleStore& store, Team& team) {
  const ParticleStore::Columns& columns = store.columns();
  const auto fill = [&](std::int32_t place, std::int32_t row) {
    const ParticleTraits& traits = columns.traits[place];
    grains_[row] = {.sphere = to_vec4(columns.positions[place], traits.radius),
                    .motion = to_vec4(columns.velocities[place], traits.inverse_mass),
                    .layers = traits.layers,
                    .mask = traits.mask,
                    .group = traits.group,
                    .friction = traits.friction,
                    .restitution = traits.restitution,
                    .particle = static_cast<std::int32_t>(columns.ids[place].index)};
    rows_of_particles_[columns.ids[place].index] = row;
  };
  for_each_place(team, fill, [&](std::int32_t place, std::int32_t row) {
    prefetch(columns.traits[place]);
    prefetch(grains_[row]);
  });
}

void ParticleTree::bound_tile(int tile, float dt) {
  const RowRange rows = rows_of_tile(tile);
  LayerBits layers = 0, masks = 0;
  for (std::int32_t row = rows.begin; row < rows.end; ++row) {
    prefetch(grains_[std::min(row + 16, rows.end - 1)]);
    const Grain& grain = grains_[row];
    layers |= grain.layers;
    masks |= grain.mask;
    const Vec3 half_path = grain.velocity() * (dt / 2), center = grain.position() + half_path;
    for (int axis = 0; axis < 3; ++axis) balls_[axis][row] = center[axis];
    balls_[3][row] = grain.radius() * (1 + particle_margin) + min(length(half_path), grain.radius() * max_growth);
  }
  std::atomic_ref(layers_).fetch_or(layers, std::memory_order_relaxed);
  std::atomic_ref(masks_).fetch_or(masks, std::memory_order_relaxed);

  for (const std::int32_t leaf : leaves_of(tile)) {
    Node& node = nodes_[leaf];
    Aabb bounds = bounds_of_ball(node.rows.begin);
    for (std::int32_t row = node.rows.begin + 1; row < node.rows.end; ++row)
      bounds = merge(bounds, bounds_of_ball(row));
    node.bounds = bounds;
  }
}

}  // namespace sinew
