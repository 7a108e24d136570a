#include "character/ragdoll_roster.hpp"

#include <algorithm>

#include "character/ragdoll_state.hpp"

namespace sinew {

std::shared_ptr<RagdollRoster> RagdollRoster::of(World& world) {
  Simulation& simulation = simulation_of(world);
  if (!simulation.ragdolls()) {
    const std::pmr::polymorphic_allocator<> allocator(simulation.def().allocator);
    simulation.ragdolls() = std::allocate_shared<RagdollRoster>(
        allocator, RagdollRoster{&simulation, world.joints(), world.queries(), std::pmr::vector<Entry>(allocator),
                                 std::pmr::vector<Busy>(allocator)});
  }
  return std::static_pointer_cast<RagdollRoster>(simulation.ragdolls());
}

RagdollRoster* RagdollRoster::find(const World& world) {
  return static_cast<RagdollRoster*>(simulation_of(world).ragdolls().get());
}

void RagdollRoster::add(RagdollState& ragdoll) { entries.push_back({&ragdoll, family_of(ragdoll.bodies()[0])}); }

void RagdollRoster::remove(const RagdollState& ragdoll) {
  std::erase_if(entries, [&](const Entry& entry) { return entry.ragdoll == &ragdoll; });
}

// By their bodies' ids: the order decides which ids are handed out next, and that of the entries is no state.
void RagdollRoster::list_strays(std::pmr::vector<Stray>& list) const {
  list.assign(restored_strays.begin(), restored_strays.end());
  for (const Entry& entry : entries) {
    if (entry.ragdoll->has_skin()) continue;
    for (const BodyId body : entry.ragdoll->bodies()) list.push_back({entry.ragdoll->bodies()[0], body});
  }
  std::ranges::sort(list);
}

void RagdollRoster::disown_skinless() {
  for (std::size_t index = entries.size(); index-- > 0;) {
    if (!entries[index].ragdoll->has_skin()) entries[index].ragdoll->disown();
  }
}

void RagdollRoster::destroy_skinless() {
  std::pmr::vector<Stray> strays(entries.get_allocator());
  list_strays(strays);
  if (strays.empty()) return;
  restored_strays.clear();
  disown_skinless();
  for (const auto& [first_body, body] : strays) {
    if (!simulation->bodies().ids().contains(body)) continue;
    const auto index = static_cast<std::int32_t>(body.index);
    const std::uint32_t family = simulation->bodies().kinship(index).family;
    if (family != 0 && family == family_of(first_body)) simulation->remove_body(index);
  }
}

std::optional<RagdollPartRef> find_ragdoll_part(const World& world, BodyId body) {
  const RagdollRoster* roster = RagdollRoster::find(world);
  if (roster == nullptr || !world.contains(body)) return std::nullopt;
  const Kinship& kinship = roster->simulation->bodies().kinship(static_cast<std::int32_t>(body.index));
  if (kinship.family == 0) return std::nullopt;
  for (const RagdollRoster::Entry& entry : roster->entries) {
    if (entry.family != kinship.family) continue;
    const std::span<const BodyId> bodies = entry.ragdoll->bodies();
    if (kinship.member < bodies.size() && bodies[kinship.member] == body) {
      return RagdollPartRef{entry.ragdoll, static_cast<int>(kinship.member)};
    }
  }
  return std::nullopt;
}

}  // namespace sinew
