#include "spatial/grid.hpp"

namespace sinew {
namespace {

/// More than the relative error of any key. Cells are chosen in double precision and with this much to spare, and
/// key_of() then decides.
constexpr double slack = 0x1p-20;

struct Interval {
  double low = 0;
  double high = 0;
};

using Region = std::array<Interval, 3>;

/// Both ends are included.
struct CellRange {
  std::array<std::int32_t, 3> first{0, 0, 0};
  std::array<std::int32_t, 3> last{-1, -1, -1};
};

double wide(float value) { return static_cast<double>(value); }
double magnitude(double value) { return value < 0 ? -value : value; }

double cell_count(const CellRange& range) {
  double count = 1;
  for (int axis = 0; axis < 3; ++axis) count *= static_cast<double>(range.last[axis]) - range.first[axis] + 1;
  return count;
}

bool contains(const CellRange& range, const std::array<std::int32_t, 3>& at) {
  for (int axis = 0; axis < 3; ++axis) {
    if (at[axis] < range.first[axis] || at[axis] > range.last[axis]) return false;
  }
  return true;
}

}  // namespace

/// One search. Wherever it would look into more cells than a level has items, it reads the level's list instead.
template <class ExactProbe>
class GridSearch {
 public:
  GridSearch(const Grid& grid, const ExactProbe& probe, float limit, ProbeVisitor visit)
      : grid_(grid), probe_(probe), limit_(limit), visit_(visit) {}

  /// Coarse levels come first, since large items are the likeliest to cut a search short.
  float run(int finest_level) {
    for (level_ = grid_.grid_count_; level_ >= finest_level && limit_ >= 0; --level_) {
      if (level().count > 0) level_ == grid_.grid_count_ ? read_list({}) : read_grid(probe_);
    }
    return limit_;
  }

 private:
  const Grid::Level& level() const { return grid_.levels_[level_]; }

  void test(std::uint32_t item) {
    if (const float key = key_of(probe_, grid_.items_[item].bounds); key <= limit_)
      limit_ = min(visit_(item, key), limit_);
  }

  void read_list(const CellRange& done) {
    for (std::uint32_t item = level().first_item; item != no_index && limit_ >= 0; item = grid_.members_.next(item)) {
      if (!contains(done, grid_.items_[item].cell.at)) test(item);
    }
  }

  void read_cells(const CellRange& range, const CellRange& done) {
    Grid::Cell cell{{}, level_};
    auto& [x, y, z] = cell.at;
    for (z = range.first[2]; z <= range.last[2] && limit_ >= 0; ++z) {
      for (y = range.first[1]; y <= range.last[1]; ++y) {
        for (x = range.first[0]; x <= range.last[0]; ++x) {
          if (contains(done, cell.at)) continue;
          for (std::uint32_t item = grid_.buckets_[grid_.bucket_of(cell)]; item != no_index;
               item = grid_.items_.next(item)) {
            if (grid_.items_[item].cell == cell) test(item);
          }
        }
      }
    }
  }

  /// The cells whose items may meet `region`.
  CellRange cells_for(const Region& region) const {
    CellRange range;
    for (int axis = 0; axis < 3; ++axis) {
      const double low = region[axis].low - wide(level().reach[axis]) * (1 + slack);
      const double high = region[axis].high;
      const Interval used{wide(level().corners.lower[axis]), wide(level().corners.upper[axis])};
      if (low > used.high || high < used.low) return {};
      range.first[axis] = Grid::whole_cells((low > used.low ? low : used.low) * level().cells_per_metre);
      range.last[axis] = Grid::whole_cells((high < used.high ? high : used.high) * level().cells_per_metre);
    }
    return range;
  }

  void read_grid(const FrustumProbe& /*probe*/) { read_list({}); }

  void read_grid(const BoxProbe& probe) {
    Region region;
    for (int axis = 0; axis < 3; ++axis) region[axis] = {wide(probe.box.lower[axis]), wide(probe.box.upper[axis])};
    const CellRange range = cells_for(region);
    cell_count(range) > level().count ? read_list({}) : read_cells(range, {});
  }

