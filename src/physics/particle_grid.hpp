#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/team.hpp"
#include "physics/particle_store.hpp"

namespace sinew {

/// What finding contacts needs to know about a particle.
struct Grain {
  Vec3 position;
  float radius = 0;
  Vec3 velocity;
  float friction = 0;
  LayerBits layers = 0;
  LayerBits mask = 0;
  std::uint32_t group = 0;
  float restitution = 0;
  std::int32_t particle = 0;
  bool is_kinematic = false;
  ContactRun last_contacts;
};

/// `other` is a Grain or a Collider.
template <class Other>
bool filters_allow(const Grain& grain, const Other& other) {
  return (grain.group == 0 || grain.group != other.group) && (grain.layers & other.mask) != 0 &&
         (other.layers & grain.mask) != 0;
}

/// Two particles get a contact if they come within this share of their radii of touching.
inline constexpr float particle_margin = 0.1F;

/// Sorts the particles into rows, afresh in each step, so that neighbours are found and solved in a few straight runs
/// through memory. That is why no SpatialIndex is used: they keep their items where they are.
///
/// A particle is a ball around its path through the step. Balls within a factor of two in size share a level, whose
/// cells are as wide as its largest ball. Cells are hashed linearly, so that a neighbouring cell is always the same
/// number of buckets away, and three cells along x are one run (after Teschner et al., "Optimized Spatial Hashing for
/// Collision Detection of Deformable Objects", 2003).
class ParticleGrid {
 public:
  explicit ParticleGrid(Allocator* allocator);

  void sort(const ParticleStore& store, float dt, Team& team);

  std::span<const Grain> grains() const { return grains_; }
  std::int32_t row_of(std::int32_t place) const { return rows_[place]; }
  std::int32_t place_of(std::int32_t row) const { return places_[row]; }

  /// Visits rows whose balls overlap that of `row`. Over all rows, that gives each such pair once.
  template <class Visit>
  void for_each_neighbor(std::int32_t row, const Visit& visit) const;

 private:
  /// Radii of balls lie between 2^-10 and 2^12 m.
  static constexpr int level_count = 22;
  /// Balls are tested this many at a time, so there are as many spare ones at the end.
  static constexpr int scan_width = 4;

  struct Level {
    int size = 0;
    float largest = 0;
    float inverse_cell = 0;
    std::uint32_t first_bucket = 0;
    std::uint32_t bucket_mask = 0;
    std::uint32_t y_stride = 0;
    std::uint32_t z_stride = 0;

    /// Not yet masked, and counted from `first_bucket`.
    std::uint32_t bucket_of(Vec3 point) const;
  };

  static int level_of(float radius);
  void measure_levels(const ParticleStore& store, float dt);
  std::uint32_t lay_out_levels();
  void assign_rows(std::uint32_t bucket_count, Team& team);

  std::array<Level, level_count> levels_;
  std::uint32_t used_levels_ = 0;  ///< A bit for each.
  int gridded_count_ = 0;          ///< The rows after these collide with no other particle.

  std::pmr::vector<std::int32_t> starts_;  ///< The first row of each bucket.
  std::pmr::vector<Vec4> unsorted_balls_;  ///< By place. The radius is zero if it is in no level.
  std::pmr::vector<std::int32_t> rows_;
  std::pmr::vector<std::int32_t> places_;
  std::pmr::vector<Vec4> balls_;
  std::pmr::vector<Grain> grains_;
};

inline int ParticleGrid::level_of(float radius) {
  return static_cast<int>(std::bit_cast<std::uint32_t>(radius) >> 23) - 127 + 10;
}

inline std::uint32_t ParticleGrid::Level::bucket_of(Vec3 point) const {
  const auto cell = [&](float coordinate) {
    const float scaled = coordinate * inverse_cell;
    const auto whole = static_cast<std::int64_t>(scaled);
    return static_cast<std::uint32_t>(whole - (scaled < static_cast<float>(whole) ? 1 : 0));
  };
  return cell(point.x) + cell(point.y) * y_stride + cell(point.z) * z_stride;
}

template <class Visit>
void ParticleGrid::for_each_neighbor(std::int32_t row, const Visit& visit) const {
  if (row >= gridded_count_) return;
  const Vec4 ball = balls_[row];
  // Runs are short and few of their balls overlap, so a branch on each would mostly be mispredicted.
  std::array<std::int32_t, 16 * scan_width> found;
  std::size_t found_count = 0;
  const auto visit_found = [&] {
    for (const std::int32_t other : std::span(found).first(found_count)) visit(other);
    found_count = 0;
  };
  const auto scan = [&](std::int32_t begin, std::int32_t end) {
    do {
      if (found_count + scan_width > found.size()) visit_found();
      for (int i = 0; i < scan_width; ++i, ++begin) {
        const Vec4& other = balls_[begin];
        const bool is_near = length_squared(xyz(other) - xyz(ball)) < square(other.w + ball.w);
        found[found_count] = begin;
        found_count += static_cast<std::size_t>(is_near) & static_cast<std::size_t>(begin < end);
      }
    } while (begin < end);
  };
  const auto scan_buckets = [&](const Level& level, std::uint32_t first, std::uint32_t count) {
    const std::int32_t* starts = &starts_[level.first_bucket];
    const std::uint32_t begin = first & level.bucket_mask, end = begin + count, size = level.bucket_mask + 1;
    scan(starts[begin], starts[end < size ? end : size]);
    if (end > size) scan(starts[0], starts[end - size]);
  };

  // In its own level it looks at half of the cells around it, and those in the other half look at it.
  const int own = level_of(ball.w);
  const Level& level = levels_[own];
  const std::uint32_t home = level.bucket_of(xyz(ball)), y = level.y_stride, z = level.z_stride;
  scan(row + 1, starts_[level.first_bucket + (home & level.bucket_mask) + 1]);
  scan_buckets(level, home + 1, 1);
  for (const std::uint32_t step : {y, z - y, z, z + y}) scan_buckets(level, home + step - 1, 3);

  for (std::uint32_t coarser = used_levels_ >> own >> 1; coarser != 0; coarser &= coarser - 1) {
    const Level& above = levels_[own + 1 + std::countr_zero(coarser)];
    const std::uint32_t corner = above.bucket_of(xyz(ball)) - 1 - above.y_stride - above.z_stride;
    for (std::uint32_t run = 0; run < 9; ++run) {
      scan_buckets(above, corner + run % 3 * above.y_stride + run / 3 * above.z_stride, 3);
    }
  }
  visit_found();
}

}  // namespace sinew
