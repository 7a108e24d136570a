#include <set>

#include "geometry/hull_data.hpp"
#include "geometry/random_clouds.hpp"

extern "C" {
#include <libqhull_r/qhull_ra.h>
}

namespace sinew::test::hulls {

constexpr HullDef no_budget{.max_vertices = max_hull_vertices};

struct QhullAnswer {
  double volume = 0;
  double area = 0;
  int face_count = 0;
  std::set<int> vertices;
};

QhullAnswer ask_qhull(const Points& points) {
  std::vector<coordT> coordinates;
  for (const Vec3 point : points) coordinates.insert(coordinates.end(), {point.x, point.y, point.z});
  const auto state = std::make_unique<qhT>();
  qhT* qh = state.get();
  qh_zero(qh, stderr);
  std::string options = "qhull Pp";
  if (qh_new_qhull(qh, 3, static_cast<int>(points.size()), coordinates.data(), 0, options.data(), nullptr, stderr) !=
      0) {
    throw std::runtime_error("Qhull failed");
  }
  qh_getarea(qh, qh->facet_list);
  QhullAnswer answer{qh->totvol, qh->totarea, qh->num_facets};
  for (const vertexT* vertex = qh->vertex_list; vertex->next != nullptr; vertex = vertex->next) {
    answer.vertices.insert(qh_pointid(qh, vertex->point));
  }
  int pieces_left = 0, bytes_left = 0;
  qh_freeqhull(qh, 0);
  qh_memfreeshort(qh, &pieces_left, &bytes_left);
  return answer;
}

float height_above(const ConvexHull& hull, Vec3 point) {
  float height = -endless_extent;
  for (const HullFace& face : data_of(hull).faces) height = max(height, dot(face.normal, point) - face.offset);
  return height;
}

void check_face(const HullData& hull, int face) {
  const auto corners = hull.corners_of(face), edges = hull.edges_of(face);
  const auto at = [&](std::size_t i) { return to_precise(hull.points[corners[i % corners.size()]]); };
  const PreciseVec3 normal = to_precise(hull.faces[face].normal);
  ASSERT_GE(corners.size(), 3U);
  ASSERT_NEAR(length(normal), 1, 1e-6);
  std::set<int> neighbors;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const HalfEdge& edge = hull.half_edges[edges[i]];
    ASSERT_TRUE(edge.face == face && edge.origin == corners[i] && hull.half_edges[edge.next].previous == edges[i]);
    ASSERT_EQ(hull.end_of(edges[i]), corners[(i + 1) % corners.size()]);
    ASSERT_TRUE(neighbors.insert(hull.half_edges[twin_of(edges[i])].face).second) << "two faces share two edges";
    ASSERT_NEAR(dot(normal, at(i)), hull.faces[face].offset, 2 * hull.tolerance);
    ASSERT_GT(dot(cross(at(i + 1) - at(i), at(i + 2) - at(i + 1)), normal), 0);
  }
}

/// All that hull_data.hpp promises.
void check_soundness(const ConvexHull& convex_hull) {
  const HullData& hull = data_of(convex_hull);
  ASSERT_EQ(std::ssize(hull.points) - hull.edge_count() + hull.face_count(), 2);
  ASSERT_EQ(hull.face_edges.size(), hull.half_edges.size());
  ASSERT_EQ(hull.spokes.size(), hull.half_edges.size());
  for (int face = 0; face < hull.face_count(); ++face) ASSERT_NO_FATAL_FAILURE(check_face(hull, face));
  for (int vertex = 0; vertex < std::ssize(hull.points); ++vertex) {
    ASSERT_GE(hull.spokes_of(vertex).size(), 3U);
    for (const int spoke : hull.spokes_of(vertex)) ASSERT_EQ(hull.half_edges[spoke].origin, vertex);
    ASSERT_LE(height_above(hull, hull.points[vertex]), hull.tolerance);
    ASSERT_EQ((Vec3{hull.rows[0][vertex], hull.rows[1][vertex], hull.rows[2][vertex]}), hull.points[vertex]);
  }
  ASSERT_NEAR(-height_above(hull, hull.solid.center), hull.inner_radius, 2 * hull.tolerance);
}

TEST(ConvexHull, HasExactlyQhullsVerticesAndFaceCount) {
  RandomClouds random;
  for (int trial = 0; trial < 60; ++trial) {
    // Coarse coordinates keep every corner far above the tolerance, and make many points coplanar.
    Points points = random.cloud(trial % 2, 4 + random.below(300));
    for (Vec3& point : points) point = Vec3{floor(point.x * 12), floor(point.y * 12), floor(point.z * 12)};
    const auto hull = must(ConvexHull::create(points, no_budget));
    const QhullAnswer expected = ask_qhull(points);
    Points vertices;
    for (const int index : expected.vertices) vertices.push_back(points[index]);
    ASSERT_TRUE(std::ranges::is_permutation(hull->vertices(), vertices)) << "trial " << trial;
    ASSERT_EQ(hull->face_count(), expected.face_count);
    ASSERT_NEAR(hull->volume() / expected.volume, 1, 1e-6);
  }
}

TEST(ConvexHull, IsSoundAndHasQhullsVolumeOnAwkwardClouds) {
  RandomClouds random;
  for (int trial = 0; trial < 800; ++trial) {
    SCOPED_TRACE(trial);
    const Points points = moved(random.cloud(trial % RandomClouds::kind_count, random.below(400)),
                                random.distortion(trial % 5 == 0 ? 1000 : 4));
    const auto hull = must(ConvexHull::create(points, no_budget));
    ASSERT_NO_FATAL_FAILURE(check_soundness(*hull));
    const float tolerance = data_of(*hull).tolerance;
    for (const Vec3 point : points) ASSERT_LE(height_above(*hull, point), 4 * tolerance);
    const QhullAnswer expected = ask_qhull(points);
    ASSERT_NEAR(hull->volume(), expected.volume, expected.area * tolerance);
  }
}

