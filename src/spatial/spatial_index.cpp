#include "sinew/spatial/spatial_index.hpp"

#include <algorithm>
#include <vector>

#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "core/slot_map.hpp"
#include "spatial/index.hpp"

namespace sinew {
namespace {

using Proxies = SlotMap<ProxyId, std::monostate>;

bool is_in_range(Vec3 v) {
  return abs(v.x) <= max_index_coordinate && abs(v.y) <= max_index_coordinate && abs(v.z) <= max_index_coordinate;
}

bool is_valid(const Aabb& box) {
  return is_in_range(box.lower) && is_in_range(box.upper) && min_component(size_of(box)) >= 0;
}

Result<void> check(std::string_view name, Vec3 v) {
  if (is_in_range(v)) return {};
  return make_error(ErrorCode::invalid_argument, "the ", name, " is (", v.x, ", ", v.y, ", ", v.z,
                    "), but must be finite and within ", max_index_coordinate, " of zero");
}

Result<void> check(const Aabb& box) {
  if (is_valid(box)) return {};
  SINEW_TRY(check("box's lower corner", box.lower));
  SINEW_TRY(check("box's upper corner", box.upper));
  return make_error(ErrorCode::invalid_argument, "the box has a negative size, ", min_component(size_of(box)));
}

Result<void> check_distance(std::string_view name, float distance) {
  if (distance >= 0) return {};
  return make_error(ErrorCode::invalid_argument, "the ", name, " is ", distance, ", but must be zero or more");
}

Result<void> check(const Proxies& proxies, ProxyId proxy) {
  if (proxies.contains(proxy)) return {};
  return make_error(ErrorCode::stale_id, "proxy ", proxy.index, " of generation ", proxy.generation,
                    " has been removed, or was never in this index");
}

float limit_within(float distance) { return min(square(distance), max_float); }

bool is_nearer(const Neighbor& a, const Neighbor& b) {
  return a.distance < b.distance || (a.distance == b.distance && a.value < b.value);
}

}  // namespace

struct SpatialIndex::State {
  explicit State(const SpatialIndexDef& def)
      : index(make_index(def)), proxies(allocator()), values(allocator()), moves(allocator()) {}

  Allocator* allocator() const { return index.get_deleter().allocator; }

  void find(const Probe& probe, float limit, Visitor visit) const {
    index->search(probe, limit, [&](std::uint32_t item, float) { return visit(values[item]) ? limit : stop_search; });
  }
  void cast(const RayProbe& probe, CastVisitor visit) const {
    index->search(probe, 1, [&](std::uint32_t item, float fraction) { return visit(values[item], fraction); });
  }

