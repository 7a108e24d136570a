// The code of docs/spatial.md.
#include <gtest/gtest.h>

#include <vector>

#include "sinew/spatial/spatial_index.hpp"
#include "support/results.hpp"

namespace sinew::test {
namespace {

TEST(SpatialManual, KeepsAndSearchesBoxes) {
  SpatialIndex index = must(SpatialIndex::create());
  const ProxyId guard = must(index.insert({{0, 0, 0}, {1, 2, 1}}, /*value=*/7));
  must(index.insert({{0, 0, -9}, {1, 1, -8}}, /*value=*/8));
  must(index.move(guard, {{0, 0, -5}, {1, 2, -4}}));

  std::vector<std::uint64_t> in_view;
  const Frustum view = must(make_frustum({.transform = {.position = {0, 1, 0}}, .far_distance = 6}));
  must(index.find_in_frustum(view, [&](std::uint64_t value) {
    in_view.push_back(value);
    return true;  // Go on.
  }));

  std::uint64_t first = 0;
  must(index.cast_ray({.origin = {0.5F, 0.5F, -20}, .displacement = {0, 0, 20}}, [&](std::uint64_t value, float entry) {
    first = value;
    return entry;  // Nothing further along is of interest.
  }));

  Neighbor room[4];
  const std::span<Neighbor> nearest = must(index.find_nearest({0, 0, 0}, /*max_distance=*/50, room));

  EXPECT_THAT(in_view, testing::ElementsAre(7));
  EXPECT_EQ(first, 8);
  EXPECT_THAT(std::vector(nearest.begin(), nearest.end()),
              testing::ElementsAre(testing::FieldsAre(7, 4), testing::FieldsAre(8, 8)));
}

}  // namespace
}  // namespace sinew::test
