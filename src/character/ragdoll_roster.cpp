#include "character/ragdoll_roster.hpp"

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
void RagdollRoster::destroy_skinless() {
  while (true) {
    RagdollState* first = nullptr;
    for (const Entry& entry : entries) {
      if (entry.ragdoll->has_skin()) continue;
      if (first == nullptr || entry.ragdoll->bodies()[0] < first->bodies()[0]) first = entry.ragdoll;
    }
    if (first == nullptr) return;
    first->destroy();
  }
}

std::optional<RagdollPartRef> find_ragdoll_part(const World& world, BodyId body) {
  const RagdollRoster* roster = RagdollRoster::find(world);
  if (roster == nullptr || !world.contains(body)) return std::nullopt;
  const Kinship& kinship = roster->simulation->bodies().traits(static_cast<std::int32_t>(body.index)).kinship;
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
