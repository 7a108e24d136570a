#include "spatial/aabb_tree.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "geometry/random_shapes.hpp"
#include "sinew/core/jobs.hpp"
#include "support/counting_allocator.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test {
namespace {

using Values = std::vector<std::uint32_t>;

/// A tree beside a plain list of the same boxes.
struct Mirror {
  struct Item {
    Aabb bounds;
    std::uint32_t value;
    AabbTree::Proxy proxy;
  };

  void insert(const Aabb& bounds) {
    items.push_back({bounds, next_value, tree.insert(bounds, next_value)});
    ++next_value;
  }
  void move(Item& item, const Aabb& bounds) { tree.move(item.proxy, item.bounds = bounds); }
  void remove(int index) {
    tree.remove(items[index].proxy);
    items.erase(items.begin() + index);
  }

  Values found(const Aabb& region) const {
    Values values;
    tree.query(region, [&](std::uint32_t value) { values.push_back(value); });
    std::sort(values.begin(), values.end());
    return values;
  }
  Values expected(const Aabb& region) const {
    Values values;
    for (const Item& item : items) {
      if (overlaps(item.bounds, region)) values.push_back(item.value);
    }
    return values;
  }

  /// Nodes looked into by a query the size of a box, over the least that are possible.
  double mean_detour() const {
    double cost = 0;
    for (const Item& item : items) cost += tree.query_cost(item.bounds);
    return cost / static_cast<double>(items.size()) / tree.height();
  }

  AabbTree tree;
  std::vector<Item> items;
  std::uint32_t next_value = 0;
};

Aabb cube_at(Vec3 center, float half = 0.45F) { return expand({center, center}, half); }

Vec3 grid_point(int index, int side) {
  const int x = index % side, z = index / side % side, y = index / (side * side);
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

/// Of all sizes, with points, repeats, shared faces and the bounds of planes among them.
Aabb any_bounds(RandomShapes& random) {
  const int kind = random.below(100);
  if (kind == 0) return bounds_of(Plane{y_axis, random.between(-10, 0)});
  if (kind < 20) return cube_at(grid_point(random.below(64), 4), kind < 5 ? 0 : 0.5F);
  const Vec3 lower = random.vector(-10, 10);
  return {lower, lower + random.vector(0, kind < 25 ? 12 : 2)};
}

void expect_shallow(const AabbTree& tree) {
  EXPECT_LE(tree.height(), 1 + std::log(std::max(tree.size(), 1U)) / std::log(3));
}

TEST(AabbTree, FindsNothingWhenEmpty) {
  Mirror mirror;
  EXPECT_EQ(mirror.found(cube_at({}, 100)), Values{});
  mirror.insert(cube_at({}));
  mirror.remove(0);
  EXPECT_EQ(mirror.found(cube_at({}, 100)), Values{});
}

TEST(AabbTree, AgreesWithBruteForceAsItGrowsAndShrinks) {
  RandomShapes random;
  for_each_vector_target([&] {
    Mirror mirror;
    for (int turn = 0; turn < 12000; ++turn) {
      const int insert_chance = turn / 3000 % 2 == 0 ? 55 : 10;
      const int action = random.below(100);
      const int count = static_cast<int>(mirror.items.size());
      if (count == 0 || action < insert_chance) {
        mirror.insert(any_bounds(random));
      } else if (action < 65) {
        mirror.remove(random.below(count));
      } else {
        Mirror::Item& item = mirror.items[random.below(count)];
        const Vec3 nudge = random.vector(-0.2F, 0.2F);
        mirror.move(item,
                    action < 85 ? Aabb{item.bounds.lower + nudge, item.bounds.upper + nudge} : any_bounds(random));
        ASSERT_EQ(mirror.tree.bounds(item.proxy), item.bounds);
        ASSERT_EQ(mirror.tree.value(item.proxy), item.value);
      }
      const Aabb region = any_bounds(random);
      ASSERT_EQ(mirror.found(region), mirror.expected(region)) << "turn " << turn;
      ASSERT_EQ(mirror.tree.size(), mirror.items.size());
      expect_shallow(mirror.tree);
    }
  });
}

TEST(AabbTree, StaysGoodUnderSortedInsertion) {
  for (const int side : {8000, 90, 20}) {  // A line, a sheet and a block.
    Mirror mirror;
    for (int i = 0; i < 8000; ++i) mirror.insert(cube_at(grid_point(i, side)));
    expect_shallow(mirror.tree);
    EXPECT_LT(mirror.mean_detour(), 1.5) << side;
  }
}

// A vast box, such as the bounds of a sloping plane, must not draw the others into its own nodes.
TEST(AabbTree, StaysGoodWithManyBoxesInsideAVastOne) {
  RandomShapes random;
  for (const float vast : {100.0F, endless_extent}) {
    Mirror mirror;
    mirror.tree.insert(cube_at({}, vast), 0);
    for (int i = 0; i < 30000; ++i) mirror.insert(cube_at(random.vector(0, 80)));
    EXPECT_LT(mirror.mean_detour(), 8) << vast;
  }
}

TEST(AabbTree, StaysShallowWhenEveryBoxIsTheSame) {
  Mirror mirror;
  for (int i = 0; i < 5000; ++i) mirror.insert(cube_at({}));
  expect_shallow(mirror.tree);
  EXPECT_EQ(mirror.found(cube_at({})), mirror.expected(cube_at({})));
}

TEST(AabbTree, StaysGoodWhileEveryBoxCrossesTheOthers) {
  constexpr int count = 4096;
  constexpr int frames = 40;
  RandomShapes random;
  Mirror mirror;
  std::vector<Vec3> goals;
  for (int i = 0; i < count; ++i) {
    mirror.insert(cube_at(grid_point(i, 16)));
    goals.push_back(random.vector(0, 40) + x_axis * 10);
  }
  for (int frame = 1; frame <= frames; ++frame) {
    for (int i = 0; i < count; ++i) {
      mirror.move(mirror.items[i], cube_at(lerp(grid_point(i, 16), goals[i], static_cast<float>(frame) / frames)));
    }
  }
  expect_shallow(mirror.tree);
  EXPECT_LT(mirror.mean_detour(), 2);
}

TEST(AabbTree, AllocatesOnlyToHoldMoreThanEver) {
  CountingAllocator allocator;
  RandomShapes random;
  {
    AabbTree tree(&allocator);
    std::vector<AabbTree::Proxy> proxies(1024);
    for (AabbTree::Proxy& proxy : proxies) proxy = tree.insert(any_bounds(random), 0);
    const std::size_t allocations = allocator.allocations();
    EXPECT_GT(allocations, 0);
    for (int turn = 0; turn < 20000; ++turn) {
      tree.move(proxies[random.below(1024)], any_bounds(random));
      AabbTree::Proxy& proxy = proxies[random.below(1024)];
      tree.remove(proxy);
      proxy = tree.insert(any_bounds(random), 0);
    }
    EXPECT_EQ(allocator.allocations(), allocations);
  }
  EXPECT_EQ(allocator.bytes_in_use(), 0);
}

TEST(AabbTree, AnswersManyThreadsAtOnce) {
  RandomShapes random;
  Mirror mirror;
  for (int i = 0; i < 1000; ++i) mirror.insert(any_bounds(random));
  ThreadPool(4).run(1000, [&](int i) {
    const Aabb& region = mirror.items[i].bounds;
    EXPECT_EQ(mirror.found(region), mirror.expected(region));
  });
}

}  // namespace
}  // namespace sinew::test
