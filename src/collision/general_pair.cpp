// The contact of convex shapes that have no closed form.
#include "collision/convex_manifold.hpp"
#include "collision/pairs.hpp"

namespace sinew {

void collide_pair(const ConvexPair& pair, float margin, PairCache& cache, Manifold& manifold) {
  std::optional<Separation> separation = find_separation(pair, margin, cache.normal);
  if (!separation || separation->distance > margin) return;
  sharpen(pair, *separation);
  add_points_around(pair, *separation, margin, steady_tolerance(smaller_size(pair)), manifold);
}

}  // namespace sinew
