#include "arm_prefab.hpp"

namespace sinew::test {
namespace {

TEST(Frame, GathersTheSensorEventsOfAllItsTicks) {
  Scene scene = must(Scene::create());
  must(scene.world().create_body({.type = BodyType::static_body}, {.is_sensor = true}));
  must(scene.world().create_body({.type = BodyType::kinematic, .position = {-2, 0, 0}, .linear_velocity = {45, 0, 0}},
                                 {.shape = Sphere{}}));
  ASSERT_EQ(must(scene.step(0.11F)), 6);
  ASSERT_EQ(scene.events().sensors.size(), 2U);
  EXPECT_EQ(scene.events().sensors[0].kind, SensorEventKind::enter);
  EXPECT_EQ(scene.events().sensors[1].kind, SensorEventKind::exit);
  must(scene.step(0));
  EXPECT_TRUE(scene.events().sensors.empty());
}

}  // namespace
}  // namespace sinew::test
