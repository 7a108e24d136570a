#include "sinew/physics/debug_draw.hpp"

#include <map>

#include "physics/floors.hpp"
#include "sinew/collision/shape_queries.hpp"
#include "sinew/geometry/bounding_volumes.hpp"

namespace sinew::test {
namespace {

struct Sketch : DebugDraw {
  Aabb region() const override { return box; }
  void line(Vec3 from, Vec3 to, DebugItem item) override { ends[item].insert(ends[item].end(), {from, to}); }
  void point(Vec3 position, DebugItem item) override { points[item].push_back(position); }

  Aabb box = expand({}, 100);
  std::map<DebugItem, std::vector<Vec3>> ends, points;
};

TEST(DebugDrawing, OutlinesLieOnTheirShapesAndSpanThem) {
  const RigidTransform pose{{1, 2, 3}, from_rotation_vector({0.3F, 1, -0.5F})};
  for (const Shape& shape : {Shape(Sphere{}), Shape(Capsule{}), Shape(Box{{1, 2, 3}}), Shape(Cylinder{}),
                             hull_of_box({3, 2, 1}), level_field(4, 3), Soup().cube({}, {1, 1, 2}).shape()}) {
    World world = weightless_world();
    put(world, shape, pose.position, pose.rotation);
    Sketch sketch;
    world.draw(sketch);
    std::vector<Vec3>& ends = sketch.ends[DebugItem::static_shape];
    for (Vec3& end : ends) {
      EXPECT_NEAR(must(closest_point(shape, pose, end)).distance, 0, 1e-4F);
      end = transform_point(inverse(pose), end);
    }
    EXPECT_TRUE(near(must(fit_aabb(ends)).lower, bounds_of(shape).lower, 1e-4F));
    EXPECT_TRUE(near(must(fit_aabb(ends)).upper, bounds_of(shape).upper, 1e-4F));
  }
}

TEST(DebugDrawing, ShowsContactsAndSleepWithinTheRegion) {
  World world = grounded_world();
  for (const float x : {0.0F, 50.0F}) {
    for (const float y : {0.5F, 1.5F}) add(world, {.position = {x, y, 0}});
  }
  run(world, 90);
  Sketch sketch;
  sketch.box = expand({}, 5);
  world.draw(sketch);
  EXPECT_EQ(sketch.ends[DebugItem::sleeping_shape].size(), 2U * 24);
  EXPECT_EQ(sketch.points[DebugItem::contact].size(), 8U);
  EXPECT_EQ(sketch.points[DebugItem::center_of_mass].size(), 2U);
  EXPECT_TRUE(sketch.ends[DebugItem::bounds].empty());
  for (const Vec3 end : sketch.ends[DebugItem::static_shape]) EXPECT_EQ(end.y, 0);
}

}  // namespace
}  // namespace sinew::test
