// The containers under the world, against the standard library's and against their own invariants.
#include <algorithm>
#include <set>
#include <utility>

#include "geometry/inertia.hpp"
#include "physics/constraint_graph.hpp"
#include "physics/pair_set.hpp"
#include "worlds.hpp"

namespace sinew::test {
namespace {

TEST(PairSet, AgreesWithAnOrderedSet) {
  PairSet pairs(allocator_or_default(nullptr));
  std::set<ColliderPair> expected;
  Dice dice(4);
  for (int round = 0; round < 50'000; ++round) {
    const int a = dice.below(40);
    const ColliderPair pair{a, a + 1 + dice.below(40)};
    ASSERT_EQ(pairs.contains(pair), expected.contains(pair));
    if (expected.insert(pair).second) {
      pairs.insert(pair);
    } else {
      expected.erase(pair);
      pairs.erase(pair);
    }
  }
}

constexpr int graph_body_count = 12;
constexpr int graph_static_count = 2;

FloatLanes& marks_of(ContactBlock& block) { return block.impulse[2]; }
template <class JointBlock>
FloatLanes& marks_of(JointBlock& block) {
  return block.anchors.impulse[2];
}

/// Every lane belongs to the link that it names and kept the mark that it was given, and no colour repeats a body.
void check_colors(ConstraintGraph& graph, int expected_count) {
  int count = graph.nearby().size();
  for (Color& color : graph.colors()) {
    std::set<std::int32_t> bodies;
    const auto check_lanes = [&](auto& lanes) {
      for (int place = 0; place < lanes.size(); ++place, ++count) {
        const auto [block, lane] = lanes[place];
        const Link& link = graph[block.head.link[lane]];
        ASSERT_EQ(&graph.colors()[link.color], &color);
        ASSERT_EQ(link.place, place);
        ASSERT_EQ(marks_of(block)[lane], block.head.link[lane]);
        ASSERT_EQ(block.head.body_a[lane], link.ends[0].body);
        ASSERT_EQ(block.head.body_b[lane], link.ends[1].body);
        for (const Link::End& end : link.ends) {
          ASSERT_TRUE(end.body < graph_static_count || bodies.insert(end.body).second);
        }
      }
    };
    check_lanes(color.contacts);
    color.joints.for_each(check_lanes);
  }
  EXPECT_EQ(count, expected_count);
  int ends = 0;
  for (int body = 0; body < graph_body_count; ++body) graph.for_each_link(body, [&](std::int32_t) { ++ends; });
  EXPECT_EQ(ends, 2 * expected_count);
}

TEST(ConstraintGraph, StaysProperlyColouredUnderChurn) {
  ConstraintGraph graph(allocator_or_default(nullptr));
  for (int body = 0; body < graph_body_count; ++body) graph.add_body(body, body >= graph_static_count);
  Dice dice(5);
  std::vector<std::int32_t> links;
  const auto any_kind = [&] { return static_cast<LinkKind>(1 + dice.below(3)); };
  const auto mark = [&](std::int32_t link) {
    const auto write = [&](auto lane) { EXPECT_EQ(std::exchange(marks_of(lane.block)[lane.index], link), 0); };
    if (graph[link].kind == LinkKind::contact) write(graph.contact_lane(link));
    if (graph[link].kind == LinkKind::joint) write(graph.joint_lane<BallJointBlock>(link));
  };
  for (int round = 0; round < 4000; ++round) {
    const int choice = links.empty() ? 0 : dice.below(4);
    if (choice < 2) {
      const int b = graph_static_count + dice.below(graph_body_count - graph_static_count), a = dice.below(b);
      mark(links.emplace_back(graph.add(any_kind(), a, b)));
    } else if (const auto chosen = links.begin() + dice.below(links.size()); choice == 2) {
      graph.change_kind(*chosen, any_kind());
      mark(*chosen);
    } else {
      graph.remove(*chosen);
      links.erase(chosen);
    }
    if (round % 50 == 0) check_colors(graph, static_cast<int>(links.size()));
  }
  EXPECT_GT(graph.colors().size(), 64U);
  for (const std::int32_t link : links) graph.remove(link);
  EXPECT_TRUE(graph.colors().empty());
}

TEST(ConstraintGraph, BodiesThatAreNotDynamicUseNoColours) {
  ConstraintGraph graph(allocator_or_default(nullptr));
  graph.add_body(0, false);
  for (int body = 1; body <= 100; ++body) {
    graph.add_body(body, true);
    graph.add(LinkKind::contact, 0, body);
  }
  EXPECT_EQ(graph.colors().size(), 1U);
}

TEST(PrincipalAxes, RebuildTheirTensor) {
  Dice dice(6);
  for (int round = 0; round < 300; ++round) {
    Vec3 moments = Vec3{2, 2, 2} + dice.vector(1);
    if (round % 3 == 0) moments.y = moments.x;
    const Mat3 tensor = change_basis(diagonal(moments), to_mat3(dice.rotation()));
    const PrincipalAxes axes = principal_axes(tensor);
    ASSERT_TRUE(
        near(to_mat3x4(change_basis(diagonal(axes.moments), to_mat3(axes.rotation))), to_mat3x4(tensor), 1e-5F));
  }
}

}  // namespace
}  // namespace sinew::test
