// A fast body is stopped only where the next step would give it a contact.
#include <algorithm>

#include "physics/contact_hook.hpp"
#include "physics/filter.hpp"
#include "physics/simulation.hpp"

namespace sinew {

bool Simulation::would_hold(const Stop& stop) const {
  const auto [own, other] = stop.colliders;
  const ColliderPair pair{std::min(own, other), std::max(own, other)};
  const Collider &a = bodies_.colliders()[pair.a], &b = bodies_.colliders()[pair.b];
  if (!joints_.let_collide(a.body, b.body)) return false;
  if (def_.pair_filter && !def_.pair_filter(ref_of(bodies_, pair.a), ref_of(bodies_, pair.b))) return false;
  if (!a.has_contact_hook && !b.has_contact_hook) return true;

  const bool had_contact = graph_.any_link(bodies_.colliders()[own].body, [&](std::int32_t link) {
    if (graph_[link].kind != LinkKind::contact) return false;
    const ColliderPair linked = narrow_phase_.pair(link).colliders;
    return linked == pair || linked == ColliderPair{pair.b, pair.a};
  });
  const Impact& impact = stop.impact;
  const Meeting meeting{stop.colliders, -impact.normal, impact.point, impact.depth, !had_contact};
  return !ask_hook(def_.contact_hook, bodies_, meeting).is_dropped;
}

}  // namespace sinew
