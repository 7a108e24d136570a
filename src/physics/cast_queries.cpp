// Rays and moving shapes against a world.
#include <algorithm>
#include <array>
#include <utility>

#include "collision/query_checks.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "core/prefetch.hpp"
#include "physics/ray_buckets.hpp"
#include "physics/shape_search.hpp"

namespace sinew {
namespace {

constexpr int min_rays_per_piece = 64;
constexpr int pieces_per_thread = 4;
/// Fewer rays than this have too few neighbours to be worth sorting.
constexpr std::size_t min_sorted_rays = 512;
constexpr std::size_t max_batch = 1 << 30;

struct RayCaster {
  const Ray& ray;

  RayProbe probe() const { return RayProbe(ray); }
  std::optional<CastHit> cast(const PlacedShape& target, float limit) const { return cast_ray_at(target, ray, limit); }
};

struct ShapeCaster {
  PlacedShape moving;
  Vec3 displacement;

  RayProbe probe() const {
    const Aabb box = bounds_of(moving.shape, moving.pose);
    return RayProbe({center_of(box), displacement}, half_extents_of(box));
  }
  std::optional<CastHit> cast(const PlacedShape& target, float limit) const {
    return cast_shape_at(target, moving, displacement, limit);
  }
};

bool comes_before(const CastHit& a, std::uint32_t a_index, const CastHit& b, std::uint32_t b_index) {
  if (a.fraction != b.fraction) return a.fraction < b.fraction;
  return a.depth != b.depth ? a.depth > b.depth : a_index < b_index;
}

template <class Caster>
std::optional<QueryHit> find_closest(const Simulation& simulation, const Caster& caster, const QueryFilter& filter) {
  CastHit best{.fraction = 1};
  std::int32_t owner = none;
  search_shapes(simulation, caster.probe(), best.fraction, filter, [&](std::int32_t index, const PlacedShape& target) {
    const std::optional<CastHit> hit = caster.cast(target, best.fraction);
    if (!hit || (owner != none && !comes_before(*hit, index, best, owner))) return;
    best = *hit;
    owner = index;
  });
  if (owner == none) return {};
  return QueryHit{ref_of(simulation.bodies(), owner), best};
}

template <class Caster>
void find_all(const Simulation& simulation, const Caster& caster, const QueryFilter& filter,
              std::vector<QueryHit>& hits) {
  hits.clear();
  search_shapes(simulation, caster.probe(), 1, filter, [&](std::int32_t index, const PlacedShape& target) {
    if (const auto hit = caster.cast(target, 1)) hits.push_back({ref_of(simulation.bodies(), index), *hit});
  });
  std::sort(hits.begin(), hits.end(),
            [](const QueryHit& a, const QueryHit& b) { return comes_before(a, a.shape.index, b, b.shape.index); });
}

/// Goes bucket by bucket. Until its turn comes, a ray's hit holds the index of the next ray in its bucket, so a batch
/// of any size needs no memory.
void cast_batch(const Simulation& simulation, std::span<const Ray> rays, std::span<std::optional<QueryHit>> hits,
                const QueryFilter& filter) {
  const auto cast = [&](std::size_t i) { hits[i] = find_closest(simulation, RayCaster{rays[i]}, filter); };
  if (rays.size() < min_sorted_rays) {
    for (std::size_t i = 0; i < rays.size(); ++i) cast(i);
    return;
  }
  const RayBuckets buckets(rays);
  const auto end = static_cast<std::uint32_t>(rays.size());
  std::array<std::uint32_t, RayBuckets::count> firsts;
  firsts.fill(end);
  for (std::uint32_t i = end; i-- > 0;)
    hits[i].emplace().triangle = std::exchange(firsts[buckets.bucket_of(rays[i])], i);
  for (std::uint32_t next : firsts) {
    while (next != end) {
      const std::uint32_t i = std::exchange(next, hits[next].value_or(QueryHit{}).triangle);
      if (next != end) {
        prefetch(rays[next].origin);
        prefetch(rays[next].displacement.z);
        prefetch(hits[next]);
      }
      cast(i);
    }
  }
}

Result<void> check_batch(std::span<const Ray> rays, std::size_t hit_count) {
  if (rays.size() != hit_count) {
    return make_error(ErrorCode::invalid_argument, "there are ", rays.size(), " rays, but room for ", hit_count,
                      " hits");
  }
  if (rays.size() > max_batch) {
    return make_error(ErrorCode::limit_exceeded, "there are ", rays.size(), " rays, but the limit is ", max_batch);
  }
  for (std::size_t i = 0; i < rays.size(); ++i) {
    if (!is_in_query_range(rays[i])) return with_context(concatenate("ray ", i), check_ray(rays[i]).error());
  }
  return {};
}

}  // namespace

Result<std::optional<QueryHit>> WorldQueries::cast_ray(const Ray& ray, const QueryFilter& filter) const {
  const StandardFloatMode mode;
  SINEW_TRY(check_ray(ray));
  return find_closest(*simulation_, RayCaster{ray}, filter);
}

Result<bool> WorldQueries::cast_ray_any(const Ray& ray, const QueryFilter& filter) const {
  const StandardFloatMode mode;
  SINEW_TRY(check_ray(ray));
  float limit = 1;
  search_shapes(*simulation_, RayProbe(ray), limit, filter, [&](std::int32_t /*index*/, const PlacedShape& target) {
    if (cast_ray_at(target, ray, 1)) limit = stop_search;
  });
  return limit == stop_search;
}

Result<void> WorldQueries::cast_ray_all(const Ray& ray, std::vector<QueryHit>& hits, const QueryFilter& filter) const {
  const StandardFloatMode mode;
  SINEW_TRY(check_ray(ray));
  find_all(*simulation_, RayCaster{ray}, filter, hits);
  return {};
}

Result<void> WorldQueries::cast_rays(std::span<const Ray> rays, std::span<std::optional<QueryHit>> hits,
                                     const QueryFilter& filter) const {
  const StandardFloatMode mode;
  SINEW_TRY(check_batch(rays, hits.size()));
  JobSystem* jobs = simulation_->def().jobs;
  const auto count = static_cast<int>(rays.size());
  const int threads = Team::size_on(jobs);
  const int grain = std::max(threads == 1 ? count : count / (pieces_per_thread * threads), min_rays_per_piece);
  parallel_for(jobs, count, grain, [&](int begin, int end, int) {
    cast_batch(*simulation_, rays.subspan(begin, end - begin), hits.subspan(begin, end - begin), filter);
  });
  return {};
}

Result<std::optional<QueryHit>> WorldQueries::cast_shape(const ShapeCast& cast, const QueryFilter& filter) const {
  const StandardFloatMode mode;
  SINEW_ASSIGN(const PlacedShape moving, checked_start(cast));
  return find_closest(*simulation_, ShapeCaster{moving, cast.displacement}, filter);
}

Result<void> WorldQueries::cast_shape_all(const ShapeCast& cast, std::vector<QueryHit>& hits,
                                          const QueryFilter& filter) const {
  const StandardFloatMode mode;
  SINEW_ASSIGN(const PlacedShape moving, checked_start(cast));
  find_all(*simulation_, ShapeCaster{moving, cast.displacement}, filter, hits);
  return {};
}

}  // namespace sinew
