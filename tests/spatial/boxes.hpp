// Seeded boxes, and an index beside a plain list of what it should hold.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "geometry/random_shapes.hpp"
#include "sinew/spatial/spatial_index.hpp"
#include "support/results.hpp"

namespace sinew::test {

using Values = std::vector<std::uint64_t>;

inline Aabb cube_at(Vec3 center, float half = 0.45F) { return expand({center, center}, half); }
inline Aabb shifted(const Aabb& box, Vec3 shift) { return {box.lower + shift, box.upper + shift}; }

inline Vec3 grid_point(int index, int side) {
  const int x = index % side, z = index / side % side, y = index / (side * side);
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

/// Of all sizes, with points, rods, repeats, shared faces, far outliers and the bounds of planes among them.
inline Aabb any_bounds(RandomShapes& random) {
  const int kind = random.below(200);
  if (kind == 0) return bounds_of(Plane{y_axis, random.between(-10, 0)});
  if (kind == 1) return cube_at(random.vector(-1e12F, 1e12F));
  if (kind < 40) return cube_at(grid_point(random.below(64), 4), kind < 10 ? 0 : 0.5F);
  const Vec3 lower = random.vector(-15, 15);
  if (kind < 44) return {lower, lower + x_axis * 100};
  return {lower, lower + random.vector(0, kind < 54 ? 12 : 2)};
}

struct Mirror {
  struct Item {
    Aabb bounds;
    std::uint64_t value;
    ProxyId proxy;
  };

  explicit Mirror(const SpatialIndexDef& def) : index(must(SpatialIndex::create(def))) {}

  void insert(const Aabb& bounds) {
    items.push_back({bounds, next_value, must(index.insert(bounds, next_value))});
    ++next_value;
  }
  void remove(int place) {
    must(index.remove(items[place].proxy));
    items.erase(items.begin() + place);
  }

  /// The values of the boxes that pass `test`, in order.
  Values brute_force(FunctionRef<bool(const Aabb&)> test) const {
    Values values;
    for (const Item& item : items) {
      if (test(item.bounds)) values.push_back(item.value);
    }
    return values;
  }

  SpatialIndex index;
  std::vector<Item> items;
  std::uint64_t next_value = std::uint64_t{1} << 40;
};

/// A visitor for any search, which keeps what it is given.
struct Collector {
  bool operator()(std::uint64_t value) {
    values.push_back(value);
    return true;
  }
  float operator()(std::uint64_t value, float /*fraction*/) {
    values.push_back(value);
    return 1;
  }
  Values take_sorted() {
    std::sort(values.begin(), values.end());
    return std::exchange(values, {});
  }

  Values values;
};

}  // namespace sinew::test