  IndexPointer index;
  Proxies proxies;
  std::pmr::vector<std::uint64_t> values;  ///< Apart from the proxies, so that more of them fit in the cache.
  std::pmr::vector<IndexEntry> moves;
};

void SpatialIndex::StateDeleter::operator()(State* state) const {
  std::pmr::polymorphic_allocator<>(state->allocator()).delete_object(state);
}

Result<SpatialIndex> SpatialIndex::create(const SpatialIndexDef& def) {
  const StandardFloatMode mode;
  SINEW_TRY(validate(def));
  return SpatialIndex(std::pmr::polymorphic_allocator<>(allocator_or_default(def.allocator)).new_object<State>(def));
}

SpatialIndex::SpatialIndex(State* state) : state_(state) {}
SpatialIndex::SpatialIndex(SpatialIndex&& other) noexcept = default;
SpatialIndex& SpatialIndex::operator=(SpatialIndex&& other) noexcept = default;
SpatialIndex::~SpatialIndex() = default;

Result<ProxyId> SpatialIndex::insert(const Aabb& bounds, std::uint64_t value) {
  const StandardFloatMode mode;
  SINEW_TRY(check(bounds));
  if (size() >= max_boxes_per_index) {
    return make_error(ErrorCode::limit_exceeded, "the index already holds its limit of ", size(), " boxes");
  }
  const ProxyId proxy = state_->proxies.insert({});
  state_->values.resize(state_->proxies.slot_count());
  state_->values[proxy.index] = value;
  state_->index->insert({bounds, proxy.index});
  reserve_at_least(state_->moves, state_->proxies.size());
  return proxy;
}

Result<void> SpatialIndex::move(ProxyId proxy, const Aabb& bounds) {
  const ProxyMove only{proxy, bounds};
  return move({&only, 1});
}

Result<void> SpatialIndex::move(std::span<const ProxyMove> moves) {
  const StandardFloatMode mode;
  state_->moves.clear();
  for (const auto& [proxy, bounds] : moves) {
    if (!contains(proxy)) return check(state_->proxies, proxy);
    if (!is_valid(bounds)) return with_context(concatenate("proxy ", proxy.index), check(bounds).error());
    state_->moves.push_back({bounds, proxy.index});
  }
  state_->index->move(state_->moves);
  return {};
}

Result<void> SpatialIndex::remove(ProxyId proxy) {
  SINEW_TRY(check(state_->proxies, proxy));
  const StandardFloatMode mode;
  state_->index->remove(proxy.index);
  state_->proxies.erase(proxy);
  return {};
}

void SpatialIndex::optimize() {
  const StandardFloatMode mode;
  state_->index->rebuild();
}

int SpatialIndex::size() const { return static_cast<int>(state_->proxies.size()); }
bool SpatialIndex::contains(ProxyId proxy) const { return state_->proxies.contains(proxy); }

Result<Aabb> SpatialIndex::bounds(ProxyId proxy) const {
  SINEW_TRY(check(state_->proxies, proxy));
  return state_->index->bounds(proxy.index);
}

Result<std::uint64_t> SpatialIndex::value(ProxyId proxy) const {
  SINEW_TRY(check(state_->proxies, proxy));
  return state_->values[proxy.index];
}

void SpatialIndex::find_pairs(PairVisitor visit) const {
  const StandardFloatMode mode;
  const std::span<const std::uint64_t> values = state_->values;
  // Values lie in no spatial order. Pairs wait in a batch while theirs are fetched from memory.
  std::pair<const std::uint64_t*, const std::uint64_t*> batch[64];
  std::size_t count = 0;
  const auto flush = [&] {
    for (const auto& [a, b] : std::span(batch, std::exchange(count, 0))) visit(*a, *b);
  };
  state_->index->find_pairs([&](std::uint32_t a, std::uint32_t b) {
    prefetch(values[a]);
    prefetch(values[b]);
    batch[count++] = {&values[a], &values[b]};
    if (count == std::size(batch)) flush();
  });
  flush();
}

Result<void> SpatialIndex::find_in_box(const Aabb& box, Visitor visit) const {
  const StandardFloatMode mode;
  SINEW_TRY(check(box));
  state_->find(BoxProbe{box}, 0, visit);
  return {};
}

Result<void> SpatialIndex::find_in_sphere(Vec3 center, float radius, Visitor visit) const {
  const StandardFloatMode mode;
  SINEW_TRY(check("centre", center));
  SINEW_TRY(check_distance("radius", radius));
  state_->find(PointProbe{center}, limit_within(radius), visit);
  return {};
}

Result<void> SpatialIndex::find_in_frustum(const Frustum& frustum, Visitor visit) const {
  const StandardFloatMode mode;
  SINEW_TRY(validate(frustum));
  state_->find(FrustumProbe{&frustum}, 0, visit);
  return {};
}

Result<std::span<Neighbor>> SpatialIndex::find_nearest(Vec3 point, float max_distance,
                                                       std::span<Neighbor> nearest) const {
  const StandardFloatMode mode;
  SINEW_TRY(check("point", point));
  SINEW_TRY(check_distance("greatest distance", max_distance));
  if (nearest.empty()) return nearest;

  // A heap with the furthest on top.
  auto end = nearest.begin();
  state_->index->search(PointProbe{point}, limit_within(max_distance), [&](std::uint32_t item, float key) {
    const Neighbor found{state_->values[item], sqrt(key)};
    if (end == nearest.end() && is_nearer(found, nearest.front())) std::pop_heap(nearest.begin(), end--, is_nearer);
    if (end != nearest.end()) {
      *end++ = found;
      std::push_heap(nearest.begin(), end, is_nearer);
    }
    // Several squares share a root, and all of them can tie.
    return end == nearest.end() ? square(nearest.front().distance) * (1 + 0x1p-21F) : max_float;
  });
  std::sort_heap(nearest.begin(), end, is_nearer);
  return std::span(nearest.begin(), end);
}

Result<void> SpatialIndex::cast_ray(const Ray& ray, CastVisitor visit) const {
  const StandardFloatMode mode;
  SINEW_TRY(check("ray's origin", ray.origin));
  SINEW_TRY(check("ray's displacement", ray.displacement));
  state_->cast(RayProbe(ray), visit);
  return {};
}

Result<void> SpatialIndex::cast_box(const Aabb& box, Vec3 displacement, CastVisitor visit) const {
  const StandardFloatMode mode;
  SINEW_TRY(check(box));
  SINEW_TRY(check("displacement", displacement));
  state_->cast(RayProbe({center_of(box), displacement}, half_extents_of(box)), visit);
  return {};
}

}  // namespace sinew
