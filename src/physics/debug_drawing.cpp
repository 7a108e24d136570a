#include "physics/debug_drawing.hpp"

#include "physics/shape_outline.hpp"

namespace sinew {
namespace {

/// In metres.
constexpr float normal_length = 0.1F;

DebugItem item_of(const Collider& collider, const Bodies& bodies) {
  if (collider.is_sensor) return DebugItem::sensor;
  const BodyType type = bodies[collider.body].type;
  if (type != BodyType::dynamic)
    return type == BodyType::kinematic ? DebugItem::kinematic_shape : DebugItem::static_shape;
  return bodies.is_awake(collider.body) ? DebugItem::dynamic_shape : DebugItem::sleeping_shape;
}

/// Returns whether any of them is in the region.
bool draw_shapes(std::int32_t body, const Bodies& bodies, const Aabb& region, DebugDraw& drawer) {
  bool is_in_region = false;
  bodies.for_each_collider(body, [&](std::int32_t index) {
    const PlacedShape placed = bodies.placed(index);
    const Aabb bounds = bounds_of(placed.shape, placed.pose);
    if (!overlaps(bounds, region)) return;
    is_in_region = true;
    if (const DebugItem item = item_of(bodies.colliders()[index], bodies); drawer.wants(item)) {
      trace_outline(placed, region, [&](Vec3 from, Vec3 to) { drawer.line(from, to, item); });
    }
    if (drawer.wants(DebugItem::bounds) && placed.shape.plane() == nullptr) {
      trace_outline({Box{half_extents_of(bounds)}, {center_of(bounds)}}, region,
                    [&](Vec3 from, Vec3 to) { drawer.line(from, to, DebugItem::bounds); });
    }
  });
  return is_in_region;
}

/// A contact between two dynamic bodies is drawn by the first.
void draw_contacts(std::int32_t body, const Simulation& simulation, std::vector<Contact>& contacts, DebugDraw& drawer) {
  contacts.clear();
  simulation.contact_reader().read(body, contacts);
  for (const Contact& contact : contacts) {
    const auto other = static_cast<std::int32_t>(contact.b.body.index);
    if (other < body && simulation.bodies()[other].type == BodyType::dynamic) continue;
    for (const ContactPoint& point : std::span(contact.points, contact.point_count)) {
      drawer.point(point.position, DebugItem::contact);
      drawer.line(point.position, point.position - contact.normal * normal_length, DebugItem::contact);
    }
  }
}

void draw_bodies(const Simulation& simulation, DebugDraw& drawer) {
  const Bodies& bodies = simulation.bodies();
  const Aabb region = drawer.region();
  std::vector<Contact> contacts;
  for (std::int32_t body = 0; body < static_cast<int>(bodies.ids().slot_count()); ++body) {
    if (!bodies.ids().is_live(body) || !bodies[body].is_enabled || !draw_shapes(body, bodies, region, drawer)) continue;
    if (bodies[body].type != BodyType::dynamic) continue;
    if (drawer.wants(DebugItem::center_of_mass)) drawer.point(bodies.pose(body).position, DebugItem::center_of_mass);
    if (drawer.wants(DebugItem::contact)) draw_contacts(body, simulation, contacts, drawer);
  }
}

}  // namespace

void draw_simulation(const Simulation& simulation, DebugDraw& drawer) {
  draw_bodies(simulation, drawer);
  simulation.particles().draw(drawer);
  // Then what joins and drives them.
  simulation.joints().draw(drawer);
  simulation.generators().draw(drawer);
}

}  // namespace sinew
