// How good the trees are. That they find the right boxes is tested with the other indexes.
#include "spatial/aabb_tree.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "boxes.hpp"

namespace sinew::test {
namespace {

class EachTree : public testing::TestWithParam<SpatialIndexKind> {
 protected:
  void insert(const Aabb& bounds) {
    entries_.push_back({bounds, static_cast<std::uint32_t>(entries_.size())});
    tree_.insert(entries_.back());
  }

  /// The levels of a tree whose nodes all have five children.
  double fair_height() const { return std::log(entries_.size()) / std::log(5); }
  void expect_shallow() const { EXPECT_LE(tree_.height(), 2 * fair_height()); }

  /// Nodes looked into by a search the size of a box, over the fair height.
  double mean_detour() const {
    double cost = 0;
    for (const IndexEntry& entry : entries_) cost += tree_.query_cost(entry.bounds);
    return cost / static_cast<double>(entries_.size()) / fair_height();
  }

  void expect_good_under_sorted_insertion(int side) {
    for (int i = 0; i < 8000; ++i) insert(cube_at(grid_point(i, side)));
    expect_shallow();
    EXPECT_LT(mean_detour(), 1.5);
  }

  // A vast box, such as the bounds of a sloping plane, must not draw the others into its own nodes.
  void expect_good_inside(float vast) {
    tree_.insert({cube_at({}, vast), 30000});
    for (int i = 0; i < 30000; ++i) insert(cube_at(random_.vector(0, 80)));
    EXPECT_LT(mean_detour(), 8);
  }

  RandomShapes random_;
  AabbTree tree_{{GetParam(), 0, allocator_or_default(nullptr)}};
  std::vector<IndexEntry> entries_;
};

TEST_P(EachTree, StaysGoodAlongALine) { expect_good_under_sorted_insertion(8000); }
TEST_P(EachTree, StaysGoodAcrossASheet) { expect_good_under_sorted_insertion(90); }
TEST_P(EachTree, StaysGoodThroughABlock) { expect_good_under_sorted_insertion(20); }
TEST_P(EachTree, StaysGoodInsideALargeBox) { expect_good_inside(100); }
TEST_P(EachTree, StaysGoodInsideAnEndlessBox) { expect_good_inside(endless_extent); }

TEST_P(EachTree, StaysShallowWhenEveryBoxIsTheSame) {
  for (int i = 0; i < 5000; ++i) insert(cube_at({}));
  expect_shallow();
}

TEST_P(EachTree, StaysGoodWhileEveryBoxCrossesTheOthers) {
  constexpr int count = 4096;
  constexpr int frames = 40;
  std::vector<Vec3> goals;
  for (int i = 0; i < count; ++i) {
    insert(cube_at(grid_point(i, 16)));
    goals.push_back(random_.vector(0, 40) + x_axis * 10);
  }
  for (int frame = 1; frame <= frames; ++frame) {
    for (int i = 0; i < count; ++i)
      entries_[i].bounds = cube_at(lerp(grid_point(i, 16), goals[i], static_cast<float>(frame) / frames));
    tree_.move(entries_);
  }
  expect_shallow();
  EXPECT_LT(mean_detour(), 2);
}

INSTANTIATE_TEST_SUITE_P(Kinds, EachTree,
                         testing::Values(SpatialIndexKind::bvh_top_down, SpatialIndexKind::bvh_bottom_up,
                                         SpatialIndexKind::bvh_insertion));

}  // namespace
}  // namespace sinew::test
