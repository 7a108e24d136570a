#pragma once

#include <memory>
#include <vector>

#include "sinew/physics/world.hpp"

namespace sinew {

class RagdollState;
class Skin;

/// The ragdolls that have bodies in one world, in no order. The world owns it, so they can tell when that has gone.
struct RagdollRoster {
  /// Made on first asking.
  static std::shared_ptr<RagdollRoster> of(World& world);
  /// Null if the world has never had a ragdoll.
  static RagdollRoster* find(const World& world);

  struct Entry {
    RagdollState* ragdoll;
    std::uint32_t family;  ///< As in Kinship.
  };
  struct Busy {
    Skin* skin;
    std::shared_ptr<RagdollState> ragdoll;
  };
  /// A body that is to go in the next tick, because its ragdoll has no skin.
  struct Stray {
    auto operator<=>(const Stray&) const = default;  // NOLINT(modernize-use-nullptr): the 0 is the compiler's.

    BodyId first_body;  ///< Of its ragdoll.
    BodyId body;
  };

  void add(RagdollState& ragdoll);
  void remove(const RagdollState& ragdoll);
  /// Those that have been detached, or whose skins are gone.
  void destroy_skinless();
  /// Fills `list` with their bodies and with `restored_strays`, in the order in which they will go.
  void list_strays(std::pmr::vector<Stray>& list) const;
  void disown_skinless();

  Simulation* simulation;
  WorldJoints joints;
  WorldQueries queries;
  std::pmr::vector<Entry> entries;
  std::pmr::vector<Busy> busy;  ///< Empty but during a stage of a tick.
  /// Those of a scene's snapshot, which does not hold their ragdolls. The ids may be anything.
  std::pmr::vector<Stray> restored_strays{entries.get_allocator()};
};

/// The family of the ragdoll whose first body this is.
inline std::uint32_t family_of(BodyId first_body) { return first_body.index + 1; }

}  // namespace sinew
