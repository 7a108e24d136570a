#include "sinew/geometry/frustum.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "boxes.hpp"

namespace sinew::test {
namespace {

/// Clip z is `scale` times the camera's z plus `offset`.
Mat4 view_projection(const PerspectiveDef& camera, float scale, float offset) {
  const float focal = 1 / std::tan(camera.field_of_view / 2);
  const Mat4 projection{
      {{focal / camera.aspect_ratio, 0, 0, 0}, {0, focal, 0, 0}, {0, 0, scale, -1}, {0, 0, offset, 0}}};
  return projection * to_mat4(inverse(camera.transform));
}

TEST(Frustum, HoldsWhatTheCameraSees) {
  RandomShapes random;
  for (int round = 0; round < 50; ++round) {
    const float start = random.between(0.5F, 2), end = random.between(5, 20), depth = start - end;
    const PerspectiveDef camera{random.placement(10), random.between(0.3F, 2.5F), random.between(0.5F, 2), start, end};
    const Frustum bounded[] = {
        must(make_frustum(camera)),
        must(make_frustum(view_projection(camera, (end + start) / depth, 2 * end * start / depth),
                          ClipDepth::minus_one_to_one)),
        must(make_frustum(view_projection(camera, end / depth, end * start / depth), ClipDepth::zero_to_one))};
    const Frustum endless = must(make_frustum(view_projection(camera, 0, start), ClipDepth::zero_to_one));

    for (int i = 0; i < 100; ++i) {
      // Within [-1, 1] on each axis is in view. The steps keep clear of the planes.
      const Vec3 view = grid_point(random.below(216), 6) * 0.44F - Vec3{1.1F, 1.1F, 1.1F};
      const float distance = view.z < -1 ? start * 0.9F : lerp(start, end, (view.z + 1) / 2);
      const float half_height = distance * std::tan(camera.field_of_view / 2);
      const Vec3 local{view.x * half_height * camera.aspect_ratio, view.y * half_height, -distance};
      const Aabb point = cube_at(transform_point(camera.transform, local), 0);
      for (const Frustum& frustum : bounded) {
        EXPECT_EQ(may_overlap(frustum, point), max_component(abs(view)) < 1);
        EXPECT_TRUE(may_overlap(frustum, merge(point, cube_at(transform_point(camera.transform, {0, 0, -3})))));
      }
      EXPECT_EQ(may_overlap(endless, point), max(abs(view.x), abs(view.y)) < 1 && view.z > -1);
    }
  }
}

TEST(Frustum, RefusesBadCameras) {
  const std::pair<PerspectiveDef, const char*> cases[] = {
      {{.transform = {{NAN, 0, 0}}}, "position"}, {{.transform = {{}, {0, 0, 0, 0}}}, "rotation"},
      {{.field_of_view = 60}, "field of view"},   {{.aspect_ratio = 0}, "aspect ratio"},
      {{.near_distance = 2000}, "near and far"},  {{.far_distance = NAN}, "near and far"}};
  for (const auto& [camera, words] : cases)
    EXPECT_TRUE(fails_with(make_frustum(camera), ErrorCode::invalid_argument, words));
  const Mat4 zero = to_mat4(diagonal({}));
  EXPECT_TRUE(fails_with(make_frustum(zero * view_projection({}, NAN, 0), ClipDepth::zero_to_one),
                         ErrorCode::invalid_argument, "finite"));
  EXPECT_TRUE(fails_with(make_frustum(zero, ClipDepth::zero_to_one), ErrorCode::invalid_argument, "shows nothing"));
}

}  // namespace
}  // namespace sinew::test
