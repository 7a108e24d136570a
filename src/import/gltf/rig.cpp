#include "import/gltf/rig.hpp"

#include <algorithm>

#include "import/bind_pose.hpp"
#include "import/gltf/accessors.hpp"
#include "import/model_space.hpp"
#include "import/unique_names.hpp"

namespace sinew::gltf {
namespace {

// Where joints share a name, those of a skin have first claim to it. The others, and the nameless, are called after
// their nearest ancestor that kept its own name, like "hand.L/finger", which joints elsewhere in the rig cannot shift.
std::vector<SkeletonJointDef> make_joints(const Hierarchy& hierarchy) {
  std::vector<SkeletonJointDef> joints;
  std::vector<const PrefabNode*> nodes;
  for (const PrefabNode& node : hierarchy.nodes) {
    if (node.joint < 0) continue;
    joints.push_back({.parent = node.parent < 0 ? -1 : hierarchy.nodes[node.parent].joint, .rest = node.local});
    nodes.push_back(&node);
  }

  UniqueNames names;
  for (const bool of_skin : {true, false}) {
    for (const PrefabNode* node : nodes) {
      if (hierarchy.in_skin[node->source_index] == of_skin && names.try_claim(node->name)) {
        joints[node->joint].name = node->name;
      }
    }
  }
  std::vector<std::string_view> anchors(joints.size());
  for (const PrefabNode* node : nodes) {
    SkeletonJointDef& joint = joints[node->joint];
    const std::string_view above = joint.parent < 0 ? std::string_view() : anchors[joint.parent];
    anchors[node->joint] = joint.name.empty() ? above : node->name;
    if (!joint.name.empty()) continue;
    joint.name = names.claim(concatenate(above, above.empty() ? "" : "/", node->name.empty() ? "joint" : node->name));
  }
  return joints;
}

// Morphs are named like "face/smile", from the node and the target; a target without a name goes by its number.
std::vector<MorphDef> make_morphs(const tinygltf::Model& model, Rig& rig) {
  std::vector<MorphDef> morphs;
  UniqueNames names;
  rig.morphs.resize(model.nodes.size());
  for (const PrefabNode& placed : rig.hierarchy.nodes) {
    const tinygltf::Node& node = model.nodes[placed.source_index];
    if (node.mesh < 0) continue;
    const tinygltf::Mesh& mesh = model.meshes[node.mesh];
    std::size_t count = 0;
    for (const tinygltf::Primitive& primitive : mesh.primitives) count = std::max(count, primitive.targets.size());
    rig.morphs[placed.source_index] = {static_cast<int>(morphs.size()), static_cast<int>(count)};

    const std::string owner = !node.name.empty() ? node.name : !mesh.name.empty() ? mesh.name : "mesh";
    const auto& target_names = member(mesh.extras, "targetNames").Get<tinygltf::Value::Array>();
    const std::vector<double>& weights = node.weights.empty() ? mesh.weights : node.weights;
    for (std::size_t target = 0; target < count; ++target) {
      const std::string given = target < target_names.size() ? target_names[target].Get<std::string>() : "";
      morphs.push_back({.name = names.claim(concatenate(owner, "/", given.empty() ? std::to_string(target) : given)),
                        .rest_weight = target < weights.size() ? static_cast<float>(weights[target]) : 0});
    }
  }
  return morphs;
}

Result<SkinBindingDef> read_skin(const Source& source, const tinygltf::Skin& skin, const Hierarchy& hierarchy) {
  SkinBindingDef def;
  for (const int node : skin.joints) def.joints.push_back(static_cast<std::uint16_t>(hierarchy.joint_of(node)));
  if (skin.inverseBindMatrices < 0) return def;
  SINEW_ASSIGN(const std::vector<float> floats, read_floats(source, skin.inverseBindMatrices, 16));
  const std::vector<Mat4> matrices = group_as<Mat4>(floats);
  if (matrices.size() < def.joints.size()) {
    return malformed("it has ", def.joints.size(), " joints but only ", matrices.size(), " inverse bind matrices");
  }
  for (std::size_t slot = 0; slot < def.joints.size(); ++slot) {
    def.inverse_binds.push_back(to_mat3x4(matrices[slot]));
    if (!is_finite(def.inverse_binds.back())) return malformed("inverse bind matrix ", slot, " is NaN or infinite");
  }
  return def;
}

std::vector<BindEvidence> gather_bind_evidence(const tinygltf::Model& model, const Rig& rig) {
  std::vector<BindEvidence> evidence;
  for (const SkinBindingDef& skin : rig.skins) evidence.push_back({skin.joints, skin.inverse_binds});
  const std::vector<Mat3x4> placements = model_matrices(rig.hierarchy.nodes);
  for (std::size_t i = 0; i < placements.size(); ++i) {
    const int skin = model.nodes[rig.hierarchy.nodes[i].source_index].skin;
    if (skin >= 0) evidence[skin].mesh_placement = placements[i];
  }
  return evidence;
}

}  // namespace

Result<Rig> import_rig(const Source& source, const std::string& name) {
  Rig rig;
  SINEW_ASSIGN(rig.hierarchy, import_hierarchy(source));
  const auto joint_count = std::ranges::count_if(rig.hierarchy.nodes, [](const auto& node) { return node.joint >= 0; });
  if (joint_count > Skeleton::max_joints) {
    return make_error(ErrorCode::limit_exceeded, "it has ", joint_count,
                      " joints, counting animated nodes and ancestors; the limit is ", Skeleton::max_joints);
  }
  for (int index = 0; const tinygltf::Skin& skin : source.model.skins) {
    SINEW_ASSIGN(rig.skins.emplace_back(),
                 within(read_skin(source, skin, rig.hierarchy), label("skin", index++, skin.name)));
  }

  SkeletonDef def{.name = name, .joints = make_joints(rig.hierarchy), .morphs = make_morphs(source.model, rig)};
  recover_bind_pose(gather_bind_evidence(source.model, rig), def.joints);
  SINEW_ASSIGN(rig.skeleton, Skeleton::create(std::move(def)));
  for (SkinBindingDef& skin : rig.skins) skin.skeleton = rig.skeleton;
  return rig;
}

}  // namespace sinew::gltf
