#include <gtest/gtest.h>

#include <cmath>

#include "boxes.hpp"

namespace sinew::test {
namespace {

constexpr ErrorCode invalid = ErrorCode::invalid_argument;

TEST(SpatialIndex, RefusesBadDefinitions) {
  EXPECT_TRUE(fails_with(SpatialIndex::create({static_cast<SpatialIndexKind>(99)}), invalid, "kind 99"));
  for (const float size : {NAN, INFINITY, -1.0F, 1e-9F})
    EXPECT_TRUE(fails_with(SpatialIndex::create({.cell_size = size}), invalid, "cell size"));
}

TEST(SpatialIndex, RefusesBadBoxesAndChangesNothing) {
  Mirror mirror({});
  mirror.insert(cube_at({}));
  const ProxyId proxy = mirror.items[0].proxy;
  Collector found;
  const std::pair<Aabb, const char*> cases[] = {{{{NAN, 0, 0}, {}}, "lower corner"},
                                                {{{}, {0, INFINITY, 0}}, "upper corner"},
                                                {{{}, {0, 0, 1e20F}}, "within"},
                                                {{{}, {1, -1, 1}}, "negative size"}};
  for (const auto& [box, words] : cases) {
    const ProxyMove moves[] = {{proxy, cube_at(x_axis)}, {proxy, box}};
    EXPECT_TRUE(fails_with(mirror.index.insert(box, 0), invalid, words));
    EXPECT_TRUE(fails_with(mirror.index.move(moves), invalid, words));
    EXPECT_TRUE(fails_with(mirror.index.find_in_box(box, found), invalid, words));
    EXPECT_TRUE(fails_with(mirror.index.cast_box(box, x_axis, found), invalid, words));
  }
  EXPECT_EQ(mirror.index.size(), 1);
  EXPECT_EQ(must(mirror.index.bounds(proxy)), cube_at({}));
  EXPECT_EQ(found.values, Values{});
}

TEST(SpatialIndex, RefusesBadSearches) {
  const SpatialIndex index = must(SpatialIndex::create());
  const Vec3 bad{0, NAN, 0};
  Collector found;
  Neighbor room[1];
  EXPECT_TRUE(fails_with(index.find_in_sphere(bad, 1, found), invalid, "centre"));
  EXPECT_TRUE(fails_with(index.find_in_sphere({}, -1, found), invalid, "radius"));
  EXPECT_TRUE(fails_with(index.find_nearest(bad, 1, room), invalid, "point"));
  EXPECT_TRUE(fails_with(index.find_nearest({}, NAN, room), invalid, "distance"));
  EXPECT_TRUE(fails_with(index.cast_ray({bad, {}}, found), invalid, "origin"));
  EXPECT_TRUE(fails_with(index.cast_ray({{}, bad}, found), invalid, "displacement"));
  EXPECT_TRUE(fails_with(index.cast_box({}, bad, found), invalid, "displacement"));
  EXPECT_TRUE(fails_with(index.find_in_frustum({{Plane{}, Plane{bad}}}, found), invalid, "plane 1"));
}

TEST(SpatialIndex, RefusesStaleProxies) {
  SpatialIndex index = must(SpatialIndex::create());
  const ProxyId removed = must(index.insert(cube_at({}), 1));
  must(index.remove(removed));
  const ProxyId successor = must(index.insert(cube_at({}), 2));
  for (const ProxyId stale : {removed, ProxyId{}, ProxyId{7, 1}}) {
    EXPECT_FALSE(index.contains(stale));
    EXPECT_TRUE(fails_with(index.move(stale, cube_at({})), ErrorCode::stale_id, "proxy"));
    EXPECT_TRUE(fails_with(index.remove(stale), ErrorCode::stale_id, "proxy"));
    EXPECT_TRUE(fails_with(index.bounds(stale), ErrorCode::stale_id, "proxy"));
    EXPECT_TRUE(fails_with(index.value(stale), ErrorCode::stale_id, "proxy"));
  }
  EXPECT_EQ(must(index.value(successor)), 2);
}

}  // namespace
}  // namespace sinew::test
