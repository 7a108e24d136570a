#include "sinew/import/anim_file.hpp"

#include <random>

#include "curves.hpp"

namespace sinew::test {
namespace {

std::string quoted_json(std::string text) {
  std::ranges::replace(text, '\'', '"');
  return text;
}

// A joint "a" that rests a quarter turn about z, and a morph "m". The members begin on line 2.
std::string anim_text(const std::string& members) {
  return quoted_json(
      "{'version':1,'frame_rate':10,'skeleton':{'joints':[{'name':'a','translation':[0,0,5],'rotation':[0,0,1,1]}],"
      "'morphs':[{'name':'m'}]},\n" +
      members + "}");
}

ClipDef baked(const std::string& members) {
  const AnimFile file = must(parse_anim(anim_text(members)));
  return must(bake_anim(file, must(Skeleton::create(file.skeleton))));
}

Transform joint_at(const ClipDef& clip, float time) { return exact_pose(clip, time).joint(0); }
Quat about_x(float angle_in_degrees) { return to_quat(AxisAngle{x_axis, radians(angle_in_degrees)}); }

AnimFile random_anim(std::mt19937& random) {
  const auto number = [&] { return std::uniform_real_distribution<float>(-2, 2)(random); };
  const auto vector = [&] { return Vec4{number(), number(), number(), 2 + abs(number())}; };
  AnimFile file =
      must(parse_anim(anim_text("'name':'走 \\'x\\'','frames':70,'events':[{'name':'e','frame':3,'frames':2}]")));
  file.skeleton.joints.push_back({"b", 0, {xyz(vector())}, Transform{xyz(vector())}});
  for (const auto property :
       {AnimProperty::rotation, AnimProperty::translation, AnimProperty::weight, AnimProperty::angles}) {
    AnimTrack track{property == AnimProperty::weight ? "m" : property == AnimProperty::angles ? "b" : "a", property};
    for (int frame = 0; frame < 60; frame += 1 + random() % 20) {
      track.keys.push_back({frame * 1.0F, vector() * (property == AnimProperty::angles ? 90 : 1), Ease(random() % 7)});
      if (random() % 3 == 0) track.keys.back().out_tangent = vector();
      if (random() % 3 == 0) track.keys.back().in_tangent = vector();
    }
    file.tracks.push_back(track);
  }
  for (const auto kind : {AnimMotionKind::turn, AnimMotionKind::move}) {
    file.motions.push_back({"a", kind, xyz(vector()), number() * (kind == AnimMotionKind::turn ? 200 : 1), 5, 13,
                            Ease(random() % 6), 3, AnimRepeat(random() % 3)});
  }
  return file;
}

TEST(AnimFormat, GivesTheSameClipAsTheSameMotionInGltf) {
  GltfFile gltf = leg_file("kick");
  gltf.clip(
      "bend",
      {{0, "translation", {0, 0.5F}, gltf.accessor(3, {0, 0, 0, 1, 2, 3}), "STEP"},
       {1, "rotation", {0.25F, 1}, gltf.accessor(4, {0, 0, 0, 1, 0.8F, 0, 0, 0.6F})},
       {1, "scale", {0, 1}, gltf.accessor(3, {0, 0, 0, 1, 1, 1, 3, 0, 0, 0, 4, 0, 2, 2, 2, 0, 0, 0}), "CUBICSPLINE"}});
  const TemporaryFolder folder;
  const Prefab model = must(import_prefab(folder.write("leg.glb", gltf.glb()))).prefab;
  must(compile(folder.path() / "leg.glb", folder.path() / "out"));
  const std::string text = quoted_json(R"({'version':1, 'model':'../leg.glb', 'frame_rate':24, 'tracks':[
    {'joint':'knee', 'property':'rotation', 'keys':[{'frame':6,'value':[0,0,0,1]}, {'frame':24,'value':[0.8,0,0,0.6]}]},
    {'joint':'hip', 'property':'translation', 'keys':[
      {'frame':0,'value':[0,0,0],'ease':'step'}, {'frame':12,'value':[1,2,3]}]},
    {'joint':'knee', 'property':'scale', 'keys':[
      {'frame':0,'value':[1,1,1],'out_tangent':[3,0,0]}, {'frame':24,'value':[2,2,2],'in_tangent':[0,4,0]}]}]})");
  for (const char* name : {"../leg.glb", "..\\\\leg.glb", "../out/leg.glb"}) {
    const Prefab motion = must(import_prefab(folder.write("clips/bend.ANIM", replaced(text, "../leg.glb", name)),
                                             {.allow_outside_files = true}))
                              .prefab;
    EXPECT_EQ(motion.clips.at(0)->content_hash(), model.clips.at(1)->content_hash());
    EXPECT_TRUE(motion.parts.empty() && motion.materials.empty());
  }
}

