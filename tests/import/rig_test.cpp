#include <algorithm>
#include <numeric>

#include "gltf_file.hpp"

namespace sinew::test {
namespace {

using testing::ElementsAre;

Mat3x4 moved_by(Vec3 offset) { return to_mat3x4(Mat3{}, offset); }

TEST(Skins, IgnoreTheirMeshsNodeButCountEveryAncestorOfAJoint) {
  GltfFile file;
  const std::string triangle = file.triangle();
  file.add("nodes", "'name':'above','translation':[100,0,0],'children':[1]");
  file.add("nodes", "'name':'upper','children':[2,5]");
  file.add("nodes", "'name':'between','translation':[0,10,0],'children':[3]");
  file.add("nodes", "'name':'lower','translation':[0,0,1]");
  file.add("nodes", "'name':'body','translation':[7,7,7],'skin':0,'mesh':", file.mesh(triangle + file.influences(1)));
  file.add("nodes", "'name':'sword','translation':[0,0,5],'mesh':0");
  file.add("skins", "'joints':[1,3]");
  const Imported model(file);
  EXPECT_THAT(model.prefab.skeleton->joint_names(), ElementsAre("above", "upper", "between", "lower"));
  EXPECT_EQ(model.vertex(1, 0), (Vec3{101, 0, 5}));
  EXPECT_EQ(model.mesh(0).influence_count, 0);
  EXPECT_EQ(model.vertex(1, 1), (Vec3{101, 10, 1}));
}

TEST(Skins, PoseUnderScaledTurnedAndMirroredArmatures) {
  const Quat z_up = to_quat(AxisAngle{x_axis, -pi / 2});
  const std::pair<const char*, Transform> armatures[] = {
      {"'scale':[100,100,100]", {.scale = {100, 100, 100}}},
      {"'scale':[0.08,0.08,0.08]", {.scale = {0.08F, 0.08F, 0.08F}}},
      {"'matrix':[1,0,0,0, 0,0,-1,0, 0,1,0,0, 0,0,0,1]", {.rotation = z_up}},
      {"'matrix':[1,0,0,0, 0,-2,0,0, 0,0,3,0, 0,0,0,1]", {.scale = {1, -2, 3}}},
  };
  for (const auto& [members, armature] : armatures) {
    GltfFile file;
    const std::string triangle = file.triangle();
    file.add("nodes", members, ",'children':[1]");
    file.add("nodes", "'children':[2]");
    file.add("nodes", "'rotation':[0,0,1,2],'translation':[0,1,0]");
    file.add("nodes", "'skin':0,'mesh':", file.mesh(triangle + file.influences(1)));
    file.add("skins", "'joints':[1,2]");
    file.clip("squash", {{1, "scale", {0, 1}, file.accessor(3, {1, 1, 1, 3, 0.5F, -2})}});
    const Vec3 in_parent = rotate(to_quat(Vec4{0, 0, 1, 2}), x_axis) + y_axis;
    const Vec3 expected = transform_point(armature, in_parent * Vec3{2, 0.75F, -0.5F});
    EXPECT_TRUE(near(Imported(file).play(0, 0.5F).vertex(1), expected, 1e-4F * length(expected))) << members;
  }
}

TEST(Skins, ManyOnOneMeshEachPoseIt) {
  constexpr int skins = 84, chain = 10;
  GltfFile file;
  const std::string triangle = file.triangle();
  file.mesh(triangle + file.influences(chain - 1));
  for (int skin = 0; skin < skins; ++skin) {
    // The first 25 chains are roots; each later one hangs from the end of the one that is 25 before it.
    std::string joints;
    for (int link = 0; link < chain; ++link) {
      const int node = skin * chain + link, child = link + 1 < chain ? node + 1 : (skin + 25) * chain;
      file.add("nodes", "'translation':[", link == 0 && skin < 25 ? skin : 0, ",1,0]",
               child < skins * chain ? concatenate(",'children':[", child, "]") : "");
      joints += concatenate(link > 0 ? "," : "", node);
    }
    file.add("skins", "'joints':[", joints, "]");
  }
  for (int skin = 0; skin < skins; ++skin) file.add("nodes", "'name':'", 100 + skin, "','mesh':0,'skin':", skin);
  const Imported model(file);
  EXPECT_EQ(model.prefab.skeleton->joint_count(), 840);
  EXPECT_EQ(std::ranges::count(model.prefab.skeleton->parents(), -1), 25);
  for (int skin = 0; skin < skins; ++skin) {
    const int column = skin % 25, height = (skin / 25 + 1) * chain;
    EXPECT_EQ(model.vertex(0, skin), (Vec3{static_cast<float>(column), static_cast<float>(height), 0}));
    EXPECT_EQ(model.prefab.parts[skin].mesh, model.prefab.parts[0].mesh);
  }
}

TEST(Skins, OneJointCanHaveTwoInverseBindsAndEqualSkinsAreMerged) {
  GltfFile file;
  const std::string triangle = file.triangle();
  file.mesh(triangle + file.influences(0));
  file.add("nodes", "'translation':[0,1,0]");
  for (const Vec3 offset : {x_axis, z_axis, x_axis}) {
    const int skin = file.add("skins", "'joints':[0],", file.inverse_binds({moved_by(offset)}));
    file.add("nodes", "'mesh':0,'skin':", skin);
  }
  const Imported model(file);
  EXPECT_EQ(model.prefab.bindings.size(), 2U);
  EXPECT_EQ(model.vertex(0, 0), (Vec3{1, 1, 0}));
  EXPECT_EQ(model.vertex(0, 1), (Vec3{0, 1, 1}));
  EXPECT_EQ(model.vertex(0, 2), (Vec3{1, 1, 0}));
}

struct RigNode {
  std::string name;
  int parent;
  int x;
};

// One skin of all the nodes, with node i at `places[i]` in the file.
GltfFile shuffled_rig(const std::vector<RigNode>& nodes, const std::vector<int>& places) {
  GltfFile file;
  std::string joints;
  for (int place = 0; place < std::ssize(nodes); ++place) {
    const auto node = std::ranges::find(places, place) - places.begin();
    std::string children;
    for (int other = 0; other < std::ssize(nodes); ++other) {
      const auto child = std::ranges::find(places, other) - places.begin();
      if (nodes[child].parent == node) children += concatenate(children.empty() ? "" : ",", other);
    }
    file.add("nodes", "'name':'", nodes[node].name, "','translation':[", nodes[node].x, ",1,0],'children':[", children,
             "]");
    joints += concatenate(place > 0 ? "," : "", place);
  }
  file.add("skins", "'joints':[", joints, "]");
  return file;
}

TEST(JointNames, AreUniqueAndSurviveAnyReordering) {
  const std::vector<RigNode> nodes{{"髋", -1, 0}, {"épaule", 0, 1}, {"arm", 0, -1}, {"hand", 1, 0}, {"hand", 2, 0},
                                   {"", 3, 2},    {"", 3, -2},      {"", 5, 0},     {"", 4, 1},     {"", 4, -1}};
  std::vector<int> places(nodes.size());
  std::iota(places.begin(), places.end(), 0);
  const Imported first(shuffled_rig(nodes, places));
  EXPECT_THAT(first.prefab.skeleton->joint_names(),
              ElementsAre("髋", "arm", "hand", "hand/joint", "hand/joint#2", "épaule", "épaule/hand", "épaule/joint",
                          "épaule/joint#2", "épaule/joint#3"));
  std::mt19937 random(1);
  for (int round = 0; round < 20; ++round) {
    std::shuffle(places.begin(), places.end(), random);
    const Imported model(shuffled_rig(nodes, places));
    EXPECT_EQ(model.prefab.skeleton->content_hash(), first.prefab.skeleton->content_hash());
    for (int node = 0; node < std::ssize(nodes); ++node) {
      EXPECT_EQ(model.joint_name(places[node]), first.joint_name(node));
      EXPECT_EQ(model.node(places[node]).name, nodes[node].name);
    }
  }
}

TEST(JointNames, AJointOfASkinKeepsItsNameBeforeAnAnimatedMesh) {
  GltfFile file;
  file.add("nodes", "'name':'head','children':[1]");
  file.add("nodes", "'name':'head'");
  file.add("skins", "'joints':[1]");
  const Imported model(file);
  EXPECT_EQ(model.joint_name(1), "head");
  EXPECT_EQ(model.joint_name(0), "head#2");
}

TEST(Nodes, OutsideTheDefaultSceneAreKeptOnlyAsJoints) {
  GltfFile file;
  file.mesh(file.triangle());
  file.add("nodes", "'name':'elsewhere','mesh':0");
  file.add("nodes", "'name':'shown','mesh':0,'extras':{'tags':['door','shown','red']}");
  file.add("nodes", "'name':'bone','extras':{'tags':' left , , big toe'}");
  file.add("skins", "'joints':[2]");
  file.set("'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1]}]");
  const Imported model(file);
  EXPECT_EQ(model.prefab.nodes.size(), 2U);
  ASSERT_EQ(model.prefab.parts.size(), 1U);
  EXPECT_THAT(model.prefab.nodes[model.prefab.parts[0].node].tags, ElementsAre("shown", "door", "red"));
  EXPECT_THAT(model.node(2).tags, ElementsAre("bone", "left", "big toe"));
  EXPECT_TRUE(model.warns("outside the default scene"));
}

// A leg that was bound straight along its armature's Z, and saved with its hip and knee bent or not.
GltfFile bound_leg(const Mat3x4& mesh_to_armature, bool bent) {
  GltfFile file;
  file.add("nodes", "'name':'armature','rotation':[-1,0,0,1],'scale':[100,100,100],'children':[1]");
  file.add("nodes", "'name':'hip','children':[2],'translation':", bent ? "[0.3,0,1],'rotation':[1,0,0,4]" : "[0,0,2]");
  file.add("nodes", "'name':'knee','translation':[0,0,-1]", bent ? ",'rotation':[0,1,0,2]" : "");
  file.add("skins", "'joints':[2,1],",
           file.inverse_binds({moved_by({0, 0, -1}) * mesh_to_armature, moved_by({0, 0, -2}) * mesh_to_armature}));
  return file;
}

TEST(BindPose, IsRecoveredWhateverSpaceTheMeshWasIn) {
  const Mat3x4 armature = to_mat3x4(Transform{{}, to_quat(AxisAngle{x_axis, -pi / 2}), {100, 100, 100}});
  const Mat3x4 quantised = to_mat3x4(Transform{.translation = {1, 2, 3}, .scale = {0.001F, 0.001F, 0.001F}});
  const GltfFile files[] = {bound_leg({}, true), bound_leg(inverse(armature), true), bound_leg(quantised, false)};
  for (const GltfFile& file : files) {
    for (const char* name : {"leg.glb", "leg.ani.glb"}) {
      Imported model(file, name);
      model.pose = model.prefab.skeleton->bind_pose();
      EXPECT_TRUE(near(model.world(1), armature * moved_by({0, 0, 2}), 1e-2F)) << &file - files;
      EXPECT_TRUE(near(model.world(2), armature * moved_by({0, 0, 1}), 1e-2F)) << &file - files;
    }
  }
  EXPECT_EQ(Imported(files[0]).local(1).translation, (Vec3{0.3F, 0, 1}));
}

TEST(BindPose, IsTheRestPoseWhereInverseBindsSayNothing) {
  for (const bool singular : {false, true}) {
    GltfFile file;
    file.add("nodes", "'translation':[1,2,3]");
    file.add("skins", "'joints':[0]", singular ? "," + file.inverse_binds({to_mat3x4(diagonal({}))}) : "");
    EXPECT_EQ(Imported(file).prefab.skeleton->bind_pose().joint(0).translation, (Vec3{1, 2, 3}));
  }
}

CompressionDef measured(const GltfFile& file, const std::string& name = "model.glb") {
  const TemporaryFolder folder;
  return must(import_clip_defs(folder.write(name, file.glb()))).at(0).compression;
}

TEST(RigMeasure, SizeComesFromSkinnedVerticesAndReachFromAllThatAJointCarries) {
  GltfFile file;
  const std::string triangle = file.triangle();
  const int joints = file.accessor<std::uint8_t>(4, {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
  const int weights = file.accessor(4, {0.95F, 0.05F, 0, 0, 0.95F, 0.05F, 0, 0, 0.95F, 0.05F, 0, 0});
  file.mesh(concatenate(triangle, ",'JOINTS_0':", joints, ",'WEIGHTS_0':", weights));
  file.add("nodes", "'name':'a','scale':[2,2,2],'children':[1,2]");
  file.add("nodes", "'name':'b'");
  file.add("nodes", "'name':'c','children':[3]");
  file.add("nodes", "'name':'lance','mesh':0,'translation':[0,9,0]");
  file.add("nodes", "'mesh':0,'skin':0");
  file.add("skins", "'joints':[0,1,2]");
  file.clip("still", {});
  for (const char* name : {"model.glb", "model.ani.glb"}) {
    const CompressionDef compression = measured(file, name);
    EXPECT_FLOAT_EQ(compression.rig_size, 2);
    EXPECT_THAT(compression.joint_reach, ElementsAre(2, 0, 20));
  }
}

TEST(RigMeasure, SizeIsAThirdOfALongLowModelAndZeroWithoutAMesh) {
  GltfFile file;
  file.clip("still", {});
  EXPECT_EQ(measured(file).rig_size, 0);
  file.add("nodes", "'scale':[30,1,1],'mesh':", file.mesh(file.triangle()));
  EXPECT_FLOAT_EQ(measured(file).rig_size, 10);
}

}  // namespace
}  // namespace sinew::test
