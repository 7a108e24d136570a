// The code in docs/queries.md.
#include "sinew/geometry/height_field.hpp"
#include "worlds.hpp"

namespace sinew::test::queries_manual {

constexpr sinew::LayerBits scenery = 1, characters = 2;

sinew::Result<sinew::BodyId> add_terrain(sinew::World& world, std::span<const float> heights) {
  const auto field = sinew::HeightField::create({.columns = 3, .rows = 3, .heights = heights, .spacing = {10, 10}});
  if (!field) return field.error();
  return world.create_body({.type = sinew::BodyType::static_body}, {.shape = *field, .layers = scenery});
}

sinew::Result<float> drop_below(const sinew::World& world, sinew::Vec3 point) {
  const auto hit = world.queries().cast_ray({.origin = point, .displacement = {0, -100, 0}}, {.mask = scenery});
  if (!hit) return hit.error();
  return hit->has_value() ? point.y - (*hit)->point.y : 100;
}

sinew::Result<void> look(const sinew::World& world, sinew::BodyId guard, sinew::Vec3 eye, sinew::Vec3 facing,
                         std::vector<sinew::Sighting>& seen) {
  const sinew::ViewCone cone{.eye = eye, .direction = facing, .half_angle = 1, .range = 30, .observer = guard};
  return world.queries().in_view(cone, seen, {.mask = characters}, {.mask = scenery});
}

int count_guests(const sinew::World& world, int guests) {
  for (const sinew::SensorEvent& event : world.events().sensors) {
    guests += event.kind == sinew::SensorEventKind::enter ? 1 : -1;
  }
  return guests;
}

TEST(Manual, GuardLooksOverAHill) {
  World world = weightless_world();
  must(add_terrain(world, std::vector<float>{0, 0, 0, 0, 5, 0, 0, 0, 0}));
  EXPECT_NEAR(must(drop_below(world, {10, 8, 10})), 3, 1e-4F);

  const ShapeDef person{.shape = Capsule{}, .layers = characters};
  const BodyId guard = add(world, {.position = {0, 1.5F, 10}}, person);
  add(world, {.position = {20, 1.5F, 10}}, person);
  const BodyId in_the_open = add(world, {.position = {8, 1.5F, 0}}, person);
  std::vector<Sighting> seen;
  must(look(world, guard, {0, 2, 10}, x_axis, seen));
  ASSERT_EQ(seen.size(), 1U);
  EXPECT_EQ(seen[0].body, in_the_open);

  add(world, static_body, {.shape = Sphere{12}, .mask = characters, .is_sensor = true});
  run(world, 1);
  EXPECT_EQ(count_guests(world, 0), 2);
}

}  // namespace sinew::test::queries_manual
