#include "physics/sensors.hpp"

#include <algorithm>
#include <tuple>

#include "physics/filter.hpp"

namespace sinew {
namespace {

constexpr int suspects_per_piece = 64;

}  // namespace

Sensors::Sensors(const Bodies& bodies, const BroadPhase& broad_phase, const PairFilter& filter, Allocator* allocator)
    : bodies_(bodies),
      broad_phase_(broad_phase),
      filter_(filter),
      tree_({.allocator = allocator}),
      entries_(allocator),
      edited_(allocator),
      pool_(allocator),
      overlaps_(&pool_),
      coming_(allocator),
      events_(allocator),
      suspects_(allocator),
      has_changed_(allocator),
      changes_(allocator),
      passes_(allocator) {}

void Sensors::place(std::int32_t collider) {
  if (collider >= static_cast<int>(entries_.size())) entries_.resize(collider + 1);
  if (bodies_.colliders()[collider].is_sensor) follow(collider);
  if (tree_.size() == 0 || entries_[collider].is_edited) return;
  entries_[collider].is_edited = true;
  edited_.push_back(collider);
}

void Sensors::remove(std::int32_t collider) {
  changes_.clear();
  for_each_partner(collider, [&](std::int32_t other) { changes_.push_back(other); });
  for (const std::int32_t other : changes_) toggle(collider, other);
  if (std::exchange(entries_[collider].is_in_tree, false)) tree_.remove(collider);
}

// Changes are rare, so the threads only find out who has any. Those are then found again and made, one by one.
void Sensors::update(Team& team) {
  list_suspects();
  has_changed_.assign(suspects_.size(), 0);
  team.parallel_for(static_cast<int>(suspects_.size()), suspects_per_piece, [&](int begin, int end, int) {
    for (int i = begin; i < end; ++i) for_each_change(suspects_[i], [&](std::int32_t) { has_changed_[i] = 1; });
  });
  for (std::size_t i = 0; i < suspects_.size(); ++i) {
    if (has_changed_[i] != 0) toggle_changes(suspects_[i]);
  }
  for (const std::int32_t collider : edited_) entries_[collider].is_edited = false;
  edited_.clear();

  std::sort(coming_.begin(), coming_.end(), [](const SensorEvent& a, const SensorEvent& b) {
    return std::tie(a.kind, a.sensor.shape, a.visitor.shape) < std::tie(b.kind, b.sensor.shape, b.visitor.shape);
  });
  events_.assign(coming_.begin(), coming_.end());
  coming_.clear();
  report_passes();
}

void Sensors::list_suspects() {
  suspects_.clear();
  if (tree_.size() == 0) return;
  for (const std::int32_t collider : edited_) {
    if (bodies_.colliders().is_live(collider)) suspects_.push_back(collider);
  }
  for (const std::int32_t body : bodies_.moving()) {
    if (body == nobody) break;
    bodies_.for_each_collider(body, [&](std::int32_t collider) {
      if (entries_[collider].is_in_tree) follow(collider);
      if (!entries_[collider].is_edited) suspects_.push_back(collider);
    });
  }
}

void Sensors::follow(std::int32_t sensor) {
  const IndexEntry placed{broad_phase_.bounds(sensor), static_cast<std::uint32_t>(sensor)};
  std::exchange(entries_[sensor].is_in_tree, true) ? tree_.move({&placed, 1}) : tree_.insert(placed);
}

/// The same whichever way round they are given, to the last bit.
bool Sensors::is_inside(std::int32_t collider, std::int32_t other) const {
  const Collider &a = bodies_.colliders()[collider], &b = bodies_.colliders()[other];
  const auto is_static = [&](const Collider& own) { return bodies_[own.body].type == BodyType::static_body; };
  if (a.is_sensor == b.is_sensor || !filters_allow(a, b) || (is_static(a) && is_static(b))) return false;
  if (!bodies_[a.body].is_enabled || !bodies_[b.body].is_enabled) return false;
  if (!overlaps(broad_phase_.bounds(collider), broad_phase_.bounds(other))) return false;
  return overlap(bodies_.placed(a.is_sensor ? collider : other), bodies_.placed(a.is_sensor ? other : collider));
}

bool Sensors::is_allowed(std::int32_t collider, std::int32_t other) const {
  return !filter_ || filter_(ref_of(bodies_, std::min(collider, other)), ref_of(bodies_, std::max(collider, other)));
}

void Sensors::for_each_partner(std::int32_t collider, FunctionRef<void(std::int32_t)> visit) const {
  if (entries_[collider].overlap_count == 0) return;
  auto pair = overlaps_.lower_bound({collider, 0});
  for (; pair != overlaps_.end() && pair->first == collider; ++pair) visit(pair->second);
}

/// Visits the partners that are to be tested again by the user's filter or have left, and the newcomers.
void Sensors::for_each_change(std::int32_t collider, FunctionRef<void(std::int32_t)> visit) const {
  for_each_partner(collider, [&](std::int32_t other) {
    if (entries_[collider].is_edited || !is_inside(collider, other)) visit(other);
  });
  const auto consider = [&](std::uint32_t item, float /*key*/) {
    const auto other = static_cast<std::int32_t>(item);
    const bool is_known = entries_[collider].overlap_count > 0 && overlaps_.contains({collider, other});
    if (!is_known && is_inside(collider, other)) visit(other);
    return 0.0F;
  };
  if (entries_[collider].is_in_tree) {
    broad_phase_.search(BoxProbe{broad_phase_.bounds(collider)}, 0, consider);
  } else {
    tree_.search(BoxProbe{broad_phase_.bounds(collider)}, 0, consider);
  }
}

void Sensors::toggle_changes(std::int32_t collider) {
  changes_.clear();
  for_each_change(collider, [&](std::int32_t other) { changes_.push_back(other); });
  std::sort(changes_.begin(), changes_.end());  // The user's filter must not see the order of a tree.
  for (const std::int32_t other : changes_) {
    const bool belongs = is_inside(collider, other) && is_allowed(collider, other);
    if (belongs != overlaps_.contains({collider, other})) toggle(collider, other);
  }
}

void Sensors::toggle(std::int32_t collider, std::int32_t other) {
  const bool enters = !overlaps_.contains({collider, other});
  for (const auto& pair : {std::pair{collider, other}, std::pair{other, collider}}) {
    enters ? static_cast<void>(overlaps_.insert(pair)) : static_cast<void>(overlaps_.erase(pair));
    entries_[pair.first].overlap_count += enters ? 1 : -1;
  }
  if (!bodies_.colliders()[collider].is_sensor) std::swap(collider, other);
  coming_.push_back(
      {enters ? SensorEventKind::enter : SensorEventKind::exit, ref_of(bodies_, collider), ref_of(bodies_, other)});
}

}  // namespace sinew
