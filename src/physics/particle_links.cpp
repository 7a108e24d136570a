#include "physics/particle_links.hpp"

#include "physics/particle_contacts.hpp"

namespace sinew {
namespace {

float side_of(ParticleLinkKind kind) {
  return kind == ParticleLinkKind::rod ? 0.0F : kind == ParticleLinkKind::cable ? -1.0F : 1.0F;
}

template <class Tag>
std::int32_t slot_of(Id<Tag> id) {
  return static_cast<std::int32_t>(id.index);
}

}  // namespace

ParticleLinkId ParticleLinks::add(ParticleLinkDef def) {
  if (def.body) def.anchor = to_local(bodies_.transform(slot_of(def.body)), def.anchor);
  return links_.insert({.def = def});
}

bool ParticleLinks::has_ends(const ParticleLink& link) const {
  const ParticleLinkDef& def = link.def;
  return store_.ids().contains(def.particle) && (!def.other || store_.ids().contains(def.other)) &&
         (!def.body || bodies_.ids().contains(def.body));
}

Vec3 ParticleLinks::far_end(const ParticleLink& link) const {
  const ParticleLinkDef& def = link.def;
  if (def.other) return store_.position(slot_of(def.other));
  return def.body ? transform_point(bodies_.transform(slot_of(def.body)), def.anchor) : def.anchor;
}

std::span<ParticleConstraint> ParticleLinks::make_constraints(const ParticleGrid& grid, float dt, float carry_scale) {
  constraints_.clear();
  for_each([&](std::int32_t index) {
    const ParticleLink& link = links_[index];
    const ParticleLinkDef& def = link.def;
    const Vec3 end = far_end(link);
    Vec3 velocity = store_.velocity(slot_of(def.particle));
    if (def.other) velocity -= store_.velocity(slot_of(def.other));
    if (def.body) velocity -= velocity_of_body_at(bodies_.rows(), slot_of(def.body), end);

    const float rest = def.length.value_or(0), side = side_of(def.kind);
    const Vec3 offset = with_direction(store_.position(slot_of(def.particle)) - end, rest, index);
    const float gap = length(offset) - rest, opening = dot(offset, velocity) / length(offset);
    const std::int32_t as_push = lateness_of(gap, opening, dt), as_pull = lateness_of(-gap, -opening, dt);
    const auto row_of = [&](ParticleId id) { return grid.row_of(store_.ids()[id.index]); };
    constraints_.push_back({.kind = def.other ? ConstraintKind::link : ConstraintKind::anchor,
                            .a = row_of(def.particle),
                            .b = def.other ? row_of(def.other) : none,
                            .body = def.body ? slot_of(def.body) : nobody,
                            .partner = index,
                            .offset = offset,
                            .arm = def.body ? end - bodies_.pose(slot_of(def.body)).position : Vec3{},
                            .distance = rest,
                            .side = side,
                            .restitution = side == 0 ? 0 : def.restitution,
                            .impulse = link.impulse * carry_scale,
                            .lateness = side > 0 || (side == 0 && as_push < as_pull) ? as_push : as_pull});
  });
  return constraints_;
}

void ParticleLinks::keep_impulses(float substep_duration) {
  for (const ParticleConstraint& constraint : constraints_) {
    ParticleLink& link = links_[constraint.partner];
    const Vec3 inwards = normalize(far_end(link) - store_.position(slot_of(link.def.particle)));
    link.impulse = constraint.impulse;
    link.tension = dot(constraint.impulse, inwards) / substep_duration;
  }
}

}  // namespace sinew
