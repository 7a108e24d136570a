#include "physics/bodies.hpp"

#include <bit>

#include "geometry/extent.hpp"
#include "physics/materials.hpp"

namespace sinew {

Bodies::Bodies(int team_size, Allocator* allocator)
    : bodies_(allocator),
      colliders_(allocator),
      rows_(team_size, allocator),
      traits_(allocator),
      mass_overrides_(allocator),
      kinships_(allocator),
      offsets_(allocator),
      moving_(allocator) {}

BodyId Bodies::add(const BodyDef& def) {
  const BodyId id = bodies_.insert({.type = def.type, .is_enabled = def.is_enabled, .user_value = def.user_value});
  const auto body = static_cast<std::int32_t>(id.index);
  rows_.reset(body);
  set_continuous(body, def.is_continuous);
  if (id.index == traits_.size()) traits_.emplace_back();
  traits_[body] = {response_of(def)};
  keep_mass_override(body, def.mass);
  set_kinship(body, {});
  set_transform(body, {def.position, def.rotation});
  if (def.type == BodyType::dynamic) update_mass(body);
  set_velocity(body, def.linear_velocity, def.angular_velocity);
  if (def.is_enabled && def.type != BodyType::static_body) start_moving(body);
  return id;
}

void Bodies::remove(std::int32_t body) {
  for_each_collider(body, [&](std::int32_t collider) { erase_collider(collider); });
  if (is_asleep(body)) --sleeping_count_;
  if (is_awake(body)) stop_moving(body);
  set_continuous(body, false);
  set_lock_row(body, {});
  bodies_.erase(bodies_.id_at(body));
}

void Bodies::set_asleep(std::int32_t body, bool is_asleep) {
  sleeping_count_ += is_asleep ? 1 : -1;
  if (!is_asleep) return start_moving(body);
  stop_moving(body);
  rows_.velocities[body] = rows_.unconstrained[body] = {};
  rows_.solver[body] = {};
}

ShapeDef Bodies::def_of_collider(std::int32_t index) const {
  const Collider& collider = colliders_[index];
  return {.shape = collider.shape,
          .offset = offset(index),
          .density = collider.density,
          .friction = collider.friction,
          .restitution = collider.restitution,
          .rolling_friction = collider.rolling_friction,
          .friction_rule = collider.friction_rule,
          .restitution_rule = collider.restitution_rule,
          .group = collider.group,
          .layers = collider.layers,
          .mask = collider.mask,
          .is_sensor = collider.is_sensor,
          .has_contact_hook = collider.has_contact_hook,
          .user_value = collider.user_value};
}

void Bodies::start_moving(std::int32_t body) {
  if (moving_count_ % block_width == 0) moving_.resize(moving_count_ + block_width, nobody);
  bodies_[body].moving_place = moving_count_;
  moving_[moving_count_++] = body;
}

void Bodies::stop_moving(std::int32_t body) {
  const std::int32_t place = bodies_[body].moving_place, last = moving_[--moving_count_];
  bodies_[last].moving_place = place;
  bodies_[body].moving_place = none;
  moving_[place] = last;
  moving_[moving_count_] = nobody;
  if (moving_count_ % block_width == 0) moving_.resize(moving_count_);
}

ShapeId Bodies::add_collider(std::int32_t body, const ShapeDef& def) {
  const bool is_dynamic = bodies_[body].type == BodyType::dynamic;
  const ShapeId id = colliders_.insert({.body = body,
                                        .group = def.group,
                                        .layers = def.layers,
                                        .mask = def.mask,
                                        .is_dynamic = is_dynamic,
                                        .is_sensor = def.is_sensor,
                                        .has_contact_hook = def.has_contact_hook,
                                        .shape = def.shape,
                                        .density = def.density,
                                        .next = bodies_[body].first_collider,
                                        .user_value = def.user_value});
  const auto collider = static_cast<std::int32_t>(id.index);
  bodies_[body].first_collider = collider;
  keep_offset(collider, {def.offset.position, normalize(def.offset.rotation)});
  set_material(collider, material_of(def));
  is_dynamic ? update_mass(body) : place_collider(collider);
  return id;
}

void Bodies::remove_collider(std::int32_t collider) {
  const std::int32_t body = colliders_[collider].body;
  std::int32_t* entry = &bodies_[body].first_collider;
  while (*entry != collider) entry = &colliders_[*entry].next;
  *entry = colliders_[collider].next;
  erase_collider(collider);
  if (bodies_[body].type == BodyType::dynamic) update_mass(body);
}

RigidTransform Bodies::transform(std::int32_t body) const { return pose(body) * inverse(bodies_[body].mass_frame); }

void Bodies::set_transform(std::int32_t body, const RigidTransform& transform) {
  const RigidTransform pose =
      RigidTransform{transform.position, normalize(transform.rotation)} * bodies_[body].mass_frame;
  rows_.poses[body] = {to_vec4(pose.position, 0), pose.rotation};
}

void Bodies::set_filter(std::int32_t collider, LayerBits layers, LayerBits mask, std::uint32_t group) {
  colliders_[collider].layers = layers;
  colliders_[collider].mask = mask;
  colliders_[collider].group = group;
}

void Bodies::set_material(std::int32_t collider, const SurfaceMaterial& material) {
  Collider& own = colliders_[collider];
  bouncy_count_ += int{material.restitution > 0} - int{own.restitution > 0};
  rolling_count_ += int{material.rolling_friction > 0} - int{own.rolling_friction > 0};
  own.friction = material.friction;
  own.restitution = material.restitution;
  own.rolling_friction = material.rolling_friction;
  own.friction_rule = material.friction_rule;
  own.restitution_rule = material.restitution_rule;
}

void Bodies::erase_collider(std::int32_t collider) {
  set_material(collider, {});
  colliders_.erase(colliders_.id_at(collider));
}

// Bit for bit, since a zero with a sign is a different state.
void Bodies::keep_offset(std::int32_t collider, const RigidTransform& offset) {
  using Bits = std::array<std::uint32_t, 7>;
  offsets_.set(collider, offset, std::bit_cast<Bits>(offset) == std::bit_cast<Bits>(RigidTransform{}));
}

void Bodies::place_collider(std::int32_t index) {
  Collider& collider = colliders_[index];
  const Extent extent = extent_of(collider.shape);
  collider.local = inverse(bodies_[collider.body].mass_frame) * offset(index);
  collider.is_centered = collider.local == RigidTransform{};
  collider.reach = length(collider.local.position) + extent.reach;
  collider.thickness = extent.thickness;
  bodies_[collider.body].reach = max(bodies_[collider.body].reach, collider.reach);
}

}  // namespace sinew
