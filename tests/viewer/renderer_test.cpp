#include "pictures.hpp"
#include "sinew/anim/kernels.hpp"
#include "viewer/exhibit.hpp"

namespace sinew::test {
namespace {

bool is_red(Pixel p) { return p.red > p.green + 60 && p.red > p.blue + 60; }
bool is_green(Pixel p) { return p.green > p.red + 60 && p.green > p.blue + 60; }
bool is_blue(Pixel p) { return p.blue > p.red + 90 && p.blue > p.green + 90; }

/// A metre square about the origin, facing +Z.
MeshDef square_def() {
  return {.positions = {{-0.5F, -0.5F, 0}, {0.5F, -0.5F, 0}, {0.5F, 0.5F, 0}, {-0.5F, 0.5F, 0}},
          .normals = {z_axis, z_axis, z_axis, z_axis},
          .texture_coordinates = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
          .indices = {0, 1, 2, 0, 2, 3}};
}

class Rendering : public Drawing {
 protected:
  using Drawing::draw;

  Picture draw(const std::vector<DrawItem>& items) { return draw({items, tint, camera, stage, size}); }

  Pixel pixel_at(const Picture& picture, Vec3 point) const {
    const Vec3 clip = transform_point(camera.view_projection(1), point);
    return picture.at(static_cast<int>((1 + clip.x) / 2 * size.width),
                      static_cast<int>((1 - clip.y) / 2 * size.height));
  }

  const Mesh* keep(MeshDef def) { return meshes_.emplace_back(must(Mesh::create(std::move(def)))).get(); }

  /// The item with its vertices morphed and skinned already, by the library.
  DrawItem baked(const DrawItem& item) {
    const MeshDef& source = item.mesh->def();
    MeshDef def{.positions = source.positions, .normals = source.normals, .indices = source.indices};
    must(skin_mesh(*item.mesh, item.skin_matrices, item.morph_weights, {def.positions, def.normals}));
    return {keep(def), item.material, item.world};
  }

  OrbitCamera camera{.distance = 4, .yaw = 0, .pitch = 0};
  Stage stage{.floor_height = -50};
  Tint tint;
  Material red{.base_color = {1, 0, 0, 1}};
  std::vector<std::shared_ptr<const Mesh>> meshes_;
  const Mesh* square = keep(square_def());
};

TEST_F(Rendering, ARunningMannequinLooksAsItDoesSkinnedByTheLibrary) {
  Exhibit exhibit(open_mannequin());
  exhibit.hold(must(exhibit.model().clip_set->find("run")), 0.3F);
  camera.yaw = 1;
  camera.frame(exhibit.bounds(), 1);
  const std::vector<DrawItem> live(exhibit.draw_items().begin(), exhibit.draw_items().end());
  std::vector<DrawItem> expected, unposed = live;
  for (const DrawItem& item : live) expected.push_back(baked(item));
  for (DrawItem& item : unposed) item.skin_matrices = {};

  EXPECT_LE(differing_pixels(draw(live), draw(expected)), 2);
  EXPECT_GT(differing_pixels(draw(live), draw(unposed)), 200);
}

TEST_F(Rendering, EveryCountOfInfluencesAndMorphsMatchTheLibrary) {
  Mat3x4 matrices[8];
  for (int slot = 0; slot < 8; ++slot) {
    matrices[slot] = to_mat3x4(Transform{{0.3F * (slot % 3 - 1), 0.1F * slot - 0.3F, 0},
                                         to_quat(AxisAngle{normalize(Vec3{1, 1, 2}), 0.15F * slot}),
                                         {1 + 0.1F * slot, 1, 0.5F}});
  }
  const float morph_weights[] = {0.5F, 0, -1};
  for (int influences = 1; influences <= 8; ++influences) {
    MeshDef def = square_def();
    def.influence_count = influences;
    for (int index = 0; index < 4 * influences; ++index) def.slots.push_back((index * 3 + index / 8) % 8);
    def.weights.assign(def.slots.size(), 1.F / influences);
    def.morph_targets = {{.positions = {{}, {}, x_axis, {}}},
                         {.positions = {y_axis, y_axis, y_axis, y_axis}},
                         {.positions = {x_axis / 3, {}, {}, {}}, .normals = {x_axis, x_axis, -x_axis, {}}}};
    const DrawItem item{keep(def), &red, {}, matrices, morph_weights};
    EXPECT_LE(differing_pixels(draw({item}), draw({baked(item)})), 2) << influences;
    EXPECT_GT(differing_pixels(draw({item}), draw({{item.mesh, &red, {}, matrices}})), 100) << influences;
  }
}

TEST_F(Rendering, AShadowFallsWhereTheSunSaysAndHasASoftEdge) {
  camera = {.distance = 8, .yaw = 0, .pitch = 1.4F};
  stage = {.to_sun = {-1, 1, 0}, .shadow_radius = 16};
  const Picture empty = draw(std::vector<DrawItem>());
  const Picture lit =
      draw({{square, &red, to_mat3x4(RigidTransform{{-1, 2, 0}, to_quat(AxisAngle{x_axis, -pi / 2})})}});
  const auto darkening = [&](Vec3 point) { return pixel_at(empty, point).green - pixel_at(lit, point).green; };
  EXPECT_GT(darkening({1, 0, 0}), 40);
  EXPECT_EQ(darkening({1, 0, 1.2F}), 0);
  EXPECT_GT(darkening({1, 0, 0.5F}), 4);
  EXPECT_LT(darkening({1, 0, 0.5F}), darkening({1, 0, 0}) - 4);
}

TEST_F(Rendering, ATextureShowsTheRightWayUpAndIsReadAsSrgb) {
  const Material textured{.base_color_texture = std::make_shared<Texture>(
                              Texture{2, 2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 128, 128, 128, 255}}),
                          .base_color_sampler = {.magnify = TextureFilter::nearest}};
  const Picture picture = draw({{square, &textured}});
  EXPECT_TRUE(is_red(pixel_at(picture, {-0.25F, 0.25F, 0})));
  EXPECT_TRUE(is_green(pixel_at(picture, {0.25F, 0.25F, 0})));
  EXPECT_TRUE(is_blue(pixel_at(picture, {-0.25F, -0.25F, 0})));