TEST(AnimFormat, FollowsEachEase) {
  for (const auto& [ease, share] : {std::pair("linear", 0.25F),
                                    {"step", 0},
                                    {"in", 0.0625F},
                                    {"out", 0.4375F},
                                    {"in_out", 0.15625F},
                                    {"spline", 0.15625F},
                                    {"overshoot", 0.81741F}}) {
    const auto keys = [ease = ease](const char* from, const char* to) {
      return concatenate("'keys':[{'frame':10,'value':", from, ",'ease':'", ease, "'},{'frame':50,'value':", to, "}]}");
    };
    const ClipDef clip = baked("'tracks':[{'morph':'m'," + keys("1", "3") + ",{'joint':'a','property':'angles'," +
                               keys("[0,0,0]", "[1440,0,0]") + "]");
    EXPECT_NEAR(exact_pose(clip, 2).morph_weights()[0], 1 + 2 * share, 1e-5F) << ease;
    EXPECT_TRUE(near(joint_at(clip, 2).rotation, about_z(90) * about_x(1440 * share), 2e-5F)) << ease;
    EXPECT_EQ(exact_pose(clip, 0).morph_weights()[0], 1);
    EXPECT_NEAR(exact_pose(clip, 5).morph_weights()[0], 3, 1e-6F);
  }
}

TEST(AnimFormat, EasesARotationAlongTheShortArcAndKeepsAJump) {
  const ClipDef clip = baked(R"('tracks':[{'joint':'a','property':'rotation','keys':[
      {'frame':0,'value':[0,0,0,1],'ease':'in'}, {'frame':10,'value':[0,0,-1,-1]}, {'frame':10,'value':[1,0,0,0]}]}])");
  EXPECT_TRUE(near(joint_at(clip, 0.3F).rotation, about_z(90 * 0.09F), 1e-5F));
  EXPECT_TRUE(near(joint_at(clip, 0.999999F).rotation, about_z(90), 1e-5F));
  EXPECT_TRUE(near(joint_at(clip, 1).rotation, about_x(180), 1e-6F));
}

TEST(AnimFormat, RunsASplineWithoutTangentsSmoothlyThroughItsKeys) {
  const ClipDef clip = baked(R"('tracks':[{'morph':'m','keys':[
      {'frame':0,'value':0,'ease':'spline'}, {'frame':10,'value':1,'ease':'spline'}, {'frame':20,'value':4}]}])");
  const auto weight = [&](float time) { return exact_pose(clip, time).morph_weights()[0]; };
  EXPECT_NEAR((weight(1) - weight(0.999F)) * 1000, 2, 0.02F);
  EXPECT_NEAR((weight(1.001F) - weight(1)) * 1000, 2, 0.02F);
}

TEST(AnimFormat, RepeatsMotionsInEachMode) {
  // The share of the amount at 0.5 s, 1.25 s, 2.25 s, 3.25 s and after the end.
  using Shares = std::array<float, 5>;
  for (const auto& [mode, duration, shares] : {std::tuple("accumulate", 3.0F, Shares{0, 0.25F, 1.25F, 2, 2}),
                                               {"restart", 3.0F, Shares{0, 0.25F, 0.25F, 1, 1}},
                                               {"ping_pong", 5.0F, Shares{0, 0.25F, 0.75F, 0.25F, 0}}}) {
    const std::string rest = concatenate("'axis':[2,0,0],'from':10,'to':20,'repeat':2,'mode':'", mode, "'}");
    const ClipDef clip =
        baked(concatenate("'motions':[{'joint':'a','turn':1000,", rest, ",{'joint':'a','move':3,", rest, "]"));
    EXPECT_EQ(clip.duration, duration);
    for (int i = 0; const float time : {0.5F, 1.25F, 2.25F, 3.25F, 9.0F}) {
      EXPECT_TRUE(near(joint_at(clip, time).rotation, about_z(90) * about_x(1000 * shares[i]), 1e-5F)) << mode << time;
      EXPECT_TRUE(near(joint_at(clip, time).translation, {0, 3 * shares[i++], 5}, 1e-5F)) << mode << time;
    }
  }
}

