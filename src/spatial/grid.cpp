#include "spatial/grid.hpp"

#include <bit>

namespace sinew {
namespace {

/// Each grid's cells are this many times as wide as the last one's.
constexpr double level_ratio = 4;
/// The most cells that an item may span in the coarsest grid; in the others, one.
constexpr double max_span = 4;
constexpr double max_cell_coordinate = 0x1p30;
/// The hashed grid's cells fit all but this many items.
constexpr std::size_t max_outsized_count = 16;

/// An item that joins or leaves wears the grid as much as this many that change cell.
constexpr std::size_t edit_wear = 16;
constexpr std::size_t min_endurance = 8 * edit_wear;

}  // namespace

Grid::Grid(const SpatialIndexDef& def)
    : chosen_cell_size_(def.cell_size),
      grid_count_(def.kind == SpatialIndexKind::hierarchical_grid ? max_grids : 1),
      buckets_(def.allocator),
      items_(def.allocator),
      members_(def.allocator),
      entries_(def.allocator),
      samples_(def.allocator) {
  rebuild();
}

void Grid::insert(const IndexEntry& entry) {
  reserve_at_least(entries_, ++size_);
  reserve_at_least(samples_, size_);
  reserve_at_least(buckets_, std::bit_ceil(2 * size_));
  link(entry, cell_of(entry.bounds));
  wear_ += edit_wear;
  rebuild_if_worn();
}

void Grid::move(std::span<const IndexEntry> entries) {
  for (const IndexEntry& entry : entries) {
    const Cell cell = cell_of(entry.bounds);
    if (Item& item = items_[entry.item]; cell == item.cell) {
      item.bounds = entry.bounds;
      widen_level(cell.level, entry.bounds);
    } else {
      wear_ += cell.level == item.cell.level ? 1 : edit_wear;
      unlink(entry.item);
      link(entry, cell);
    }
  }
  rebuild_if_worn();
}

void Grid::remove(std::uint32_t item) {
  unlink(item);
  --size_;
  wear_ += edit_wear;
  rebuild_if_worn();
}

Grid::Cell Grid::cell_of(const Aabb& box) const {
  const auto size = static_cast<double>(max_component(size_of(box)));
  const auto furthest = static_cast<double>(max_component(abs(box.lower)));
  for (int level = 0; level < grid_count_; ++level) {
    const double scale = levels_[level].cells_per_metre;
    if (size * scale > (level == grid_count_ - 1 ? max_span : 1) || furthest * scale > max_cell_coordinate) continue;
    const auto along = [&](int axis) { return whole_cells(static_cast<double>(box.lower[axis]) * scale); };
    return {{along(0), along(1), along(2)}, level};
  }
  return {{}, grid_count_};
}

void Grid::link(const IndexEntry& entry, const Cell& cell) {
  items_.push(buckets_[bucket_of(cell)], entry.item, {entry.bounds, cell});
  members_.push(levels_[cell.level].first_item, entry.item, {});
  ++levels_[cell.level].count;
  widen_level(cell.level, entry.bounds);
}

void Grid::unlink(std::uint32_t item) {
  const Cell cell = items_[item].cell;
  items_.erase(buckets_[bucket_of(cell)], item);
  members_.erase(levels_[cell.level].first_item, item);
  --levels_[cell.level].count;
}

void Grid::widen_level(int level, const Aabb& box) {
  levels_[level].corners = merge(levels_[level].corners, {box.lower, box.lower});
  levels_[level].reach = max(levels_[level].reach, size_of(box));
}

void Grid::rebuild_if_worn() {
  if (wear_ > endurance_) rebuild();
}

void Grid::rebuild() {
  entries_.clear();
  for (const Level& level : levels_) {
    for (std::uint32_t item = level.first_item; item != no_index; item = members_.next(item))
      entries_.push_back({items_[item].bounds, item});
  }
  double scale = 1 / static_cast<double>(chosen_cell_size_ > 0 ? chosen_cell_size_ : fitting_cell_size());
  for (Level& level : levels_) {
    level = {scale};
    scale /= level_ratio;
  }
  buckets_.assign(std::bit_ceil(2 * size_), no_index);
  for (const IndexEntry& entry : entries_) link(entry, cell_of(entry.bounds));
  wear_ = 0;
  endurance_ = size_ * edit_wear + min_endurance;
}

/// Wide enough for the items, and no more cells than items. Both are judged by ranks, which outliers do not sway.
float Grid::fitting_cell_size() {
  if (size_ == 0) return 1;
  const auto ranked = [&](std::size_t rank, const auto& measure) {
    samples_.clear();
    for (const IndexEntry& entry : entries_) samples_.push_back(measure(entry.bounds));
    std::nth_element(samples_.data(), &samples_[rank], samples_.data() + size_);
    return samples_[rank];
  };
  Vec3 extent;
  for (int axis = 0; axis < 3; ++axis) {
    const auto place = [axis](const Aabb& box) { return box.lower[axis]; };
    extent[axis] = 2 * (ranked(size_ * 3 / 4, place) - ranked(size_ / 4, place));
  }
  const std::size_t outsized = grid_count_ == 1 ? std::min(size_ / 2, max_outsized_count) : size_ / 8;
  const float item_size = ranked(size_ - 1 - outsized, [](const Aabb& box) { return max_component(size_of(box)); });

  const auto cell_count = [&](float cell) {
    return max(extent.x / cell, 1) * max(extent.y / cell, 1) * max(extent.z / cell, 1);
  };
  float cell = max(item_size * 1.25F, min_shape_size);
  while (cell_count(cell) > static_cast<float>(size_)) cell *= 1.25F;
  return cell;
}

}  // namespace sinew