  const Material grey{.base_color = {0.2159F, 0.2159F, 0.2159F, 1}};
  EXPECT_LE(difference(pixel_at(picture, {0.25F, -0.25F, 0}), pixel_at(draw({{square, &grey}}), {0.25F, -0.25F, 0})),
            3);
}

TEST_F(Rendering, VertexColorsAndTintsMultiply) {
  const Material white;
  MeshDef def = square_def();
  def.colors.assign(4, {1, 1, 0, 1});
  tint = [](const DrawItem&) { return Vec4{0, 1, 1, 1}; };
  EXPECT_TRUE(is_green(pixel_at(draw({{keep(def), &white}}), {})));
}

TEST_F(Rendering, AlphaIsIgnoredOrCutOrBlendedInAnyOrder) {
  const Material blue{.base_color = {0, 0, 1, 1}};
  const auto over_blue = [&](AlphaMode mode, float alpha) {
    const Material front{.base_color = {1, 0, 0, alpha}, .alpha_mode = mode};
    return pixel_at(draw({{square, &front}, {square, &blue, to_mat3x4(Mat3{}, -z_axis)}}), {});
  };
  EXPECT_TRUE(is_red(over_blue(AlphaMode::opaque, 0)));
  EXPECT_TRUE(is_red(over_blue(AlphaMode::mask, 0.6F)));
  EXPECT_TRUE(is_blue(over_blue(AlphaMode::mask, 0.4F)));
  const Pixel mixed = over_blue(AlphaMode::blend, 0.5F);
  EXPECT_TRUE(mixed.red > mixed.green + 60 && mixed.blue > mixed.green + 60);

  const Material glass{.base_color = {1, 0, 0, 0.4F}, .alpha_mode = AlphaMode::blend};
  const DrawItem front{square, &glass}, back{square, &glass, to_mat3x4(Mat3{}, -z_axis)};
  EXPECT_EQ(differing_pixels(draw({front, back}), draw({back, front})), 0);
  EXPECT_GT(differing_pixels(draw({front, back}), draw({front})), 100);
}

TEST_F(Rendering, MirroredMeshesKeepTheirFrontAndBacksShowOnlyIfDoubleSided) {
  const Picture plain = draw({{square, &red}});
  const Mat3x4 mirror[] = {to_mat3x4(diagonal({-1, 1, 1}))};
  EXPECT_EQ(differing_pixels(draw({{square, &red, mirror[0]}}), plain), 0);

  MeshDef skinned = square_def();
  skinned.influence_count = 1;
  skinned.slots.assign(4, 0);
  skinned.weights.assign(4, 1);
  EXPECT_EQ(differing_pixels(draw({{keep(skinned), &red, {}, mirror}}), plain), 0);

  const Mat3x4 turned = to_mat3x4(diagonal({-1, 1, -1}));
  EXPECT_FALSE(is_red(pixel_at(draw({{square, &red, turned}}), {})));
  red.double_sided = true;
  EXPECT_EQ(differing_pixels(draw({{square, &red, turned}}), plain), 0);
}

TEST_F(Rendering, MissingNormalsAreFlatAndEdgesAreSmoothed) {
  MeshDef def = square_def();
  def.normals.clear();
  const Mat3x4 tilted = to_mat3x4(to_mat3(AxisAngle{z_axis, 0.1F}));
  const Picture picture = draw({{keep(def), &red, tilted}});
  EXPECT_EQ(differing_pixels(picture, draw({{square, &red, tilted}})), 0);

  const Picture empty = draw(std::vector<DrawItem>());
  const Pixel inside = pixel_at(picture, {});
  int partial = 0;
  for (std::size_t index = 0; index < picture.pixels.size(); ++index) {
    partial +=
        difference(picture.pixels[index], inside) > 40 && difference(picture.pixels[index], empty.pixels[index]) > 40;
  }
  EXPECT_GT(partial, 40);
}

TEST_F(Rendering, ACrowdTakesTheDrawCallsOfOneAndEachMemberHasItsOwnPose) {
  const auto model = open_mannequin();
  Scene scene = must(Scene::create());
  for (int index = 0; index < 12; ++index) {
    const Instance instance =
        must(scene.create_instance({model, {{.translation = {index % 4 - 1.5F, -1, -floor(index / 4.F)}}}}));
    must(instance.player->play("run", {.time = 0.06F * index}));
  }
  must(scene.step(0));
  camera.distance = 7;
  const std::vector<DrawItem> crowd(scene.draw_items().begin(), scene.draw_items().end());

  draw(std::vector(crowd.begin(), crowd.begin() + model->parts.size()));
  const int calls_for_one = draw_calls();
  EXPECT_EQ(calls_for_one, 2 * static_cast<int>(model->parts.size()) + 1);
  const Picture instanced = draw(crowd);
  EXPECT_EQ(draw_calls(), calls_for_one);

  std::vector<DrawItem> separate = crowd;
  for (DrawItem& item : separate) item = baked(item);
  EXPECT_LE(differing_pixels(instanced, draw(separate)), 4);
}

}  // namespace
}  // namespace sinew::test
