#include <algorithm>
#include <limits>
#include <thread>

#include "geometry/random_surfaces.hpp"
#include "worlds.hpp"

namespace sinew::test::queries {

template <class Found>
std::vector<std::uint64_t> values_of(const std::vector<Found>& found) {
  std::vector<std::uint64_t> values(found.size());
  std::transform(found.begin(), found.end(), values.begin(), [](const ShapeRef& ref) { return ref.shape_value; });
  return values;
}

/// Shapes of every kind on bodies of every type, which move, vanish and are put elsewhere.
class Clutter {
 public:
  explicit Clutter(JobSystem* jobs = nullptr) : world(must(World::create({.jobs = jobs}))) {
    add(world, static_body, {.shape = Plane{y_axis, -9}});
    add(world, static_body, {.shape = random_field(random, 20, 14, 1, 10), .offset = {{-7, -7, -7}}});
    add(world, {.type = BodyType::kinematic, .angular_velocity = y_axis}, {.shape = random_soup(random, 20, 5)});
    for (int i = 0; i < 90; ++i) add_one();
  }

  void stir() {
    run(world, 3);
    for (int i = 0; i < 4; ++i) {
      std::swap(bodies_[random.below(static_cast<int>(bodies_.size()))], bodies_.back());
      must(world.destroy_body(bodies_.back()));
      bodies_.pop_back();
      add_one();
      must(world.set_transform(bodies_[random.below(static_cast<int>(bodies_.size()))], random.placement(7)));
    }
  }

  /// Calls `visit(id, shape, pose)` for each shape on one of the layers, by index.
  template <class Visit>
  void for_each_shape(LayerBits mask, const Visit& visit) const {
    std::vector<ShapeId> shapes;
    for (const BodyId body : every_body()) {
      for (const ShapeId shape : must(world.shapes_of(body))) shapes.push_back(shape);
    }
    std::sort(shapes.begin(), shapes.end());
    for (const ShapeId id : shapes) {
      const ShapeDef def = must(world.shape_def(id));
      if ((def.layers & mask) != 0) visit(id, def.shape, must(world.transform(must(world.body_of(id)))) * def.offset);
    }
  }

  Ray ray() { return {random.vector(-8, 8), random.vector(-12, 12)}; }

  RandomShapes random;
  World world;

 private:
  std::vector<BodyId> every_body() const {
    std::vector<BodyId> all = bodies_;
    all.insert(all.end(), {{0, 1}, {1, 1}, {2, 1}});
    return all;
  }

  void add_one() {
    const auto type = static_cast<BodyType>(random.below(3));
    const Vec3 velocity = type == BodyType::static_body ? Vec3{} : random.vector(-9, 9);
    bodies_.push_back(must(world.create_body({type, random.vector(-7, 7), random.rotation(), velocity, velocity})));
    for (int count = 1 + random.below(2); count > 0; --count) {
      must(world.create_shape(bodies_.back(), {.shape = random_convex(random),
                                               .offset = random.placement(1),
                                               .layers = LayerBits{1} << (31 * random.below(3))}));
    }
  }

