#pragma once

#include <vector>

#include "physics/narrow_phase.hpp"
#include "sinew/physics/contact.hpp"

namespace sinew {

/// Describes contacts to the user. The solver's own points may be a step and some millimetres old, so the shapes are
/// collided again where they stand; only the materials and the impulse come from the solver.
class ContactReader {
 public:
  ContactReader(const Bodies& bodies, const ConstraintGraph& graph, const NarrowPhase& narrow_phase)
      : bodies_(bodies), graph_(graph), narrow_phase_(narrow_phase) {}

  /// Adds the body's contacts, each with the body's own shape as `a`.
  void read(std::int32_t body, std::vector<Contact>& contacts) const;
  /// Visits the body at the other end of each contact that pushed `body` in the last step, with the impulse it gave.
  void for_each_push(std::int32_t body, FunctionRef<void(std::int32_t other, Vec3 impulse)> visit) const;

 private:
  Manifold collide_again(std::int32_t link) const;
  Contact describe(std::int32_t link, const Manifold& manifold) const;

  const Bodies& bodies_;
  const ConstraintGraph& graph_;
  const NarrowPhase& narrow_phase_;
};

}  // namespace sinew