TEST(AnimFormat, AddsOverlappingMotionsToKeysInOrder) {
  const ClipDef clip = baked(R"('tracks':[{'joint':'a','property':'rotation','keys':[{'frame':0,'value':[0,0,0,1]}]}],
      'motions':[{'joint':'a','turn':720,'axis':'-z','to':20}, {'joint':'a','turn':500,'axis':'x','to':10,'ease':'in'}])");
  for (float time = 0; time < 2; time += 0.031F) {
    EXPECT_TRUE(near(joint_at(clip, time).rotation, about_z(-360 * time) * about_x(500 * square(min(time, 1))), 1e-5F));
  }
}

TEST(AnimFormat, CarriesEventsIntoTheClip) {
  const std::string text = anim_text("'events':[{'name':'hum','frame':5,'frames':20},{'name':'hit','frame':2}]");
  const auto clip = must(import_bytes(text, "noise.anim")).prefab.clips.at(0);
  EXPECT_EQ(clip->name(), "noise");
  EXPECT_EQ(clip->duration(), 2.5F);
  EXPECT_THAT(clip->events(),
              testing::ElementsAre(testing::FieldsAre("hit", 0.2F, 0), testing::FieldsAre("hum", 0.5F, 2)));
}

TEST(AnimFormat, MakesJointsOfAMachinesPlainNodesAndKeepsItsMeshes) {
  GltfFile mill;
  mill.add("nodes", "'name':'tower','translation':[0,5,0],'children':[1]");
  mill.add("nodes", "'name':'sails','mesh':", mill.mesh(mill.triangle()));
  mill.set("'scene':0,'scenes':[{'nodes':[0]}]");
  const TemporaryFolder folder;
  folder.write("mill.glb", mill.glb());
  const std::string text =
      "{'version':1,'model':'mill.glb','motions':[{'joint':'sails','turn':90,'axis':'z','to':30}]}";
  Imported turning(must(import_prefab(folder.write("turn.anim", quoted_json(text)))));
  EXPECT_TRUE(turning.warns("brings the meshes along"));
  EXPECT_TRUE(near(turning.play(0, 1).vertex(1), {0, 6, 0}, 1e-3F));
  EXPECT_TRUE(fails_with(import_prefab(folder.write("turn.anim", quoted_json(replaced(text, "sails", "sail")))),
                         ErrorCode::not_found, "did you mean \"sails\""));
}

TEST(AnimFormat, NamesNoModelOutsideItsFolderUnlessAllowed) {
  const TemporaryFolder folder;
  const std::filesystem::path model = folder.write("leg.glb", leg_file().glb());
  create_directory(folder.path() / "clips");
  create_symlink(model, folder.path() / "clips/link.glb");
  for (const std::string& name : {std::string("../leg.glb"), std::string("link.glb"), model.generic_string()}) {
    const auto source = folder.write("clips/kick.anim", quoted_json("{'version':1,'model':'" + name + "'}"));
    EXPECT_TRUE(fails_with(import_prefab(source), ErrorCode::unsupported, "--allow-outside-files")) << name;
    EXPECT_TRUE(import_prefab(source, {.allow_outside_files = true})) << name;
  }
}

