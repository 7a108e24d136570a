#include <gtest/gtest.h>

#include <cfenv>
#include <cmath>

#include "boxes.hpp"
#include "sinew/core/jobs.hpp"
#include "spatial/probe.hpp"
#include "support/counting_allocator.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test {
namespace {

void expect_same_pairs(const Mirror& mirror) {
  std::vector<std::pair<std::uint64_t, std::uint64_t>> found, expected;
  mirror.index.find_pairs([&](std::uint64_t a, std::uint64_t b) { found.emplace_back(std::minmax(a, b)); });
  std::sort(found.begin(), found.end());
  for (auto a = mirror.items.begin(); a != mirror.items.end(); ++a) {
    for (auto b = a + 1; b != mirror.items.end(); ++b) {
      if (overlaps(a->bounds, b->bounds)) expected.emplace_back(a->value, b->value);
    }
  }
  EXPECT_EQ(found, expected);
}

float squared_gap(const Aabb& box, Vec3 point) { return length_squared(min(max(point, box.lower), box.upper) - point); }

void expect_same_regions(const Mirror& mirror, const Aabb& region, float scale, RandomShapes& random) {
  Collector found;
  must(mirror.index.find_in_box(region, found));
  EXPECT_EQ(found.take_sorted(), mirror.brute_force([&](const Aabb& box) { return overlaps(box, region); }));

  const float radius = static_cast<float>(random.below(12)) / 2 * scale;
  must(mirror.index.find_in_sphere(region.upper, radius, found));
  EXPECT_EQ(found.take_sorted(),
            mirror.brute_force([&](const Aabb& box) { return squared_gap(box, region.upper) <= radius * radius; }));

  const Frustum frustum =
      must(make_frustum({{region.upper, random.rotation()}, random.between(0.1F, 2), 1.5F, 0, 20 * scale}));
  must(mirror.index.find_in_frustum(frustum, found));
  EXPECT_EQ(found.take_sorted(), mirror.brute_force([&](const Aabb& box) { return may_overlap(frustum, box); }));
}

void expect_same_nearest(const Mirror& mirror, Vec3 point, float max_distance, std::size_t count) {
  std::vector<std::pair<float, std::uint64_t>> found, expected;
  std::vector<Neighbor> room(count);
  for (const Neighbor& near : must(mirror.index.find_nearest(point, max_distance, room)))
    found.emplace_back(near.distance, near.value);
  for (const Mirror::Item& item : mirror.items) {
    const float gap = squared_gap(item.bounds, point);
    if (gap <= max_distance * max_distance) expected.emplace_back(sqrt(gap), item.value);
  }
  std::sort(expected.begin(), expected.end());
  expected.resize(std::min(count, expected.size()));
  EXPECT_EQ(found, expected);
}

void expect_same_casts(const Mirror& mirror, const Aabb& start, Vec3 displacement) {
  Collector found;
  const RayProbe swept({center_of(start), displacement}, half_extents_of(start));
  must(mirror.index.cast_box(start, displacement, found));
  EXPECT_EQ(found.take_sorted(), mirror.brute_force([&](const Aabb& box) { return key_of(swept, box) <= 1; }));

  const Ray ray{start.upper, displacement};
  const RayProbe probe(ray);
  must(mirror.index.cast_ray(ray, found));
  EXPECT_EQ(found.take_sorted(), mirror.brute_force([&](const Aabb& box) { return key_of(probe, box) <= 1; }));

  // The closest of the boxes that the ray starts outside.
  float closest = 1, expected = 1;
  must(mirror.index.cast_ray(ray, [&](std::uint64_t, float fraction) {
    EXPECT_LE(fraction, closest);
    return closest = fraction > 0 ? fraction : closest;
  }));
  for (const Mirror::Item& item : mirror.items) {
    if (const float key = key_of(probe, item.bounds); key > 0) expected = min(expected, key);
  }
  EXPECT_EQ(closest, expected);
}

void expect_same_searches(const Mirror& mirror, const Aabb& region, float scale, RandomShapes& random) {
  expect_same_regions(mirror, region, scale, random);
  expect_same_nearest(mirror, region.lower, random.below(2) == 0 ? INFINITY : 4 * scale, random.below(20));
  Vec3 displacement = random.vector(-30, 30) * scale;
  for (int axis = 0; axis < 3; ++axis) displacement[axis] *= random.below(4) == 0 ? 0 : 1;
  expect_same_casts(mirror, region, displacement);
}

/// Random inserts, moves and removals, in spells of growth and decline, in a scene that is scaled and then shifted.
void churn(const SpatialIndexDef& def, int turns, float scale, Vec3 shift) {
  RandomShapes random;
  Mirror mirror(def);
  const auto fresh_box = [&] {
    const Aabb box = any_bounds(random);
    return shifted({box.lower * scale, box.upper * scale}, shift);
  };
  const auto move_of = [&](Mirror::Item& item) {
    item.bounds = random.below(8) == 0 ? fresh_box() : shifted(item.bounds, random.vector(-0.3F, 0.3F) * scale);
    return ProxyMove{item.proxy, item.bounds};
  };
  for (int turn = 0; turn < turns && !testing::Test::HasFailure(); ++turn) {
    const int count = mirror.index.size();
    const int action = random.below(200);
    if (count == 0 || action < (turn / 1500 % 2 == 0 ? 120 : 20)) {
      mirror.insert(fresh_box());
    } else if (action < 140) {
      mirror.remove(random.below(count));
    } else if (action < 196) {
      const auto [proxy, bounds] = move_of(mirror.items[random.below(count)]);
      must(mirror.index.move(proxy, bounds));
      EXPECT_EQ(must(mirror.index.bounds(proxy)), bounds);
    } else if (action < 199) {
      std::vector<ProxyMove> moves(random.below(count));
      for (ProxyMove& move : moves) move = move_of(mirror.items[random.below(count)]);
      must(mirror.index.move(moves));
    } else if (random.below(4) == 0) {
      mirror.index.optimize();
    }
    if (turn % 5 == 0) expect_same_searches(mirror, fresh_box(), scale, random);
    if (turn % 200 == 0) expect_same_pairs(mirror);
  }
  EXPECT_EQ(mirror.index.size(), mirror.items.size());
}

class EachIndex : public testing::TestWithParam<int> {
 protected:
  static SpatialIndexDef def(float cell_size = 0, Allocator* allocator = nullptr) {
    return {static_cast<SpatialIndexKind>(GetParam()), cell_size, allocator};
  }
};

TEST_P(EachIndex, AgreesWithBruteForce) { churn(def(), 6000, 1, {}); }

TEST_P(EachIndex, AgreesWithBruteForceOnEveryVectorTarget) {
  for_each_vector_target([] { churn(def(), 600, 1, {}); });
}

TEST_P(EachIndex, AgreesWithBruteForceWhereRoundingIsCoarse) {
  churn(def(), 1000, 1, {3e6F, -1e5F, 1e7F});
  churn(def(), 1000, 1e-7F, {});
  churn(def(), 1000, 1e-30F, {});
}

TEST_P(EachIndex, AgreesWithBruteForceWhateverTheCellSize) {
  for (const float cell_size : {1e-5F, 1.0F, 3.0F, 1e6F}) churn(def(cell_size), 700, 1, {});
}

TEST_P(EachIndex, CopesWithAwkwardLayouts) {
  using Layout = Aabb (*)(int);
  const Layout same = [](int) { return cube_at({}); };
  const Layout points_on_a_line = [](int i) { return cube_at(grid_point(i, 1000), 0); };
  const Layout nested = [](int i) { return cube_at({}, static_cast<float>(i)); };
  const Layout ever_further = [](int i) { return cube_at(x_axis * std::pow(1.3F, static_cast<float>(i - 290)), 0); };
  const Layout ever_larger = [](int i) { return cube_at({}, std::pow(1.2F, static_cast<float>(i - 240))); };
  const Layout widening_gaps = [](int i) { return cube_at(x_axis * static_cast<float>(i * i)); };
  RandomShapes random;
  for (const Layout layout : {same, points_on_a_line, nested, ever_further, ever_larger, widening_gaps}) {
    Mirror mirror(def());
    for (int i = 0; i < 400; ++i) mirror.insert(layout(i));
    for (int round = 0; round < 2; ++round, mirror.index.optimize()) {
      expect_same_pairs(mirror);
      for (int i = 0; i < 400; i += 40) expect_same_searches(mirror, layout(i), 1, random);
    }
  }
}

TEST_P(EachIndex, KeepsTheOrderOfMovesInAHugeBatch) {
  RandomShapes random;
  Mirror mirror(def());
  for (int i = 0; i < 1000; ++i) mirror.insert(any_bounds(random));
  std::vector<ProxyMove> moves(10'000);
  for (ProxyMove& move : moves) {
    Mirror::Item& item = mirror.items[random.below(1000)];
    move = {item.proxy, item.bounds = shifted(item.bounds, random.vector(-1, 1))};
  }
  must(mirror.index.move(moves));
  for (const Mirror::Item& item : mirror.items) EXPECT_EQ(must(mirror.index.bounds(item.proxy)), item.bounds);
  expect_same_pairs(mirror);
}

TEST_P(EachIndex, FindsNothingWhenEmpty) {
  RandomShapes random;
  Mirror mirror(def());
  for (int round = 0; round < 2; ++round) {
    expect_same_searches(mirror, cube_at({}, 100), 1, random);
    expect_same_pairs(mirror);
    mirror.index.optimize();
    for (int i = 0; i < 100; ++i) mirror.insert(any_bounds(random));
    while (!mirror.items.empty()) mirror.remove(0);
  }
}

TEST_P(EachIndex, StopsWhenTold) {
  Mirror mirror(def());
  for (int i = 0; i < 300; ++i) mirror.insert(cube_at(grid_point(i, 7), i % 10 == 0 ? 20 : 1));
  int visits = 0;
  const auto stop = [&](std::uint64_t) { return ++visits < 0; };
  must(mirror.index.find_in_box(cube_at({}, 3), stop));
  must(mirror.index.find_in_sphere({}, 3, stop));
  must(mirror.index.find_in_frustum(must(make_frustum({{{3, 3, 20}}})), stop));
  must(mirror.index.cast_ray({{}, {7, 7, 7}}, [&](std::uint64_t value, float) { return stop(value) ? 1.0F : -1.0F; }));
  EXPECT_EQ(visits, 4);
}

TEST_P(EachIndex, CastsNearBoxesFirst) {
  Mirror mirror(def());
  for (int i = 0; i < 4000; ++i) mirror.insert(cube_at(grid_point(i * 7 % 4000, 1000)));
  for (const float way : {-1.0F, 1.0F}) {
    int visits = 0;
    must(mirror.index.cast_ray({{500 - way * 600, 0, 1}, {way * 1200, 0, 0}}, [&](std::uint64_t, float fraction) {
      ++visits;
      return fraction;
    }));
    EXPECT_THAT(visits, testing::AllOf(testing::Ge(1), testing::Le(12)));
  }
}

TEST_P(EachIndex, AllocatesOnlyToHoldMoreThanEver) {
  CountingAllocator allocator, stray;
  Allocator* const usual = std::pmr::set_default_resource(&stray);
  RandomShapes random;
  {
    Mirror mirror(def(0, &allocator));
    for (int i = 0; i < 1024; ++i) mirror.insert(any_bounds(random));
    const std::size_t allocations = allocator.allocations();
    EXPECT_GT(allocations, 0);
    for (int turn = 0; turn < 5000; ++turn) {
      must(mirror.index.move(mirror.items[random.below(1024)].proxy, any_bounds(random)));
      mirror.remove(random.below(1024));
      mirror.insert(any_bounds(random));
    }
    EXPECT_EQ(allocator.allocations(), allocations);
  }
  std::pmr::set_default_resource(usual);
  EXPECT_EQ(allocator.bytes_in_use(), 0);
  EXPECT_EQ(stray.allocations(), 0);
}

TEST_P(EachIndex, AnswersManyThreadsAtOnce) {
  RandomShapes random;
  Mirror mirror(def());
  for (int i = 0; i < 300; ++i) mirror.insert(any_bounds(random));
  ThreadPool(4).run(100, [&](int i) {
    RandomShapes own = random;
    expect_same_searches(mirror, mirror.items[i].bounds, 1, own);
  });
}

TEST_P(EachIndex, VisitsInTheSameOrderWhateverTheTargetOrRoundingMode) {
  RandomShapes random;
  std::vector<Aabb> boxes(300);
  for (Aabb& box : boxes) box = any_bounds(random);
  const auto visits_under = [&](int rounding) {
    std::fesetround(rounding);
    Mirror mirror(def());
    Collector found;
    for (const Aabb& box : boxes) mirror.insert(box);
    for (const Aabb& box : boxes) must(mirror.index.cast_ray({box.upper, box.lower}, found));
    mirror.index.find_pairs([&](std::uint64_t a, std::uint64_t) { found(a); });
    std::fesetround(FE_TONEAREST);
    return found.values;
  };
  const Values expected = visits_under(FE_TONEAREST);
  for_each_vector_target([&] { EXPECT_EQ(visits_under(FE_UPWARD), expected); });
}

INSTANTIATE_TEST_SUITE_P(Kinds, EachIndex, testing::Range(0, static_cast<int>(SpatialIndexKind::bsp_tree) + 1));

/// The textbook slab test, in double precision, against `box` grown by `margin`.
bool crosses(const Ray& ray, const Aabb& box, double margin) {
  double entry = 0, exit = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const double low = double{box.lower[axis]} - ray.origin[axis] - margin;
    const double high = double{box.upper[axis]} - ray.origin[axis] + margin;
    if (const double along = ray.displacement[axis]; along != 0) {
      entry = std::max(entry, std::min(low / along, high / along));
      exit = std::min(exit, std::max(low / along, high / along));
    } else if (low > 0 || high < 0) {
      return false;
    }
  }
  return entry <= exit;
}

TEST(RayProbe, NeverLosesABoxThatItGrazesNorFindsOneThatIsClear) {
  RandomShapes random;
  int hits = 0;
  for (int i = 0; i < 50000; ++i) {
    const Aabb box = cube_at(i % 2 == 0 ? random.vector(-9, 9) : grid_point(random.below(27), 3), 0.5F);
    const Vec3 origin = grid_point(random.below(216), 6) * 0.5F;
    const Vec3 corner{box.lower.x, box.upper.y, (i % 3 == 0 ? box.lower : box.upper).z};
    const Ray ray{origin, (corner - origin) * (static_cast<float>(random.below(4)) / 2)};
    const bool is_hit = key_of(RayProbe(ray), box) <= 1;
    ASSERT_TRUE(is_hit ? crosses(ray, box, 2e-5) : !crosses(ray, box, 0)) << i;
    hits += is_hit ? 1 : 0;
  }
  EXPECT_THAT(hits, testing::AllOf(testing::Gt(20000), testing::Lt(30000)));
}

}  // namespace
}  // namespace sinew::test
