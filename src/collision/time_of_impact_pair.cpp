// Conservative advancement (Mirtich, "Impulse-based dynamic simulation of rigid body systems", 1996), on the signed
// distance. The gap along any fixed direction bounds that from below and closes at a bounded rate, so GJK is needed
// only when the last direction has been used up, and a shape that slides along a face is done with in one look.
#include "collision/time_of_impact_pair.hpp"

#include <limits>

#include "collision/manifold_geometry.hpp"
#include "collision/seams.hpp"

namespace sinew {
namespace {

constexpr float exactly = std::numeric_limits<float>::infinity();

/// Turning alone never forces a search for an impact to take more steps than this. Otherwise a shape that spins beside
/// a surface would need ever more of them.
constexpr int max_turning_steps = 1024;
constexpr int max_search_steps = 2 * max_turning_steps;
constexpr int max_landing_steps = 64;

/// Of the depth that makes an impact: how near to a level counts as reaching it.
constexpr float arrival_share = 0.125F;

RigidTransform pose_at(const SweptConvex& piece, float fraction) { return piece.sweep.at(fraction) * piece.local; }

/// The most that turning moves the piece's surface along `direction` in a whole sweep.
float turning_along(const SweptConvex& piece, Vec3 direction) {
  const Vec3 turn = piece.sweep.turn;
  if (turn == Vec3{}) return 0;
  const float across = length(cross(turn, direction));
  float own = across;
  if (piece.convex.core == CoreKind::segment || piece.convex.core == CoreKind::cylinder) {
    // A wheel's spin about its axle moves no surface.
    own = min(own, length(cross(turn, rotate(piece.sweep.start.rotation * piece.local.rotation, y_axis))));
  }
  return across * length(piece.local.position) + own * piece.reach;
}

}  // namespace

SweptPair::SweptPair(const SweptConvex& mover, float thickness, const SweptConvex& obstacle, Vec3 outwards)
    : mover_(mover), obstacle_(obstacle), outwards_(outwards), thickness_(thickness) {}

std::optional<Impact> SweptPair::find_impact() const {
  const float sinking = sinking_tolerances * seam_tolerance(thickness_);
  const Gap start = measure(0, outwards_, -arrival_share * sinking);

  // What passes through is at some time as deep as it is thick, so a shape that starts deep is allowed less.
  const float depth = max(-start.distance, 0);
  const float allowance = depth < thickness_ ? clamp((thickness_ - depth) / 2, sinking / 8, sinking) : sinking;
  const float tolerance = arrival_share * allowance;
  if (!advance(start, -depth - allowance, tolerance, 1.0F / max_turning_steps, max_search_steps)) return {};

  const Gap exact = measure(0, start.normal, exactly);
  const float level = exact.distance > 2 * tolerance ? 0 : min(exact.distance, 0) - allowance / 2;
  const std::optional<Gap> landing = advance(exact, level, tolerance, 0, max_landing_steps);
  if (!landing) return {};
  return impact_at(*landing);
}

bool SweptPair::overlap_on_the_way() const {
  const float tolerance = arrival_share * seam_tolerance(thickness_);
  return advance(measure(0, outwards_, 0), -tolerance, tolerance, 1.0F / max_turning_steps, max_search_steps)
      .has_value();
}

/// The gap is the true distance unless it is more than `enough`.
SweptPair::Gap SweptPair::measure(float fraction, Vec3 guess, float enough) const {
  const RigidTransform host = pose_at(obstacle_, fraction);
  const ConvexPair pair = pair_of(obstacle_.convex, mover_.convex, placement_in(host, pose_at(mover_, fraction)));
  Gap gap{fraction, gap_along(pair, guess), guess};
  if (gap.distance <= enough && !obstacle_.is_half_space) {
    const std::optional<Separation> apart = find_separation(pair, exactly, guess);
    if (apart && apart->distance > gap.distance) gap = {fraction, apart->distance, apart->normal};
  }
  gap.world_normal = rotate(host.rotation, gap.normal);
  return gap;
}

/// Goes on from `gap` until the distance is within `tolerance` of `level`, or the steps run out.
std::optional<SweptPair::Gap> SweptPair::advance(Gap gap, float level, float tolerance, float least_step,
                                                 int max_steps) const {
  const Vec3 approach = obstacle_.sweep.shift - mover_.sweep.shift;
  for (int count = 0; count < max_steps && gap.distance > level + tolerance; ++count) {
    const float room = gap.distance - level;
    const float closing = dot(approach, gap.world_normal);
    const float rate = closing + turning_along(mover_, gap.world_normal) + turning_along(obstacle_, gap.world_normal);
    if (rate * (1 - gap.fraction) <= room) return {};

    float step = max(room / rate, least_step);
    if (closing * step > room) step = room / closing;
    gap = measure(min(gap.fraction + step, 1), gap.normal, level + max(room / 4, 2 * tolerance));
  }
  return gap;
}

Impact SweptPair::impact_at(const Gap& gap) const {
  const RigidTransform host = pose_at(obstacle_, gap.fraction);
  const ConvexPair pair = pair_of(obstacle_.convex, mover_.convex, placement_in(host, pose_at(mover_, gap.fraction)));
  Vec3 guess = gap.normal;
  std::optional<Separation> apart = obstacle_.is_half_space ? std::nullopt : find_separation(pair, exactly, guess);
  if (!apart) {
    const Vec3 lowest = support_of_b(pair, -gap.normal) - gap.normal * mover_.convex.radius;
    apart = {gap.distance, gap.normal, lowest - gap.normal * gap.distance, lowest};
  }
  return {gap.fraction, rotate(host.rotation, apart->normal), transform_point(host, (apart->on_a + apart->on_b) / 2),
          -apart->distance};
}

}  // namespace sinew
