// Which parts of a ragdoll collide with each other. Two that the animation guides never do: it knows best, and its
// limbs often brush. Others start to only once they are apart, so that going limp does not throw them apart.
#include "character/ragdoll_state.hpp"

namespace sinew {
namespace {

bool bodies_overlap(const Bodies& bodies, std::int32_t a, std::int32_t b) {
  bool do_overlap = false;
  bodies.for_each_collider(a, [&](std::int32_t of_a) {
    const PlacedShape first = bodies.placed(of_a);
    const Aabb box = bounds_of(first.shape, first.pose);
    bodies.for_each_collider(b, [&](std::int32_t of_b) {
      const PlacedShape second = bodies.placed(of_b);
      do_overlap = do_overlap || (overlaps(box, bounds_of(second.shape, second.pose)) && overlap(first, second));
    });
  });
  return do_overlap;
}

void toggle(Bodies& bodies, std::int32_t body, int member) {
  Kinship kinship = bodies.kinship(body);
  kinship.ignored[member / 64] ^= std::uint64_t{1} << member % 64;
  bodies.set_kinship(body, kinship);
}

}  // namespace

void RagdollState::choose_colliding_kin() {
  Bodies& bodies = simulation_->bodies();
  set(has_unmet_kin, false);
  for (int a = 0; a < part_count(); ++a) {
    if (!parts_[a].has(has_body)) continue;
    bool has_changed = false;
    for (int b = 0; b < a; ++b) {
      if (!parts_[b].has(has_body) || rig_->parts[a].passes_through.ignores(b)) continue;
      const bool should_ignore = (parts_[a].role & parts_[b].role & is_guided) != 0;
      if (should_ignore == bodies.kinship(body_of(a)).ignores(b)) continue;
      if (!should_ignore && bodies_overlap(bodies, body_of(a), body_of(b))) {
        set(has_unmet_kin, true);
        continue;
      }
      toggle(bodies, body_of(a), b);
      toggle(bodies, body_of(b), a);
      has_changed = true;
    }
    if (has_changed) bodies.for_each_collider(body_of(a), [&](std::int32_t shape) { simulation_->refilter(shape); });
  }
}

}  // namespace sinew
