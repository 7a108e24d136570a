#include "sinew/import/export.hpp"

#include "curves.hpp"

namespace sinew::test {
namespace {

class Export : public testing::Test {
 protected:
  static GltfFile face_file() {
    GltfFile file = leg_file();
    const std::string target = concatenate("{'POSITION':", file.accessor(3, {0, 0, 1, 0, 0, 2, 0, 0, 3}), "}");
    const int mesh = file.mesh(file.triangle(), ",'targets':[" + target + "," + target + "," + target + "]",
                               ",'weights':[0,0,0.5],'extras':{'targetNames':['smile','frown','blink']}");
    file.add("nodes", "'name':'face','extras':{'tags':['head']},'mesh':", mesh);
    return file;
  }

  // Everything that a ChannelDef allows and a glTF sampler does not.
  ClipDef awkward_clip() const {
    using enum ChannelProperty;
    using enum Interpolation;
    return {.name = "awkward",
            .skeleton = model_.skeleton,
            .channels = {{translation, 0, linear, {0, 0, 1, 1, 2}, {9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 2, 0}},
                         {rotation, 0, linear, {0, 1}, {0, 0, 0, 3, 2, 0, 0, 1}},
                         {rotation, 1, cubic_spline, {0, 2}, {0, 0, 0, 0, 0, 0, 0, 2,    1, 0, 0, 0,
                                                              0, 1, 0, 0, 0, 0, 1, 0.5F, 5, 5, 5, 5}},
                         {scale, 1, cubic_spline, {1}, {7, 7, 7, 1, 2, 1, 7, 7, 7}},
                         {morph_weight, 0, step, {0.5F, 1.5F}, {0.2F, 1}},
                         {morph_weight, 1, cubic_spline, {0, 2}, {0, 0, 2, -1, 1, 4}}},
            .duration = 3,
            .events = {{"step", 0.5F}, {"swing", 1, 0.25F}}};
  }

  Prefab round_trip(const Prefab& prefab, const std::vector<ClipDef>& clips = {}) const {
    must(export_glb(prefab, clips, path_));
    return must(import_prefab(path_)).prefab;
  }

  TemporaryFolder folder_;
  std::filesystem::path path_ = folder_.path() / "out.glb";
  Prefab model_ =
      must(import_prefab(folder_.write("in.glb", face_file().glb(replaced(face_file().json(), "[0,2]", "[0,2,3]")))))
          .prefab;
};

TEST_F(Export, KeepsNodesMeshesSkinsAndMaterials) {
  const auto texture = std::make_shared<Texture>(Texture{2, 1, {1, 2, 3, 4, 250, 251, 252, 253}});
  model_.materials[0] = {
      "cloth",         {0.5F, 1, 0, 1}, texture, {.wrap_v = TextureWrap::clamp_to_edge, .mipmaps = false},
      AlphaMode::mask, 0.25F,           true};
  Imported back({round_trip(model_)});
  EXPECT_EQ(back.prefab.skeleton->content_hash(), model_.skeleton->content_hash());
  EXPECT_THAT(back.node(3).tags, testing::ElementsAre("face", "head"));
  Imported original({model_});
  for (int part = 0; part < 2; ++part)
    EXPECT_EQ(back.play(-1, 0).vertex(2, part), original.play(-1, 0).vertex(2, part));
  const Material& material = back.prefab.materials.at(0);
  EXPECT_THAT(material, testing::FieldsAre("cloth", Vec4{0.5F, 1, 0, 1}, testing::NotNull(), testing::_,
                                           AlphaMode::mask, 0.25F, true));
  EXPECT_EQ(material.base_color_texture->pixels, texture->pixels);
  EXPECT_EQ(material.base_color_sampler.wrap_v, TextureWrap::clamp_to_edge);
  EXPECT_FALSE(material.base_color_sampler.mipmaps);
}

TEST_F(Export, KeepsCurvesThatGltfCannotSayAsTheyStand) {
  const auto clip = round_trip(model_, {awkward_clip()}).clips.at(0);
  EXPECT_EQ(clip->duration(), 3);
  EXPECT_THAT(clip->events(),
              testing::ElementsAre(testing::FieldsAre("step", 0.5F, 0), testing::FieldsAre("swing", 1, 0.25F)));
  const ClipDef back = must(import_clip_defs(path_)).at(0);
  EXPECT_TRUE(have_same_poses(back, awkward_clip(), 2e-5F));
  for (const ChannelDef& channel : back.channels) {
    EXPECT_EQ(std::ranges::adjacent_find(channel.times, std::greater_equal()), channel.times.end());
  }
}

TEST_F(Export, DecompressesAClipToWhatItPlays) {
  ClipDef def = awkward_clip();
  def.compression.max_error = 2e-5F;
  const auto clip = must(Clip::create(def));
  const ClipDef curves = must(decompress(clip));
  EXPECT_EQ(curves.events.size(), 2U);
  EXPECT_TRUE(have_same_poses(curves, awkward_clip(), 5e-3F));
  const BoundClip bound = must(BoundClip::create(clip, model_.skeleton));
  for (float time = 0; time < 3; time += 0.0137F) {
    Pose played = model_.skeleton->rest_pose();
    must(sample(bound, time, played));
    for (const int joint : {0, 1}) {
      EXPECT_TRUE(near(to_mat3x4(exact_pose(curves, time).joint(joint)), to_mat3x4(played.joint(joint)), 1e-4F));
    }
  }
}

TEST_F(Export, KeepsABareRigAndAClipThatMovesNothing) {
  const Prefab rig = must(import_bytes(leg_file().glb(), "leg.ani.glb")).prefab;
  const Prefab back = round_trip(rig, {{.name = "wait", .skeleton = rig.skeleton, .duration = 2}});
  EXPECT_EQ(back.skeleton->content_hash(), rig.skeleton->content_hash());
  EXPECT_EQ(back.clips.at(0)->duration(), 2);
}

TEST_F(Export, RefusesWhatDoesNotFitAndKeepsTheEarlierFile) {
  folder_.write("out.glb", "earlier");
  ClipDef stranger{.name = "wag", .skeleton = must(Skeleton::create({.joints = {{"tail"}}}))};
  stranger.channels = {{ChannelProperty::scale, 0, Interpolation::step, {0}, {1, 1, 1}}};
  EXPECT_TRUE(
      fails_with(export_glb(model_, {&stranger, 1}, path_), ErrorCode::mismatch, "1 of its 1 joints are missing"));
  stranger.channels[0].values.pop_back();
  EXPECT_TRUE(fails_with(export_glb(model_, {&stranger, 1}, path_), ErrorCode::invalid_argument, "clip \"wag\""));
  EXPECT_TRUE(fails_with(export_glb({}, {}, path_), ErrorCode::invalid_argument, "no skeleton"));
  EXPECT_TRUE(fails_with(export_glb(model_, {}, folder_.path()), ErrorCode::io, "it is a folder"));
  EXPECT_TRUE(fails_with(find_clip_def({&stranger, 1}, "wga"), ErrorCode::not_found, "did you mean \"wag\""));
  EXPECT_EQ(content_of(path_), "earlier");
}

}  // namespace
}  // namespace sinew::test
