#pragma once

#include <cstdint>
#include <vector>

#include "core/team.hpp"
#include "physics/force_springs.hpp"
#include "physics/sleep.hpp"

namespace sinew {

class DebugDraw;

/// What a generator names: one target, or the two ends of a spring.
struct ForceTargets {
  const ForceTarget* first = nullptr;
  const ForceTarget* second = nullptr;
};

ForceTargets targets_of(const ForceDef& def);

Result<void> check_generator(const ForceDef& def, const Simulation& simulation);

/// The force generators of a world. Arguments have been checked by the caller.
///
/// Bodies and particles keep no list of their generators. One whose target has gone counts as gone too, and the next
/// step clears it away.
class Generators {
 public:
  Generators(Bodies& bodies, ParticleStore& particles, Sleep& sleep, Allocator* allocator);

  ForceId add(const ForceDef& def);
  void set(ForceId id, const ForceDef& def);
  void remove(ForceId id);

  bool contains(ForceId id) const { return generators_.contains(id) && is_live(def(id)); }
  const ForceDef& def(ForceId id) const { return generators_[id.index].def; }

  /// Visits the id and the object of each CustomForceDef that has its target.
  void for_each_custom(FunctionRef<void(ForceId, ForceGenerator&)> visit) const;

  /// Adds the forces of a step of `dt` to the loads of the bodies and particles.
  void apply(Vec3 gravity, int substeps, float dt, Team& team);
  void draw(DebugDraw& drawer) const;

 private:
  friend struct SnapshotLayout;
  friend class SnapshotChecks;

  struct Generator {
    ForceDef def;
    Vec3 span;              ///< Between the ends of a spring, when it last had cause to wake them.
    bool was_taut = false;  ///< Whether it could pull then.
  };

  template <class Visit>
  void for_each_generator(const Visit& visit);
  template <class Visit>
  void for_each_recipient(const ForceTarget& target, const Recipients& recipients, Team* team, const Visit& visit);

  bool is_live(const ForceTarget& target) const;
  bool is_live(const ForceDef& def) const;
  bool is_enabled(const Recipient& end) const { return end.body == none || bodies_[end.body].is_enabled; }
  float inverse_mass_awake(const Recipient& end) const {
    return end.body == none ? end.inverse_mass : bodies_.rows().masses[end.body].inverse_moments.w;
  }
  bool is_restless(const Recipient& end, const Recipients& recipients) const;
  void wake(const ForceTarget& target);
  void wake_targets(const ForceDef& def);
  template <class Def>
  void wake_ends(Generator& generator, const Def& def, const Recipients& recipients);

  void prepare(const Recipients& recipients);
  template <class Def>
  void apply_spring(const Def& def, const Recipients& recipients, float dt);
  void apply_gravity(const GravityDef& def, const Recipients& recipients, Team& team);
  void apply_custom(const CustomForceDef& def, const Recipients& recipients, float dt);
  void apply_drag(const DragDef& def, const Recipients& recipients, float dt, Team& team);
  void apply_buoyancy(const BuoyancyDef& def, const Recipients& recipients, Vec3 gravity, float dt, Team& team);

  Bodies& bodies_;
  ParticleStore& particles_;
  Sleep& sleep_;
  SlotMap<ForceId, Generator> generators_;
  std::pmr::vector<StiffSpring> stiff_springs_;  ///< Scratch space.
};

}  // namespace sinew