  std::vector<BodyId> bodies_;
};

/// Calls `check(clutter, filter)` many times as the world changes.
template <class Check>
void in_clutter(const Check& check) {
  Clutter clutter;
  for (int trial = 0; trial < 120 && !testing::Test::HasFailure(); ++trial) {
    if (trial % 10 == 9) clutter.stir();
    check(clutter, QueryFilter{.mask = trial % 2 == 0 ? all_layers : ~LayerBits{1}});
  }
}

template <class Found>
std::vector<ShapeId> sorted_ids(const std::vector<Found>& found) {
  std::vector<ShapeId> ids(found.size());
  std::transform(found.begin(), found.end(), ids.begin(), [](const ShapeRef& ref) { return ref.shape; });
  std::sort(ids.begin(), ids.end());
  return ids;
}

template <class Cast>
void expect_hits(const Clutter& clutter, const QueryFilter& filter, const std::vector<QueryHit>& all,
                 const std::optional<QueryHit>& closest, const Cast& cast_at) {
  std::vector<ShapeId> expected;
  float least = 2;
  clutter.for_each_shape(filter.mask, [&](ShapeId id, const Shape& shape, const RigidTransform& pose) {
    const std::optional<CastHit> hit = must(cast_at(shape, pose));
    if (!hit) return;
    expected.push_back(id);
    least = min(least, hit->fraction);
  });
  ASSERT_EQ(sorted_ids(all), expected);
  ASSERT_EQ(closest.has_value(), !all.empty());
  if (!closest) return;
  EXPECT_TRUE(std::is_sorted(all.begin(), all.end(), [](auto& a, auto& b) { return a.fraction < b.fraction; }));
  EXPECT_NEAR(closest->fraction, least, 1e-3F);
  EXPECT_TRUE(closest->shape == all[0].shape && closest->fraction == all[0].fraction);
  EXPECT_EQ(closest->body, must(clutter.world.body_of(closest->shape)));
}

TEST(Queries, RaysHitWhatBruteForceHits) {
  std::vector<QueryHit> all;
  in_clutter([&](Clutter& clutter, const QueryFilter& filter) {
    const Ray ray = clutter.ray();
    const WorldQueries queries = clutter.world.queries();
    must(queries.cast_ray_all(ray, all, filter));
    EXPECT_EQ(must(queries.cast_ray_any(ray, filter)), !all.empty());
    expect_hits(clutter, filter, all, must(queries.cast_ray(ray, filter)),
                [&](const Shape& shape, const RigidTransform& pose) { return cast_ray(shape, pose, ray); });
  });
}

TEST(Queries, CastsHitWhatBruteForceHits) {
  std::vector<QueryHit> all;
  in_clutter([&](Clutter& clutter, const QueryFilter& filter) {
    const ShapeCast cast{random_convex(clutter.random), clutter.random.placement(8), clutter.random.vector(-8, 8)};
    must(clutter.world.queries().cast_shape_all(cast, all, filter));
    expect_hits(clutter, filter, all, must(clutter.world.queries().cast_shape(cast, filter)),
                [&](const Shape& shape, const RigidTransform& pose) { return cast_shape(shape, pose, cast); });
  });
}

TEST(Queries, OverlapsAndClosestPointsAreThoseOfBruteForce) {
  std::vector<ShapeRef> found;
  in_clutter([&](Clutter& clutter, const QueryFilter& filter) {
    const Shape region = Box{clutter.random.vector(0.5F, 3)};
    const RigidTransform place = clutter.random.placement(9);
    std::vector<ShapeId> expected;
    float least = 1.5F;
    clutter.for_each_shape(filter.mask, [&](ShapeId id, const Shape& shape, const RigidTransform& pose) {
      if (must(shapes_overlap(shape, pose, region, place))) expected.push_back(id);
      least = min(least, must(closest_point(shape, pose, place.position)).distance);
    });
    must(clutter.world.queries().overlap(region, place, found, filter));
    EXPECT_EQ(sorted_ids(found), expected);
    const auto closest = must(clutter.world.queries().closest_point(place.position, 1.5F, filter));
    EXPECT_NEAR(closest ? closest->distance : 1.5F, least, 1e-3F);
  });
}

TEST(Queries, FrustumKeepsWhatReachesInsideEveryPlane) {
  std::vector<ShapeRef> found;
  in_clutter([&](Clutter& clutter, QueryFilter filter) {
    filter.mask = ~LayerBits{1};
    const Frustum frustum = must(make_frustum({.transform = clutter.random.placement(6), .far_distance = 9}));
    std::vector<ShapeId> expected;
    clutter.for_each_shape(filter.mask, [&](ShapeId id, const Shape& shape, const RigidTransform& pose) {
      const auto reaches = [&](const Plane& plane) { return must(shapes_overlap(plane, {}, shape, pose)); };
      if (std::all_of(frustum.planes.begin(), frustum.planes.end(), reaches)) expected.push_back(id);
    });
    must(clutter.world.queries().in_frustum(frustum, found, filter));
    EXPECT_EQ(sorted_ids(found), expected);
  });
}

TEST(Queries, BatchesAndThreadsGetTheSameBits) {
  ThreadPool pool(3);
  Clutter clutter(&pool);
  clutter.stir();
  std::vector<Ray> rays(7000);
  for (Ray& ray : rays) ray = clutter.ray();
  const WorldQueries queries = clutter.world.queries();

  std::vector<std::thread> threads(3);
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      std::vector<std::optional<QueryHit>> hits(rays.size(), QueryHit{});
      must(queries.cast_rays(rays, hits));
      for (std::size_t i = 0; i < rays.size(); ++i) {
        const auto alone = must(queries.cast_ray(rays[i]));
        ASSERT_EQ(alone.has_value(), hits[i].has_value());
        ASSERT_TRUE(!alone || (alone->shape == hits[i]->shape && alone->point == hits[i]->point));
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
}

TEST(Queries, EachPartOfAFilterLeavesItsShapesOut) {
  World world = weightless_world();
  const BodyId first = add(world, static_body, {.user_value = 1});
  add(world, static_body, {.group = 7, .user_value = 2});
  add(world, static_body, {.layers = 2, .mask = 0, .user_value = 3});
  add(world, static_body, {.is_sensor = true, .user_value = 4});
  add(world, {.user_value = 50}, {.user_value = 5});
  const auto seen = [&](const QueryFilter& filter) {
    std::vector<QueryHit> hits;
    must(world.queries().cast_ray_all({y_axis, -y_axis}, hits, filter));
    return values_of(hits);
  };
  using testing::ElementsAre;
  EXPECT_THAT(seen({}), ElementsAre(1, 2, 3, 5));
  EXPECT_THAT(seen({.mask = 2}), ElementsAre(3));
  EXPECT_THAT(seen({.group = 7, .ignored_body = first}), ElementsAre(3, 5));
  EXPECT_THAT(seen({.include_sensors = true}), ElementsAre(1, 2, 3, 4, 5));
  EXPECT_THAT(seen({.accept = [](const ShapeRef& ref) { return ref.body_value == 50; }}), ElementsAre(5));
}

class Sight : public testing::Test {
 protected:
  BodyId put(std::uint64_t value, Vec3 position, const Shape& shape = Sphere{}) {
    return add(world_, {.type = BodyType::static_body, .position = position},
               {.shape = shape, .layers = value == 0 ? 1U : 2U, .user_value = value});
  }
  std::vector<std::uint64_t> seen(const ViewCone& cone) {
    std::vector<Sighting> sightings;
    must(world_.queries().in_view(cone, sightings, {.mask = 2}));
    return values_of(sightings);
  }

  World world_ = weightless_world();
};

TEST_F(Sight, ReachesWhatIsPartlyInTheConeNearestFirst) {
  put(1, {0, 0, -10.4F});
  put(2, {0, 2, -10.4F});
  put(3, {5.6F, 0, -5});
  put(4, {-5.8F, 0, -5});
  put(5, {0, 0, 3});
  EXPECT_THAT(seen({}), testing::ElementsAre(3, 1));
  EXPECT_THAT(seen({.half_angle = pi}), testing::ElementsAre(5, 3, 4, 1));
  EXPECT_THAT(seen({.direction = {0, 0, 9}, .half_angle = 0.001F}), testing::ElementsAre(5));
}

TEST_F(Sight, IsBlockedByOthersButNotByTheObserver) {
  const BodyId observer = put(9, {});
  put(0, {0, -1, 0}, Plane{});
  put(0, {0, 0, -4}, Box{{2, 0.5F, 0.1F}});
  put(1, {0, 0, -6});
  put(2, {1.5F, 0, -6}, Capsule{0.3F, 0.7F});  // Its head shows over the wall.
  EXPECT_THAT(seen({.observer = observer}), testing::ElementsAre(2));
  EXPECT_THAT(seen({}), testing::ElementsAre(9));
}

TEST_F(Sight, FindsAnyUnhiddenShapeThatHasAPointWellInside) {
  RandomShapes random;
  int inside_count = 0;
  for (int trial = 0; trial < 500; ++trial) {
    const Shape shape = random_convex(random);
    const ViewCone cone{random.vector(-4, 4), random.direction(), random.between(0.2F, 2), random.between(2, 7)};
    const BodyId body = put(1, {}, shape);
    bool has_point_inside = false;
    for (int sample = 0; sample < 20 && !has_point_inside; ++sample) {
      const Vec3 offset = must(closest_point(shape, {}, random.direction() * 3)).point - cone.eye;
      has_point_inside =
          length(offset) < 0.97F * cone.range && angle_between(offset, cone.direction) < 0.97F * cone.half_angle;
    }
    inside_count += static_cast<int>(has_point_inside);
    ASSERT_TRUE(!has_point_inside || !seen(cone).empty()) << trial;
    must(world_.destroy_body(body));
  }
  EXPECT_GT(inside_count, 80);
}

TEST(Queries, RefuseBadInputAndLeaveTheResultsAlone) {
  const World world = grounded_world();
  const WorldQueries queries = world.queries();
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const auto refused = [](const auto& result, const char* words) {
    return fails_with(result, ErrorCode::invalid_argument, words);
  };
  std::vector<QueryHit> hits(1);
  std::vector<ShapeRef> shapes(1);
  std::vector<Sighting> sightings(1);
  std::vector<std::optional<QueryHit>> batch(2);
  const std::vector<Ray> rays{{y_axis, -y_axis * 2}, {{nan, 0, 0}}};
  EXPECT_TRUE(refused(queries.cast_ray(rays[1]), "origin"));
  EXPECT_TRUE(refused(queries.cast_ray_any({{}, {1e30F, 0, 0}}), "displacement"));
  EXPECT_TRUE(refused(queries.cast_ray_all(rays[1], hits), "origin"));
  EXPECT_TRUE(refused(queries.cast_rays(rays, batch), "ray 1"));
  EXPECT_TRUE(refused(queries.cast_rays(rays, {}), "room for 0"));
  EXPECT_TRUE(refused(queries.cast_shape({Plane{}}), "convex"));
  EXPECT_TRUE(refused(queries.cast_shape_all({Sphere{-1}}, hits), "radius"));
  EXPECT_TRUE(refused(queries.overlap(Box{}, {{}, {0, 0, 0, nan}}, shapes), "rotation"));
  EXPECT_TRUE(refused(queries.closest_point({}, -1), "distance"));
  EXPECT_TRUE(refused(queries.in_frustum({{Plane{{nan, 0, 0}}}}, shapes), "normal"));
  EXPECT_TRUE(refused(queries.in_view({.direction = {}}, sightings), "direction"));
  EXPECT_TRUE(refused(queries.in_view({.half_angle = 4}, sightings), "half angle"));
  EXPECT_TRUE(refused(queries.in_view({.range = nan}, sightings), "range"));
  EXPECT_TRUE(hits.size() == 1 && shapes.size() == 1 && sightings.size() == 1 && !batch[0]);
}

}  // namespace sinew::test::queries
