#include "physics/particle_grid.hpp"

#include <algorithm>
#include <numeric>

namespace sinew {
namespace {

constexpr int particles_per_piece = 2048;

/// A ball grows by at most this many radii to cover a path. The cost of a dense stream goes with the cube of it.
constexpr float max_growth = 2;

/// Multiples of these are spread evenly around the table, however the particles lie: they are the reciprocals of the
/// plastic number and of its square. From this size up, no two of the 27 cells around a point share a bucket.
constexpr double y_share = 0.7548776662466927;
constexpr double z_share = 0.5698402909980532;
constexpr int min_buckets = 256;

}  // namespace

ParticleGrid::ParticleGrid(Allocator* allocator)
    : starts_(allocator),
      unsorted_balls_(allocator),
      rows_(allocator),
      places_(allocator),
      balls_(allocator),
      grains_(allocator) {}

void ParticleGrid::sort(const ParticleStore& store, float dt, Team& team) {
  measure_levels(store, dt);
  assign_rows(lay_out_levels(), team);

  const ParticleStore::Columns& columns = store.columns();
  balls_.resize(store.size() + scan_width);
  grains_.resize(store.size());
  team.parallel_for(store.size(), particles_per_piece, [&](int begin, int end, int) {
    for (int row = begin; row < end; ++row) {
      const std::int32_t place = places_[row];
      const ParticleTraits& traits = columns.traits[place];
      balls_[row] = unsorted_balls_[place];
      grains_[row] = {.position = columns.positions[place],
                      .radius = traits.radius,
                      .velocity = columns.velocities[place],
                      .friction = traits.friction,
                      .layers = traits.layers,
                      .mask = traits.mask,
                      .group = traits.group,
                      .restitution = traits.restitution,
                      .particle = static_cast<std::int32_t>(columns.ids[place].index),
                      .is_kinematic = traits.inverse_mass == 0,
                      .last_contacts = columns.contacts[place]};
    }
  });
}

void ParticleGrid::measure_levels(const ParticleStore& store, float dt) {
  const ParticleStore::Columns& columns = store.columns();
  LayerBits layers = 0, masks = 0;
  for (const ParticleTraits& traits : columns.traits) {
    layers |= traits.layers;
    masks |= traits.mask;
  }

  levels_ = {};
  unsorted_balls_.assign(store.size(), {});
  for (int place = 0; place < store.size(); ++place) {
    const ParticleTraits& traits = columns.traits[place];
    if ((traits.mask & layers) == 0 || (traits.layers & masks) == 0) continue;
    const Vec3 half_path = columns.velocities[place] * (dt / 2);
    const float radius = traits.radius * (1 + particle_margin) + min(length(half_path), traits.radius * max_growth);
    unsorted_balls_[place] = to_vec4(columns.positions[place] + half_path, radius);
    Level& level = levels_[level_of(radius)];
    ++level.size;
    level.largest = max(level.largest, radius);
  }
}

/// Returns the number of buckets.
std::uint32_t ParticleGrid::lay_out_levels() {
  std::uint32_t bucket_count = 0;
  used_levels_ = 0;
  gridded_count_ = 0;
  for (int index = 0; index < level_count; ++index) {
    Level& level = levels_[index];
    if (level.size == 0) continue;
    const std::uint32_t size = std::bit_ceil(static_cast<std::uint32_t>(std::max(2 * level.size, min_buckets)));
    level.inverse_cell = 0.5F / level.largest;
    level.first_bucket = bucket_count;
    level.bucket_mask = size - 1;
    level.y_stride = static_cast<std::uint32_t>(size * y_share);
    level.z_stride = static_cast<std::uint32_t>(size * z_share);
    bucket_count += size;
    used_levels_ |= 1U << index;
    gridded_count_ += level.size;
  }
  return bucket_count;
}

// A counting sort. One more bucket, at the end, takes the particles that are in no level.
void ParticleGrid::assign_rows(std::uint32_t bucket_count, Team& team) {
  const int count = static_cast<int>(unsorted_balls_.size());
  rows_.resize(count);
  places_.resize(count);
  team.parallel_for(count, particles_per_piece, [&](int begin, int end, int) {
    for (int place = begin; place < end; ++place) {
      const Vec4 ball = unsorted_balls_[place];
      std::uint32_t bucket = bucket_count;
      if (ball.w > 0) {
        const Level& level = levels_[level_of(ball.w)];
        bucket = level.first_bucket + (level.bucket_of(xyz(ball)) & level.bucket_mask);
      }
      rows_[place] = static_cast<std::int32_t>(bucket);
    }
  });

  starts_.reserve(4 * unsorted_balls_.capacity() + std::size_t{level_count} * min_buckets + 1);  // However they move.
  starts_.assign(bucket_count + 1, 0);
  for (const std::int32_t bucket : rows_) ++starts_[bucket];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (int place = count - 1; place >= 0; --place) {
    rows_[place] = --starts_[rows_[place]];
    places_[rows_[place]] = place;
  }
}

}  // namespace sinew
