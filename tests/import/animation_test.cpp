#include "gltf_file.hpp"

namespace sinew::test {
namespace {

using testing::ElementsAre;

constexpr float key_tolerance = 1e-3F;

// One node, with one channel whose values `add_values` supplies.
template <class Component = float>
Imported one_channel(const std::string& path, const std::vector<float>& times, const std::vector<Component>& values,
                     const std::string& interpolation = "LINEAR") {
  GltfFile file;
  const std::string more = std::is_same_v<Component, float> ? "" : ",'normalized':true";
  const int accessor = file.accessor(path == "rotation" ? 4 : 3, values, more);
  file.clip("clip", {{file.add("nodes"), path, times, accessor, interpolation}});
  return Imported(file);
}

float x_at(Imported& model, float time) { return model.play(0, time).local(0).translation.x; }

TEST(RotationKeys, OfEveryEncodingTakeTheShortWay) {
  const std::vector<float> times{0, 1};
  Imported models[] = {
      one_channel("rotation", times, {0, 0, 0, 3, 0, 0, 0.2F, 0.2F}),
      one_channel("rotation", times, {0, 0, 0, 1, 0, 0, -0.7071068F, -0.7071068F}),
      one_channel<std::int8_t>("rotation", times, {0, 0, 0, -128, 0, 0, 90, 90}),
      one_channel<std::uint8_t>("rotation", times, {0, 0, 0, 255, 0, 0, 180, 180}),
      one_channel<std::int16_t>("rotation", times, {0, 0, 0, 32767, 0, 0, -23170, -23170}),
      one_channel<std::uint16_t>("rotation", times, {0, 0, 0, 65535, 0, 0, 46340, 46340}),
  };
  for (Imported& model : models) {
    for (const float time : {0.0F, 0.3F, 1.0F}) {
      EXPECT_TRUE(near(model.play(0, time).local(0).rotation, about_z(90 * time), key_tolerance)) << &model - models;
    }
  }
}

TEST(RotationKeys, OfACubicSplineAreNormalisedAfterwards) {
  Imported model =
      one_channel("rotation", {0, 2},
                  {0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, /**/ 0, 0, 0, 0, 0, 0, 0.6F, 0.8F, 0, 0, 0, 0}, "CUBICSPLINE");
  // Half way, a Hermite curve is the mean of its ends plus an eighth of the span times the leaving tangent.
  EXPECT_TRUE(near(model.play(0, 1).local(0).rotation, to_quat(Vec4{0, 0, 0.3F + 0.25F, 0.9F}), key_tolerance));
}

TEST(RotationKeys, AFastTurnIsASlerp) {
  const Quat end = about_z(170);
  Imported model = one_channel("rotation", {0, 1.0F / 30}, {0, 0, 0, 1, 0, 0, end.z, end.w});
  EXPECT_TRUE(near(model.play(0, 0.25F / 30).local(0).rotation, about_z(42.5F), key_tolerance));
  EXPECT_FALSE(near(nlerp(Quat{}, end, 0.25F), about_z(42.5F), 20 * key_tolerance));
}

TEST(Keys, AStepStaysAStepBesideALinearChannel) {
  GltfFile file;
  const int values = file.accessor(3, {0, 0, 0, 1, 0, 0, 3, 0, 0});
  const int stepped = file.add("nodes"), linear = file.add("nodes");
  file.clip("both",
            {{stepped, "translation", {0, 0.37F, 1}, values, "STEP"}, {linear, "translation", {0, 0.5F, 1}, values}});
  Imported model(must(import_bytes(file.glb())));
  EXPECT_NEAR(x_at(model, 0.3699F), 0, key_tolerance);
  EXPECT_NEAR(model.local(linear).translation.x, 0.7398F, key_tolerance);
  EXPECT_NEAR(x_at(model, 0.37F), 1, key_tolerance);
  EXPECT_NEAR(x_at(model, 0.9999F), 1, key_tolerance);
  EXPECT_NEAR(x_at(model, 1), 3, key_tolerance);
}

TEST(Keys, TheNearestHoldsOutsideTheirRange) {
  Imported late = one_channel("translation", {1.25F, 2}, {4, 0, 0, 7, 0, 0});
  EXPECT_EQ(late.prefab.clips[0]->duration(), 2);
  for (const auto& [time, x] : {std::pair(0.0F, 4), {1.25F, 4}, {1.5F, 5}, {2.0F, 7}, {9.0F, 7}}) {
    EXPECT_NEAR(x_at(late, time), x, key_tolerance) << time;
  }
  for (const float key_time : {0.0F, 1.25F}) {
    Imported single = one_channel("translation", {key_time}, {4, 0, 0});
    EXPECT_EQ(single.prefab.clips[0]->duration(), key_time);
    for (const float time : {0.0F, key_time, 5.0F}) EXPECT_NEAR(x_at(single, time), 4, key_tolerance);
  }
}

TEST(Keys, BeforeTimeZeroAreCutWithoutChangingTheRest) {
  Imported linear = one_channel("translation", {-2, -1, 3}, {9, 0, 0, 0, 0, 0, 4, 0, 0});
  EXPECT_TRUE(linear.warns("before time zero"));
  EXPECT_NEAR(x_at(linear, 0), 1, key_tolerance);
  Imported step = one_channel("translation", {-1, 1}, {2, 0, 0, 4, 0, 0}, "STEP");
  EXPECT_NEAR(x_at(step, 0.5F), 2, key_tolerance);
  Imported over = one_channel("translation", {-2, -1}, {2, 0, 0, 4, 0, 0});
  EXPECT_NEAR(x_at(over, 0), 4, key_tolerance);
  Imported turn = one_channel("rotation", {-1, 2}, {0, 0, 0, 1, 0, 0, 1, 1});
  EXPECT_TRUE(near(turn.play(0, 0).local(0).rotation, about_z(30), key_tolerance));
  // x = t * t * t, whose slope is 3 at both keys.
  Imported cubic =
      one_channel("translation", {-1, 1}, {0, 0, 0, -1, 0, 0, 3, 0, 0, /**/ 3, 0, 0, 1, 0, 0, 0, 0, 0}, "CUBICSPLINE");
  for (const float time : {0.0F, 0.5F, 0.8F}) EXPECT_NEAR(x_at(cubic, time), time * time * time, key_tolerance);
}

TEST(Clips, LeaveAloneWhatTheyDoNotAnimate) {
  GltfFile file;
  file.add("nodes", "'children':[1],'matrix':[0,2,0,0, -2,0,0,0, 0,0,2,0, 5,6,7,1]");
  file.add("nodes", "'rotation':[0,0,1,1],'scale':[1,2,3]");
  file.clip("slide", {{1, "translation", {0, 1}, file.accessor(3, {0, 0, 0, 1, 0, 0})}});
  Imported model(file);
  model.play(0, 1);
  EXPECT_TRUE(near(model.world(0), to_mat3x4(Transform{{5, 6, 7}, about_z(90), {2, 2, 2}}), 1e-5F));
  EXPECT_TRUE(near(to_mat3x4(model.local(1)), to_mat3x4(Transform{x_axis, about_z(90), {1, 2, 3}}), key_tolerance));
}

TEST(Clips, OddChannelsAreLeftOutOrResolved) {
  GltfFile file;
  file.add("nodes");
  const int values = file.accessor(3, {5, 0, 0});
  const auto pointer = [](const char* to) {
    return concatenate("{'sampler':0,'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'", to,
                       "'}}}}");
  };
  file.add("animations", "'samplers':[{'input':", file.accessor(1, {0}), ",'output':", values, "}],'channels':[",
           "{'sampler':0,'target':{'path':'scale'}}, {'sampler':0,'target':{'node':0,'path':'weights'}},",
           pointer("/materials/0/alphaCutoff"), ",", pointer("/nodes/0/translation"), "]");
  file.clip("twice", {{0, "translation", {0}, values}, {0, "translation", {0}, file.accessor(3, {6, 0, 0})}});
  file.clip("empty", {});
  Imported model(file);
  EXPECT_TRUE(near(model.play(0, 0).world(0), to_mat3x4(Mat3{}, {5, 0, 0}), key_tolerance));
  EXPECT_NEAR(model.play(1, 0).local(0).translation.x, 6, key_tolerance);
  EXPECT_EQ(model.prefab.clips.at(2)->duration(), 0);
  for (const char* words : {"target no node", "no morph targets", "the last one is used"})
    EXPECT_TRUE(model.warns(words));
}

TEST(Clips, AllStayAddressableByName) {
  GltfFile file;
  for (const char* name : {"walk", "", "walk", "walk#2", "走路", "clip_1"}) file.clip(name, {});
  const Imported model(file);
  std::vector<std::string> names;
  for (const auto& clip : model.prefab.clips) names.push_back(clip->name());
  EXPECT_THAT(names, ElementsAre("walk", "clip_1#2", "walk#3", "walk#2", "走路", "clip_1"));
  for (int i = 0; i < 6; ++i) EXPECT_EQ(must(model.prefab.clip_set->find(names[i])), i);
}

TEST(Clips, ChoosingSomeChangesNothingElse) {
  GltfFile file = leg_file();
  file.clip("shift", {{2, "translation", {0}, file.accessor(3, {1, 0, 0})}});
  const Prefab all = must(import_bytes(file.glb())).prefab;
  const auto keep_lift = [](int index, std::string_view name) { return index == 0 && name == "lift"; };
  const Prefab one = must(import_bytes(file.glb(), "model.glb", {.keep_clip = keep_lift})).prefab;
  ASSERT_EQ(one.clips.size(), 1U);
  EXPECT_EQ(one.clips[0]->content_hash(), all.clips[0]->content_hash());
  EXPECT_EQ(one.skeleton->content_hash(), all.skeleton->content_hash());
}

TEST(Clips, TheirDefinitionsAreTheFilesCurves) {
  const TemporaryFolder folder;
  const std::filesystem::path source = folder.write("leg.glb", leg_file().glb());
  const std::vector<ClipDef> defs = must(import_clip_defs(source, {.max_error = 0.002F}));
  ASSERT_EQ(defs.size(), 1U);
  EXPECT_THAT(defs[0].channels.at(0).values, ElementsAre(0, 0, 0, 0, 1, 0));
  EXPECT_EQ(defs[0].compression.max_error, 0.002F);
  EXPECT_EQ(must(Clip::create(defs[0]))->content_hash(),
            must(import_prefab(source, {.max_error = 0.002F})).prefab.clips[0]->content_hash());
  for (const float bound : {0.0F, not_a_number}) {
    EXPECT_TRUE(fails_with(import_prefab(source, {.max_error = bound}), ErrorCode::invalid_argument, "error bound"));
  }
}

GltfFile face_file() {
  GltfFile file;
  const std::string triangle = file.triangle();
  const int along_x = file.accessor(3, {1, 0, 0, 1, 0, 0, 1, 0, 0}),
            along_z = file.accessor(3, {0, 0, 1, 0, 0, 0, 0, 0, 0});
  file.mesh(triangle + file.influences(0),
            concatenate(",'targets':[{'POSITION':", along_x, "},{'POSITION':", along_z, "}]"),
            ",'weights':[0.5,0],'extras':{'targetNames':['smile']}");
  file.add("nodes", "'name':'face','mesh':0,'skin':0");
  file.add("nodes", "'name':'mask','mesh':0,'weights':[0,2]");
  file.add("nodes", "'name':'neck','rotation':[0,0,1,1]");
  file.add("skins", "'joints':[2]");
  const int weights = file.accessor(1, {0, 0, 0, 4, 0, 0, /**/ 0, 0, 2, 0, 0, 0});
  file.clip("talk", {{0, "weights", {0, 1}, weights, "CUBICSPLINE"}});
  return file;
}

TEST(Morphs, AreAppliedBeforeSkinningWithEachNodesOwnWeights) {
  Imported model(face_file());
  EXPECT_THAT(model.prefab.skeleton->morph_names(), ElementsAre("face/smile", "face/1", "mask/smile", "mask/1"));
  EXPECT_TRUE(near(model.vertex(0, 0), {0, 0.5F, 0}, 1e-5F));
  EXPECT_TRUE(near(model.vertex(0, 1), {0, 0, 2}, 1e-5F));
  model.play(0, 0.5F);
  EXPECT_TRUE(near(model.vertex(0, 0), {0, 1, 2}, key_tolerance));
  EXPECT_TRUE(near(model.vertex(0, 1), {0, 0, 2}, 1e-5F));
}

TEST(Morphs, AreKeptInAnAniFile) {
  Imported model(face_file(), "face.ani.glb");
  EXPECT_TRUE(model.prefab.parts.empty());
  EXPECT_EQ(model.prefab.skeleton->content_hash(), Imported(face_file()).prefab.skeleton->content_hash());
  EXPECT_NEAR(model.play(0, 1).pose.morph_weights()[0], 2, key_tolerance);
}

}  // namespace
}  // namespace sinew::test
