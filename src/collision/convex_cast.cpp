// Conservative advancement (Mirtich, "Impulse-based dynamic simulation of rigid body systems", 1996). With no turning,
// the distance is a convex function of the fraction, so each step is one of Newton's and never passes the first touch.
#include "collision/convex_pair.hpp"

namespace sinew {
namespace {

constexpr int max_advances = 48;

/// Shapes this many roundings apart are touching.
constexpr float touching_roundings = 8;
/// Motion that is within this angle of a surface slides along it.
constexpr float min_closing_sine = 1e-6F;

}  // namespace

std::optional<ConvexHit> cast_convex(const Convex& a, const Convex& b, const RigidTransform& b_in_a, Vec3 displacement,
                                     float max_fraction) {
  ConvexPair pair = pair_of(a, b, b_in_a);
  const float travel = length(displacement);
  Vec3 guess;
  float fraction = 0;
  for (int step = 0;; ++step) {
    const float touching = touching_roundings * rounding_of(pair);
    const std::optional<Separation> gap = find_separation(pair, (max_fraction - fraction) * travel + touching, guess);
    if (!gap) return std::nullopt;
    if (step == 0 && gap->distance < -touching) return ConvexHit{0, gap->on_a, gap->normal, -gap->distance};

    const float closing = -dot(displacement, gap->normal);
    if (gap->distance >= -touching && closing <= min_closing_sine * travel) return std::nullopt;
    if (gap->distance <= touching || step == max_advances) return ConvexHit{fraction, gap->on_a, gap->normal};

    // Stopping a little short keeps the cores apart, where GJK alone gives the normal.
    const float advance = (gap->distance - 0.5F * touching) / closing;
    if (fraction + advance > max_fraction) return std::nullopt;
    fraction += advance;
    pair.position += displacement * advance;  // Not from the start, which may be too far off to round finely.
  }
}

}  // namespace sinew
