#include "viewer/model_viewer.hpp"

#include "pictures.hpp"
#include "support/math.hpp"

namespace sinew::test {
namespace {

using testing::HasSubstr;
using Viewing = Drawing;

std::shared_ptr<const Prefab> make_pyramid(float scale) {
  const auto skeleton = must(Skeleton::create({}));
  const auto mesh = must(Mesh::create(
      {.positions = {{0, 2, 0}, {-1, 0, 1}, {1, 0, 1}, {0, 0, -1}}, .indices = {0, 1, 2, 0, 2, 3, 0, 3, 1}}));
  return std::make_shared<Prefab>(Prefab{.skeleton = skeleton,
                                         .clip_set = must(ClipSet::create(skeleton, {})),
                                         .materials = {{.base_color = {1, 0, 0, 1}}},
                                         .nodes = {{.local = {Vec3{30, 5, -20} * scale, {}, {scale, scale, scale}}}},
                                         .parts = {{.mesh = mesh}}});
}

Shot without_items(Shot shot) {
  shot.items = {};
  return shot;
}

TEST_F(Viewing, AModelLooksTheSameAtAnyScale) {
  const std::shared_ptr<const Prefab> models[] = {make_pyramid(1), make_pyramid(0x1p-16F), make_pyramid(0x1p16F)};
  ModelViewer plain(models[0], {}, {}, size);
  const Picture expected = draw(plain.shot());
  EXPECT_GT(differing_pixels(expected, draw(without_items(plain.shot()))), size.width * size.height / 8);
  for (const auto& model : models) {
    EXPECT_LE(differing_pixels(draw(ModelViewer(model, {}, {}, size).shot()), expected), 4);
  }
}

TEST_F(Viewing, AFileWithNoMeshShowsItsBones) {
  ModelViewer viewer(open_model(SINEW_SOURCE_DIR "/assets/mannequin.ani.glb"), "run", 0.F, size);
  const Picture first = draw(viewer.shot());
  EXPECT_GT(differing_pixels(first, draw(without_items(viewer.shot()))), 150);
  viewer.update({.seconds = 0.1F, .keys = {Key::space}}, size);
  EXPECT_GT(differing_pixels(first, draw(viewer.shot())), 50);
}

TEST(ModelViewer, KeysPauseRestartAndChangeTheClip) {
  const PixelSize size;
  ModelViewer viewer(open_mannequin(), "walk", {}, size);
  const auto pose_after = [&](const Input& input) {
    viewer.update(input, size);
    return viewer.shot().items[0].skin_matrices.back();
  };
  const Mat3x4 start = pose_after({});
  EXPECT_FALSE(near(pose_after({.seconds = 0.1F}), start, 0.01F));

  const Mat3x4 paused = pose_after({.keys = {Key::space}});
  EXPECT_THAT(viewer.title(), HasSubstr("walk (2 of 9, paused)"));
  EXPECT_FALSE(near(paused, start, 0.01F));
  EXPECT_TRUE(near(pose_after({.seconds = 0.1F}), paused, 1e-5F));
  EXPECT_TRUE(near(pose_after({.keys = {Key::r}}), start, 1e-5F));

  EXPECT_FALSE(near(pose_after({.keys = {Key::right}}), start, 0.01F));
  EXPECT_THAT(viewer.title(), HasSubstr("run"));
  pose_after({.keys = {Key::right, Key::left, Key::left}});
  EXPECT_THAT(viewer.title(), HasSubstr("walk"));
}

TEST(ModelViewer, TheFloorStaysUnderAModelThatAClipDipsThroughIt) {
  Prefab model = *open_mannequin();
  const ChannelDef dip{.property = ChannelProperty::translation, .times = {0, 1}, .values = {0, 3, 0, 0, -3, 0}};
  model.clips = {must(Clip::create({.name = "dip", .skeleton = model.skeleton, .channels = {dip}, .duration = 1}))};
  model.clip_set = must(ClipSet::create(model.skeleton, model.clips));
  EXPECT_EQ(ModelViewer(std::make_shared<Prefab>(model), {}, {}, {}).shot().stage.floor_height, 0);
  EXPECT_EQ(ModelViewer(make_pyramid(1), {}, {}, {}).shot().stage.floor_height, 5);
}

TEST(OrbitCamera, FramesEveryCornerAndFollowsTheMouse) {
  const Aabb bounds{{10, 0, 0}, {18, 1, 3}};
  OrbitCamera camera;
  camera.frame(bounds, 0.5F);
  const auto on_screen = [&](Vec3 point) { return transform_point(camera.view_projection(0.5F), point); };
  float widest = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 clip = abs(on_screen({corner & 1 ? 10.F : 18.F, corner & 2 ? 0.F : 1.F, corner & 4 ? 0.F : 3.F}));
    EXPECT_LT(clip.z, 1);
    widest = max(widest, max(clip.x, clip.y));
  }
  EXPECT_TRUE(widest > 0.9F && widest < 1) << widest;

  const OrbitCamera before = camera;
  camera.steer({.pan = {0.1F, 0.2F}});
  EXPECT_NEAR(on_screen(before.target).x, 0.4F, 1e-4F);
  EXPECT_NEAR(on_screen(before.target).y, -0.4F, 1e-4F);
  camera.steer({.turn = {0.1F, 9}, .wheel = 2});
  EXPECT_LT(camera.distance, before.distance);
  EXPECT_LT(camera.yaw, before.yaw);
  EXPECT_LT(camera.pitch, pi / 2);
}

}  // namespace
}  // namespace sinew::test
