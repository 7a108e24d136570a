// Gilbert, Johnson and Keerthi, "A fast procedure for computing the distance between complex objects in
// three-dimensional space", 1988.
#include "collision/gjk.hpp"

namespace sinew {
namespace {

/// Only curved cores come near this. Each step about halves the error of their normal.
constexpr int max_steps = 64;

/// Shares of the smaller shape's size: a gain that is not worth another step, and a distance that has no direction.
constexpr double min_gain_share = 2e-8;
constexpr double min_distance_share = 1e-8;

}  // namespace

CoreRelation run_gjk(const ConvexPair& pair, float max_distance, Vec3& guess, Simplex& simplex) {
  const auto size = static_cast<double>(smaller_size(pair));
  const auto too_far = static_cast<double>(max_distance + pair.a.radius + pair.b.radius);
  PreciseVec3 normal =
      to_precise(normalize(guess == Vec3{} || !is_finite(guess) ? between_middles(pair) : guess, y_axis));
  double distance = 0;
  for (int step = 0; step < max_steps; ++step) {
    guess = rounded(normal);
    const DifferencePoint nearest = farthest_difference(pair, -normal);
    const double gap = dot(nearest.point, normal);
    if (gap > too_far) return CoreRelation::far;
    if (step > 0 && distance - gap <= min_gain_share * size) break;

    Simplex grown = simplex;
    grown.corners[grown.count++] = nearest;
    reduce(grown);
    const double new_distance = length(grown.closest);
    if (step > 0 && new_distance >= distance) break;
    simplex = grown;
    distance = new_distance;
    if (distance <= min_distance_share * size) return CoreRelation::overlapping;
    normal = simplex.closest * (1 / distance);
  }
  return distance > too_far ? CoreRelation::far : CoreRelation::apart;
}

std::optional<Separation> find_separation(const ConvexPair& pair, float max_distance, Vec3& guess) {
  Simplex simplex{};
  const CoreRelation relation = run_gjk(pair, max_distance, guess, simplex);
  if (relation == CoreRelation::far) return std::nullopt;
  return relation == CoreRelation::apart ? separation_of(pair, simplex) : run_epa(pair, simplex);
}

std::optional<Separation> find_separation(const Convex& a, const Convex& b, const RigidTransform& b_in_a,
                                          float max_distance) {
  Vec3 guess;
  return find_separation(pair_of(a, b, b_in_a), max_distance, guess);
}

bool overlap(const Convex& a, const Convex& b, const RigidTransform& b_in_a) {
  Vec3 guess;
  Simplex simplex{};
  const ConvexPair pair = pair_of(a, b, b_in_a);
  return run_gjk(pair, static_cast<float>(min_distance_share) * smaller_size(pair), guess, simplex) !=
         CoreRelation::far;
}

}  // namespace sinew
