#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "sinew/core/allocator.hpp"
#include "sinew/core/function_ref.hpp"
#include "sinew/core/id.hpp"
#include "sinew/core/result.hpp"
#include "sinew/geometry/aabb.hpp"
#include "sinew/geometry/frustum.hpp"
#include "sinew/geometry/ray.hpp"

namespace sinew {

inline constexpr int max_boxes_per_index = 1 << 26;
inline constexpr float max_index_coordinate = 1e13F;  ///< Room for the bounds of a plane.

/// All kinds find the same boxes, and differ in speed: see docs/spatial.md. Later releases may add kinds.
enum class SpatialIndexKind : std::uint8_t {
  bvh_top_down,   ///< A bounding volume hierarchy, rebuilt by the surface area heuristic as it wears.
  bvh_bottom_up,  ///< The same, rebuilt by joining neighbours.
  bvh_insertion,  ///< The same, made by insertion alone, so that no edit pauses to rebuild it.
  hashed_grid,
  hierarchical_grid,
  quadtree,  ///< Divides X and Z.
  octree,
  bsp_tree,
};

inline constexpr SpatialIndexKind default_spatial_index = SpatialIndexKind::bvh_top_down;

struct SpatialIndexDef {
  SpatialIndexKind kind = default_spatial_index;
  float cell_size = 0;             ///< The side of a grid's finest cells. Zero fits it to the boxes as they change.
  Allocator* allocator = nullptr;  ///< Must outlive the index.
};

/// Names a box in an index.
using ProxyId = Id<struct ProxyTag>;

struct ProxyMove {
  ProxyId proxy;
  Aabb bounds;
};

struct Neighbor {
  std::uint64_t value = 0;
  float distance = 0;  ///< To the box; zero inside it.
};

/// A changing set of boxes, each with a value of the caller's, which is what searches report. Boxes that touch overlap.
/// The order of visits follows from the kind and the calls made so far. A call that fails changes nothing.
///
/// Any number of threads may call the const functions at once, while none calls the others; a visitor may search the
/// index but not change it. An index that has been moved from can only be assigned to or destroyed.
class SpatialIndex {
 public:
  /// Returns whether to go on.
  using Visitor = FunctionRef<bool(std::uint64_t value)>;
  using PairVisitor = FunctionRef<void(std::uint64_t a, std::uint64_t b)>;
  /// Is given the fraction at which the box is entered, and returns the greatest fraction that is still of interest:
  /// 1 to see every box, that of a hit to find the closest, or a negative number to stop.
  using CastVisitor = FunctionRef<float(std::uint64_t value, float fraction)>;

  static Result<SpatialIndex> create(const SpatialIndexDef& def = {});

  SpatialIndex(SpatialIndex&& other) noexcept;
  SpatialIndex& operator=(SpatialIndex&& other) noexcept;
  ~SpatialIndex();

  Result<ProxyId> insert(const Aabb& bounds, std::uint64_t value);
  Result<void> move(ProxyId proxy, const Aabb& bounds);
  /// The same as one move after another, but faster.
  Result<void> move(std::span<const ProxyMove> moves);
  Result<void> remove(ProxyId proxy);
  /// Rebuilds the index now. Never needed, but searches are faster for it after a level has been loaded.
  void optimize();

  int size() const;
  bool contains(ProxyId proxy) const;
  Result<Aabb> bounds(ProxyId proxy) const;
  Result<std::uint64_t> value(ProxyId proxy) const;

  /// Each overlapping pair once, either way round.
  void find_pairs(PairVisitor visit) const;
  Result<void> find_in_box(const Aabb& box, Visitor visit) const;
  Result<void> find_in_sphere(Vec3 center, float radius, Visitor visit) const;
  /// The boxes that pass may_overlap().
  Result<void> find_in_frustum(const Frustum& frustum, Visitor visit) const;
  /// Fills the start of `nearest` with the boxes nearest to `point`, by distance and then by value, and returns that
  /// part. `max_distance` may be infinite.
  Result<std::span<Neighbor>> find_nearest(Vec3 point, float max_distance, std::span<Neighbor> nearest) const;

  /// The boxes on the ray, near ones roughly first. The ray is thickened by half a millionth of its coordinates, so
  /// that rounding never loses a box that it grazes.
  Result<void> cast_ray(const Ray& ray, CastVisitor visit) const;
  /// The same for `box` as it moves by `displacement`.
  Result<void> cast_box(const Aabb& box, Vec3 displacement, CastVisitor visit) const;

 private:
  struct State;
  struct StateDeleter {
    void operator()(State* state) const;
  };

  explicit SpatialIndex(State* state);

  std::unique_ptr<State, StateDeleter> state_;
};

}  // namespace sinew