TEST(ConvexHull, MakesSixFacesOfAnyBoxAtAnyBudget) {
  RandomClouds random;
  for (int trial = 0; trial < 300; ++trial) {
    const Points points = moved(random.cloud(RandomClouds::box_surface, random.below(500)), random.distortion(20));
    const auto hull = must(ConvexHull::create(points, {.max_vertices = 8 + trial % 3 * 50}));
    ASSERT_EQ(hull->vertices().size(), 8U) << "trial " << trial;
    ASSERT_EQ(hull->face_count(), 6) << "trial " << trial;
  }
}

TEST(ConvexHull, MakesOneFaceOfEachCapOfAPrism) {
  RandomClouds random;
  for (int sides = 3; sides <= 128; ++sides) {
    const auto hull = must(ConvexHull::create(moved(prism(sides, 1, 0.7F), random.placement(3))));
    ASSERT_EQ(hull->face_count(), sides + 2);
  }
}

TEST(ConvexHull, SpendsItsBudgetOnWhatStandsOut) {
  RandomClouds random;
  const Points ball = random.cloud(RandomClouds::sphere, 5000);
  for (const auto& [budget, least_share] : {std::pair{4, 0.04F}, {16, 0.5F}, {64, 0.85F}, {1024, 0.98F}}) {
    const auto hull = must(ConvexHull::create(ball, {.max_vertices = budget}));
    ASSERT_NO_FATAL_FAILURE(check_soundness(*hull));
    EXPECT_EQ(std::ssize(hull->vertices()), budget);
    EXPECT_GT(hull->volume(), least_share * 4 * pi / 3);
  }
}

TEST(ConvexHull, TakesAMillionPoints) {
  RandomClouds random;
  const Points points = moved(random.cloud(RandomClouds::box_surface, 1'000'000), random.placement(1));
  const auto hull = must(ConvexHull::create(points));
  EXPECT_EQ(hull->face_count(), 6);
  EXPECT_NEAR(hull->volume(), 8, 1e-4F);
}

TEST(ConvexHull, IsMadeAgainExactlyFromItsOwnVertices) {
  RandomClouds random;
  for (int trial = 0; trial < 160; ++trial) {
    const Points points = moved(random.cloud(trial % RandomClouds::kind_count, 200), random.distortion(4));
    const auto first = must(ConvexHull::create(points, {.max_vertices = 4 + random.below(100)}));
    const auto second = must(ConvexHull::create(first->vertices(), no_budget));
    ASSERT_EQ(data_of(*first).points, data_of(*second).points);
    ASSERT_EQ(data_of(*first).face_corners, data_of(*second).face_corners);
    ASSERT_EQ(first->volume(), second->volume());
  }
}

TEST(ConvexHull, ShowsItsFaces) {
  const auto hull = must(ConvexHull::create(box_corners({1, 2, 3})));
  EXPECT_EQ(hull->bounds(), (Aabb{{-1, -2, -3}, {1, 2, 3}}));
  for (int index = 0; index < 6; ++index) {
    const HullPolygon face = hull->face(index);
    ASSERT_EQ(face.corners.size(), 4U);
    for (const int corner : face.corners)
      EXPECT_EQ(dot(face.plane.normal, hull->vertices()[corner]), face.plane.offset);
  }
  EXPECT_TRUE(hull->face(-1).corners.empty() && hull->face(6).corners.empty());
}

TEST(ConvexHull, RefusesPointsWithNoVolume) {
  RandomClouds random;
  for (int trial = 0; trial < 300; ++trial) {
    Transform flatten = random.distortion(4);
    for (int axis = 0; axis <= trial % 3; ++axis) flatten.scale[axis] = 0;
    const Points points = moved(random.cloud(trial % RandomClouds::kind_count, random.below(100)), flatten);
    ASSERT_TRUE(is_invalid(ConvexHull::create(points), "no volume")) << "trial " << trial;
  }
  EXPECT_TRUE(is_invalid(ConvexHull::create(Points{x_axis, y_axis, z_axis}), "no volume"));
  EXPECT_TRUE(is_invalid(ConvexHull::create(box_corners({1e-30F, 1e-30F, 1e-42F})), "no volume"));
  EXPECT_TRUE(ConvexHull::create(box_corners({100, 0.001F, 100})));
  EXPECT_TRUE(ConvexHull::create(box_corners(Vec3{1, 1, 1} * max_shape_size)));
  EXPECT_TRUE(ConvexHull::create(box_corners(Vec3{1, 1, 1} * min_shape_size)));
}

TEST(ConvexHull, RefusesBadNumbers) {
  EXPECT_TRUE(is_invalid(ConvexHull::create({}), "no points"));
  Points points = box_corners({1, 1, 1});
  for (const int budget : {-1, 3, max_hull_vertices + 1}) {
    EXPECT_TRUE(is_invalid(ConvexHull::create(points, {.max_vertices = budget}), "max_vertices"));
  }
  for (const float number : unusable_numbers) {
    points[5].y = number;
    EXPECT_TRUE(is_invalid(ConvexHull::create(points), "point 5"));
  }
}

}  // namespace sinew::test::hulls