  /// In ever larger cubes about the point, until one holds the limit.
  void read_grid(const PointProbe& probe) {
    CellRange done;
    for (double radius = 0.5 / level().cells_per_metre; limit_ >= 0; radius *= 2) {
      const double needed = wide(sqrt(limit_)) * (1 + slack) + 1e-18;  // The square of less may be rounded to zero.
      const double used = radius < needed ? radius : needed;
      Region region;
      for (int axis = 0; axis < 3; ++axis)
        region[axis] = {wide(probe.point[axis]) - used, wide(probe.point[axis]) + used};
      const CellRange range = cells_for(region);
      if (cell_count(range) > level().count) return read_list(done);
      if (cell_count(range) > cell_count(done)) read_cells(range, done);
      if (radius >= needed) return;
      done = range;
    }
  }

  /// One slice of cells at a time, along the axis on which the ray goes furthest.
  void read_grid(const RayProbe& probe) {
    const Vec3 slowness = abs(probe.inverse);
    const int axis = slowness.x == min_component(slowness) ? 0 : slowness.y == min_component(slowness) ? 1 : 2;
    const CellRange whole = cells_for(swept(probe, {0, wide(limit_)}));
    const std::int64_t slices = std::int64_t{whole.last[axis]} - whole.first[axis] + 1;
    if (slices <= 0) return;
    if (static_cast<double>(slices) * slice_size(probe, axis, whole) > level().count) return read_list({});

    for (std::int64_t step = 0; step < slices; ++step) {
      const auto slice =
          static_cast<std::int32_t>(probe.inverse[axis] > 0 ? whole.first[axis] + step : whole.last[axis] - step);
      const Interval fractions = fractions_in_slice(probe, axis, slice);
      if (limit_ < 0 || fractions.low > wide(limit_)) return;
      CellRange range = cells_for(swept(probe, fractions));
      range.first[axis] = range.last[axis] = slice;
      read_cells(range, {});
    }
  }

  /// About how many cells the probe meets in each slice across `axis`.
  double slice_size(const RayProbe& probe, int axis, const CellRange& whole) const {
    const Vec3 width = abs(probe.front - probe.back) + level().reach;
    double size = 1;
    for (const int other : {(axis + 1) % 3, (axis + 2) % 3}) {
      const double cells = wide(width[other] + width[axis]) * level().cells_per_metre + 2;
      const double all = static_cast<double>(whole.last[other]) - whole.first[other] + 1;
      size *= cells < all ? cells : all;
    }
    return size;
  }

  /// When the probe can be in touch with the items of a slice.
  Interval fractions_in_slice(const RayProbe& probe, int axis, std::int32_t slice) const {
    const double cell = 1 / level().cells_per_metre;
    const double low = (slice - slack) * cell;
    const double high = (slice + 1 + slack) * cell + wide(level().reach[axis]) * (1 + slack);
    const double inverse = wide(probe.inverse[axis]);
    const double entry = ((inverse > 0 ? low : high) - wide(probe.front[axis])) * inverse * (1 - slack);
    const double exit = ((inverse > 0 ? high : low) - wide(probe.back[axis])) * inverse * (1 + slack);
    return {entry > 0 ? entry : 0, exit < 1 ? exit : 1};
  }

  /// What the probe covers between two fractions.
  static Region swept(const RayProbe& probe, Interval fractions) {
    Region region;
    for (int axis = 0; axis < 3; ++axis) {
      const double along = 1 / wide(probe.inverse[axis]);
      const double spare = magnitude(along) * slack;
      const double start = wide(probe.back[axis]) + along * fractions.low;
      const double end = wide(probe.front[axis]) + along * fractions.high;
      region[axis] = start < end ? Interval{start - spare, end + spare} : Interval{end - spare, start + spare};
    }
    return region;
  }

  const Grid& grid_;
  const ExactProbe& probe_;
  float limit_;
  ProbeVisitor visit_;
  int level_ = 0;
};

float Grid::search(const Probe& probe, float limit, ProbeVisitor visit) const {
  return std::visit([&](const auto& exact) { return GridSearch(*this, exact, limit, visit).run(0); }, probe);
}

// Each item searches its own level and the coarser ones.
void Grid::find_pairs(ItemPairVisitor visit) const {
  for (const std::uint32_t first : buckets_) {
    for (std::uint32_t item = first; item != no_index; item = items_.next(item)) {
      const int level = items_[item].cell.level;
      const auto report = [&](std::uint32_t other, float /*key*/) {
        if (other > item || items_[other].cell.level > level) visit(item, other);
        return 0.0F;
      };
      const BoxProbe probe{items_[item].bounds};
      GridSearch(*this, probe, 0, report).run(level);
    }
  }
}

}  // namespace sinew
