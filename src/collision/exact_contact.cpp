#include "collision/exact_contact.hpp"

#include <bit>

#include "collision/convex_manifold.hpp"

namespace sinew {
namespace {

class ExactSearch {
 public:
  ExactSearch(const ConvexPair& pair, float max_distance, ContactMemory& memory)
      : pair_(pair), max_distance_(max_distance), tolerance_(exact_tolerance(pair)), memory_(memory) {}

  Manifold by_gjk() {
    std::optional<Separation> separation = find_separation(pair_, max_distance_, memory_.normal);
    if (!separation) return {};
    sharpen(pair_, *separation);
    return around(*separation);
  }

  Manifold by_axes() {
    const PolyhedronPair polyhedra(pair_);
    // Only for shapes that are apart do a gap and a pair of points with that gap prove an axis the best.
    const std::optional<SeparatingAxis> last = measure_axis(polyhedra, memory_.axis);
    Manifold manifold;
    if (last && last->gap >= 0 && is_settled_by(*last, manifold)) return manifold;

    const SeparatingAxis axis = find_separating_axis(polyhedra, max_distance_, 0.5F * tolerance_);
    memory_.axis = axis.name;
    if (is_settled_by(axis, manifold)) return manifold;
    memory_.normal = axis.normal;
    return by_gjk();
  }

  Manifold by_walking() {
    const Walk walk = walk_to_closest_features(PolyhedronPair(pair_), memory_.of_a, memory_.of_b);
    return walk.end == WalkEnd::apart && walk.separation.distance > tolerance_ ? around(walk.separation) : by_axes();
  }

 private:
  bool is_settled_by(const SeparatingAxis& axis, Manifold& manifold) const {
    manifold = {};
    return axis.gap > max_distance_ ||
           add_facing_points(pair_, axis.normal, axis.gap, max_distance_, tolerance_, manifold);
  }

  Manifold around(const Separation& separation) const {
    Manifold manifold;
    if (separation.distance <= max_distance_) add_points_around(pair_, separation, max_distance_, tolerance_, manifold);
    return manifold;
  }

  const ConvexPair& pair_;
  float max_distance_;
  float tolerance_;
  ContactMemory& memory_;
};

}  // namespace

ContactMemory unpack(const ContactCache& cache) {
  const auto& words = cache.words;
  const auto feature = [](std::uint32_t word) {
    return MeshFeature{static_cast<FeatureKind>((word >> 16) % 3), static_cast<std::uint16_t>(word)};
  };
  return {{std::bit_cast<float>(words[0]), std::bit_cast<float>(words[1]), std::bit_cast<float>(words[2])},
          {static_cast<AxisKind>(words[3] % 4), static_cast<std::uint16_t>(words[4]),
           static_cast<std::uint16_t>(words[4] >> 16)},
          feature(words[5]),
          feature(words[6])};
}

ContactCache pack(const ContactMemory& memory) {
  const auto halves = [](auto high, int low) {
    return static_cast<std::uint32_t>(high) << 16 | static_cast<std::uint32_t>(low);
  };
  const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
  return {{bits(memory.normal.x), bits(memory.normal.y), bits(memory.normal.z),
           static_cast<std::uint32_t>(memory.axis.kind), halves(memory.axis.of_b, memory.axis.of_a),
           halves(memory.of_a.kind, memory.of_a.index), halves(memory.of_b.kind, memory.of_b.index)}};
}

float exact_tolerance(const ConvexPair& pair) { return 8 * rounding_of(pair); }

Manifold find_exact_contact(const ConvexPair& pair, ContactMethod method, float max_distance, ContactMemory& memory) {
  ExactSearch search(pair, max_distance, memory);
  if (method == ContactMethod::separating_axes) return search.by_axes();
  return method == ContactMethod::v_clip ? search.by_walking() : search.by_gjk();
}

}  // namespace sinew
