#pragma once

#include <array>
#include <cstdint>
#include <variant>
#include <vector>

#include "spatial/index.hpp"
#include "spatial/item_lists.hpp"

namespace sinew {

/// Endless grids of cubic cells in one hash table: one grid for the hashed kind, and a series of ever coarser ones for
/// the hierarchical kind (Ericson, "Real-time collision detection", 2005, chapter 7).
///
/// An item is in one cell only, that of its lower corner, so a search meets it once and looks back as far as the
/// largest item reaches. Items too large or too far off for any grid are in a last level with no cells, which is always
/// read whole.
class Grid final : public Index {
 public:
  /// `def.allocator` must not be null.
  explicit Grid(const SpatialIndexDef& def);

  void insert(const IndexEntry& entry) override;
  void move(std::span<const IndexEntry> entries) override;
  void remove(std::uint32_t item) override;
  void rebuild() override;

  Aabb bounds(std::uint32_t item) const override { return items_[item].bounds; }
  float search(const Probe& probe, float limit, ProbeVisitor visit) const override;
  void find_pairs(ItemPairVisitor visit) const override;

 private:
  template <class ExactProbe>
  friend class GridSearch;

  static constexpr int max_grids = 12;

  struct Cell {
    std::array<std::int32_t, 3> at{};
    int level = 0;

    friend bool operator==(const Cell&, const Cell&) = default;
  };

  struct Item {
    Aabb bounds;
    Cell cell;
  };

  struct Level {
    double cells_per_metre = 0;
    Aabb corners = no_bounds;  ///< Holds every item's lower corner.
    Vec3 reach;                ///< No item is larger.
    std::uint32_t first_item = no_index;
    std::uint32_t count = 0;
  };

  /// Rounds down. `cells` must fit.
  static std::int32_t whole_cells(double cells) {
    const auto whole = static_cast<std::int32_t>(cells);
    return whole - (whole > cells ? 1 : 0);
  }

  /// Cells side by side along X get buckets side by side.
  std::size_t bucket_of(const Cell& cell) const {
    const auto wide = [](std::int32_t value) { return static_cast<std::uint64_t>(value); };
    const std::uint64_t row = wide(cell.at[1]) * 0x9E3779B97F4A7C15 + wide(cell.at[2]) * 0xC2B2AE3D27D4EB4F +
                              wide(cell.level) * 0x165667B19E3779F9;
    return ((row >> 36) + wide(cell.at[0])) & (buckets_.size() - 1);
  }

  Cell cell_of(const Aabb& box) const;
  void link(const IndexEntry& entry, const Cell& cell);
  void unlink(std::uint32_t item);
  void widen_level(int level, const Aabb& box);
  void rebuild_if_worn();
  float fitting_cell_size();

  float chosen_cell_size_;
  int grid_count_;  ///< Also the number of the level with no cells.
  std::array<Level, max_grids + 1> levels_;
  std::pmr::vector<std::uint32_t> buckets_;  ///< The first item of each. A power of two.
  ItemLists<Item> items_;                    ///< Listed by bucket.
  ItemLists<std::monostate> members_;        ///< Listed by level.
  std::size_t wear_ = 0;                     ///< Counts edits, and is allowed as many as `endurance_`.
  std::size_t endurance_ = 0;
  std::size_t size_ = 0;
  std::pmr::vector<IndexEntry> entries_;  ///< Room for rebuilding.
  std::pmr::vector<float> samples_;       ///< Likewise.
};

}  // namespace sinew