TEST(AnimFormat, NamesTheLineThePathAndTheCauseOfAFault) {
  const std::string track = "'tracks':[{'joint':'a','property':'scale','keys':[\n{'frame':2,'value':[1,1,1]},\n";
  const std::string motion = "'motions':[{'joint':'a','turn':90,'axis':'x','to':5";
  for (const auto& [members, words] : std::initializer_list<std::pair<std::string, const char*>>{
           {"'trakcs':[]", "line 2, trakcs: there is no such key; did you mean \"tracks\""},
           {"'frames':3,\n", "line 3: JSON allows no comma before '}'"},
           {"'frames':3 // three\n", "line 2: JSON allows no comments"},
           {"'frames':3,\n'frames':4", "line 3: the key \"frames\" appears twice"},
           {"'frames':'3'", "line 2, frames: it must be a number, but is a string"},
           {"'frames':1e39\n", "line 2, frames: 1e+39 is too large"},
           {"'frames':36001", "line 2, frames: it reaches 3600.1 s; the limit is one hour"},
           {"'name':" + std::string(100000, '['), "line 2: the JSON is nested deeper than the limit of 256"},
           {"'model':'a.glb'", "line 1, skeleton: give a model or a skeleton, not both"},
           {track + "{'frame':1,'value':[1,1,1]}]}]", "line 4, tracks[0].keys[1].frame: 1 comes after frame 2"},
           {track + "{'frame':3,'value':[1,1]}]}]", "line 4, tracks[0].keys[1].value: it must have 3 numbers"},
           {track + "{'value':[1,1,1]}]}]", "line 4, tracks[0].keys[1].frame: it is missing"},
           {"'tracks':[{'morph':'m','keys':[]},\n{'morph':'m','keys':[]}]", "line 3, tracks[1].property: an earlier"},
           {"'tracks':[\n{'morph':'M','keys':[]}]",
            "line 3, tracks[0].morph: the skeleton has no morph \"M\"; did you"},
           {motion + ",'ease':'inout'}]", "line 2, motions[0].ease: there is no \"inout\"; did you mean"},
           {motion + ",'from':5}]", "line 2, motions[0].to: it is 5, but must be after"},
           {motion + ",'repeat':1.5}]", "line 2, motions[0].repeat: it must be a whole number"},
           {motion + ",'repeat':2000000000}]", "line 2, motions[0].repeat: it reaches 1e+09 s"},
           {replaced(motion, "90", "1e11") + "}]", "line 2, motions[0]: it would need more keys than the limit"}}) {
    const Result<ImportedPrefab> imported =
        import_bytes("\xEF\xBB\xBF" + replaced(anim_text(members), "\n", "\r\n"), "x.anim");
    ASSERT_FALSE(imported) << members;
    EXPECT_THAT(imported.error().message, testing::HasSubstr(concatenate("x.anim: ", words)));
  }
  const auto import_text = [](const char* text) { return import_bytes(quoted_json(text), "x.anim"); };
  EXPECT_TRUE(fails_with(import_text("{'version':2,'new':1}"), ErrorCode::unsupported, "it is version 2"));
  EXPECT_TRUE(fails_with(import_text("{'version':1}"), ErrorCode::malformed, "x.anim: model: it is missing"));
  EXPECT_TRUE(fails_with(import_text("{'version':1,'model':'x.anim'}"), ErrorCode::malformed, "not another .anim"));
  EXPECT_TRUE(fails_with(import_text("{'version':1,'model':'gone.glb'}"), ErrorCode::not_found, "line 1, model: "));
  EXPECT_TRUE(fails_with(import_text("{'version':1"), ErrorCode::malformed, "truncated"));
}

TEST(AnimFormat, SavesAndStartsFromAClipWithoutLoss) {
  std::mt19937 random(7);
  const TemporaryFolder folder;
  for (int trial = 0; trial < 10; ++trial) {
    const AnimFile file = random_anim(random);
    must(export_anim(file, folder.path() / "new/x.anim"));
    const AnimFile loaded = must(import_anim(folder.path() / "new/x.anim"));
    EXPECT_EQ(must(format_anim(loaded)), must(format_anim(file)));
    const auto skeleton = must(Skeleton::create(loaded.skeleton));
    EXPECT_EQ(skeleton->content_hash(), must(Skeleton::create(file.skeleton))->content_hash());
    const ClipDef clip = must(bake_anim(file, skeleton));
    EXPECT_TRUE(have_same_poses(must(bake_anim(loaded, skeleton)), clip, 0));
    EXPECT_TRUE(have_same_poses(must(bake_anim(must(to_anim(clip)), skeleton)), clip, 1e-4F));
  }
}

TEST(AnimFormat, KeepsTheEarlierFileIfASaveFails) {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder.write("x.anim", "earlier");
  const AnimFile broken{.tracks = {{"a", AnimProperty::scale, {{.value = {not_a_number}}}}}};
  EXPECT_TRUE(fails_with(export_anim(broken, path), ErrorCode::invalid_argument, "tracks[0].keys[0].value"));
  EXPECT_TRUE(fails_with(export_anim({}, path / "below.anim"), ErrorCode::io, "cannot be written"));
  EXPECT_THAT(files_under(folder.path()), testing::ElementsAre(testing::Pair("x.anim", "earlier")));
}

}  // namespace
}  // namespace sinew::test
