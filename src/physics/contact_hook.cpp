#include "physics/contact_hook.hpp"

#include "physics/filter.hpp"
#include "physics/limits.hpp"
#include "physics/materials.hpp"

namespace sinew {
namespace {

Vec3 velocity_of_point(const Bodies& bodies, std::int32_t body, Vec3 point) {
  const VelocityRow& velocity = bodies.rows().velocities[body];
  return xyz(velocity.linear) + cross(xyz(velocity.angular), point - bodies.pose(body).position);
}

float if_within(float value, float high, float otherwise) { return value >= 0 && value <= high ? value : otherwise; }

}  // namespace

ContactResponse ask_hook(const ContactHook& hook, const Bodies& bodies, const Meeting& meeting) {
  const bool is_in_order = bodies.colliders()[meeting.colliders.a].has_contact_hook;
  const auto [first, second] = is_in_order ? meeting.colliders : ColliderPair{meeting.colliders.b, meeting.colliders.a};
  const Collider &a = bodies.colliders()[first], &b = bodies.colliders()[second];
  const ContactResponse usual = combine(material_of(a), material_of(b));
  if (!hook) return usual;

  const float sign = is_in_order ? 1 : -1;
  ContactResponse asked = usual;
  hook({.a = ref_of(bodies, first),
        .b = ref_of(bodies, second),
        .normal = meeting.normal * sign,
        .point = meeting.point,
        .depth = meeting.depth,
        .velocity = velocity_of_point(bodies, b.body, meeting.point) - velocity_of_point(bodies, a.body, meeting.point),
        .is_new = meeting.is_new},
       asked);
  return {.is_dropped = asked.is_dropped,
          .friction = if_within(asked.friction, max_friction, usual.friction),
          .restitution = if_within(asked.restitution, 1, usual.restitution),
          .rolling_friction = if_within(asked.rolling_friction, max_friction, usual.rolling_friction),
          .surface_velocity = length(asked.surface_velocity) <= max_speed ? asked.surface_velocity * sign : Vec3{}};
}

}  // namespace sinew
