#include "import/export/nodes.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "core/errors.hpp"
#include "import/export/surfaces.hpp"
#include "sinew/anim/kernels.hpp"

namespace sinew::glb {
namespace {

struct Node {
  int parent = -1;
  JsonObjectText json;
};

// The parts that one glTF mesh can hold: those of one node with the same skin and the same morphs.
using PartGroup = std::vector<const PrefabPart*>;

int target_count(const PrefabPart& part) { return static_cast<int>(part.mesh->def().morph_targets.size()); }

std::vector<PartGroup> group_parts(const Prefab& prefab) {
  std::map<std::array<int, 4>, PartGroup> groups;
  for (const PrefabPart& part : prefab.parts) {
    if (part.mesh->vertex_count() == 0) continue;
    groups[{part.node, -target_count(part), part.first_morph, part.binding}].push_back(&part);
  }
  std::vector<PartGroup> list;
  list.reserve(groups.size());
  for (auto& [key, group] : groups) list.push_back(std::move(group));
  return list;
}

class NodeWriter {
 public:
  NodeWriter(const Prefab& prefab, Data& data)
      : prefab_(prefab), skeleton_(*prefab.skeleton), data_(data), targets_{.skeleton = &skeleton_} {}

  Result<AnimationTargets> write(std::span<const ClipDef> clips, JsonObjectText& root) && {
    add_prefab_nodes();
    for (const auto& binding : prefab_.bindings) {
      binding_skins_.push_back(binding->slot_count() > 0 ? add_skin(binding->joints(), binding->inverse_binds()) : -1);
    }
    SINEW_TRY(add_skins_for_loose_joints(clips));
    for (int last_node = -1; const PartGroup& group : group_parts(prefab_)) {
      add_mesh(group, std::exchange(last_node, group[0]->node) == group[0]->node);
    }
    write_scene(root);
    root.add_array("meshes", meshes_).add_array("skins", skins_);
    return std::move(targets_);
  }

 private:
  int add_node(int parent, const std::string& name) {
    nodes_.push_back({parent, JsonObjectText().add("name", name)});
    return static_cast<int>(nodes_.size()) - 1;
  }

  void add_prefab_nodes() {
    std::vector<int> order(prefab_.nodes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int node) { return prefab_.nodes[node].source_index; });
    places_.resize(order.size());
    for (int place = 0; const int node : order) places_[node] = place++;

    targets_.joint_nodes.assign(skeleton_.joint_count(), -1);
    for (const int index : order) {
      const PrefabNode& node = prefab_.nodes[index];
      JsonObjectText& json = nodes_[add_node(node.parent < 0 ? -1 : places_[node.parent], node.name)].json;
      Transform local = node.joint >= 0 ? skeleton_.rest_pose().joint(node.joint) : node.local;
      if (abs(length(to_vec4(local.rotation)) - 1) > 1e-6F) local.rotation = normalize(local.rotation);
      json.add_transform(local);
      std::vector<std::string> tags = node.tags;
      std::erase(tags, node.name);
      if (!tags.empty()) json.add("extras", JsonObjectText().add("tags", tags));
      if (node.joint >= 0) targets_.joint_nodes[node.joint] = places_[index];
    }
    // A prefab that was put together in code need not have a node for every joint.
    for (int joint = 0; joint < skeleton_.joint_count(); ++joint) {
      if (targets_.joint_nodes[joint] >= 0) continue;
      const int parent = skeleton_.parents()[joint];
      targets_.joint_nodes[joint] =
          add_node(parent < 0 ? -1 : targets_.joint_nodes[parent], skeleton_.joint_names()[joint]);
      nodes_.back().json.add_transform(skeleton_.rest_pose().joint(joint));
    }
    for (int joint = 0; const int parent : skeleton_.parents()) {
      root_joints_.push_back(parent < 0 ? joint : root_joints_[parent]);
      ++joint;
    }
  }

  int add_skin(std::span<const std::uint16_t> joints, std::span<const Mat3x4> inverse_binds) {
    std::vector<int> members;
    std::set<int> seen;
    for (const int joint : joints) {
      // No node may come twice, so a child stands in for a joint that fills a second slot.
      const int node = targets_.joint_nodes[joint];
      members.push_back(seen.insert(joint).second ? node : add_node(node, skeleton_.joint_names()[joint] + "_twin"));
      if (root_joints_[joint] != root_joints_[joints[0]]) needs_common_root_ = true;
    }
    JsonObjectText skin;
    skin.add("joints", members);
    std::vector<Mat4> matrices;
    for (const Mat3x4& matrix : inverse_binds) matrices.push_back(to_mat4(matrix));
    if (!matrices.empty()) skin.add("inverseBindMatrices", data_.add_floats(floats_of(matrices), 16));
    return skins_.add(skin.text());
  }

  // Only what is in a skin or is animated, or lies above such a node, is a joint when the file is read again.
  std::vector<bool> find_lasting_joints(std::span<const ClipDef> clips) const {
    std::vector<bool> lasts(skeleton_.joint_count());
    for (const auto& binding : prefab_.bindings) {
      for (const int joint : binding->joints()) lasts[joint] = true;
    }
    for (const ClipDef& clip : clips) {
      for (const ChannelDef& channel : clip.channels) {
        if (channel.property != ChannelProperty::morph_weight) lasts[channel.target] = true;
      }
    }
    for (int joint = skeleton_.joint_count() - 1; joint >= 0; --joint) {
      if (lasts[joint] && skeleton_.parents()[joint] >= 0) lasts[skeleton_.parents()[joint]] = true;
    }
    return lasts;
  }

  // Skins with no mesh keep the other joints. A bare rig goes into them whole, with its bind pose.
  Result<void> add_skins_for_loose_joints(std::span<const ClipDef> clips) {
    const bool is_bare = prefab_.parts.empty() && prefab_.bindings.empty();
    const std::vector<bool> lasts = find_lasting_joints(clips);
    std::vector<Mat3x4> bound(skeleton_.joint_count());
    SINEW_TRY(local_to_model(skeleton_, skeleton_.bind_pose(), bound));
    std::map<int, SkinBindingDef> by_root;
    for (int joint = 0; joint < skeleton_.joint_count(); ++joint) {
      if (lasts[joint] && !is_bare) continue;
      SkinBindingDef& skin = by_root[root_joints_[joint]];
      skin.joints.push_back(static_cast<std::uint16_t>(joint));
      if (is_bare) skin.inverse_binds.push_back(is_finite(inverse(bound[joint])) ? inverse(bound[joint]) : Mat3x4{});
    }
    for (const auto& [root, skin] : by_root) add_skin(skin.joints, skin.inverse_binds);
    return {};
  }

  // The importer calls a morph "owner/target", after the node or else the mesh. Gives the owner.
  std::string add_morphs(const PrefabPart& part, int node, JsonObjectText& mesh) {
    const MorphedNode morphed{node, part.first_morph, target_count(part)};
    targets_.morphed_nodes.push_back(morphed);
    const std::string& first_name = skeleton_.morph_names()[morphed.first];
    std::string owner = prefab_.nodes[part.node].name;
    if (owner.empty()) owner = first_name.substr(0, first_name.find('/'));
    std::vector<std::string> names;
    std::vector<float> weights;
    for (int morph = morphed.first; morph < morphed.first + morphed.count; ++morph) {
      const std::string& name = skeleton_.morph_names()[morph];
      names.push_back(name.substr(name.starts_with(owner + "/") ? owner.size() + 1 : 0));
      weights.push_back(skeleton_.rest_pose().morph_weights()[morph]);
    }
    mesh.add("weights", weights).add("extras", JsonObjectText().add("targetNames", names));
    return owner;
  }

  // A node has one mesh, so any further group hangs from a child.
  void add_mesh(const PartGroup& group, bool node_is_taken) {
    const PrefabPart& first = *group[0];
    const int node =
        node_is_taken ? add_node(places_[first.node], prefab_.nodes[first.node].name) : places_[first.node];
    JsonArrayText primitives;
    for (const PrefabPart* part : group) {
      const bool is_textured = prefab_.materials[part->material].base_color_texture != nullptr;
      const auto [known, is_new] = primitives_.try_emplace({part->mesh.get(), is_textured, part->binding >= 0});
      if (is_new) known->second = write_primitive(mesh_to_write(*part), is_textured, data_);
      primitives.add(JsonObjectText(known->second).add("material", part->material).text());
    }
    JsonObjectText mesh;
    const std::string name = first.first_morph >= 0 ? add_morphs(first, node, mesh) : first.mesh->def().name;
    const auto [known, is_new] =
        mesh_indices_.try_emplace(mesh.add("name", name).add_array("primitives", primitives).text());
    if (is_new) known->second = meshes_.add(known->first);
    nodes_[node].json.add("mesh", known->second);
    if (first.binding >= 0) nodes_[node].json.add("skin", binding_skins_[first.binding]);
  }

  // A rigid mesh that has a binding follows its first slot, which glTF can only say with weights.
  static MeshDef mesh_to_write(const PrefabPart& part) {
    MeshDef mesh = part.mesh->def();
    if (part.binding < 0 || mesh.influence_count > 0) return mesh;
    mesh.influence_count = 1;
    mesh.slots.assign(mesh.positions.size(), 0);
    mesh.weights.assign(mesh.positions.size(), 1);
    return mesh;
  }

  void write_scene(JsonObjectText& root) {
    if (needs_common_root_) {
      const int top = add_node(-1, "common_root");
      for (int node = 0; node < top; ++node) {
        if (nodes_[node].parent < 0) nodes_[node].parent = top;
      }
    }
    std::vector<JsonArrayText> children(nodes_.size());
    JsonArrayText roots, nodes;
    for (int index = 0; const Node& node : nodes_)
      (node.parent < 0 ? roots : children[node.parent]).add(to_json(index++));
    for (int index = 0; Node & node : nodes_) nodes.add(node.json.add_array("children", children[index++]).text());
    root.add("scene", 0)
        .add("scenes", std::vector{JsonObjectText().add_array("nodes", roots)})
        .add_array("nodes", nodes);
  }

  const Prefab& prefab_;
  const Skeleton& skeleton_;
  Data& data_;
  AnimationTargets targets_;
  std::vector<Node> nodes_;
  std::vector<int> places_;       // Of the prefab's nodes, in the file.
  std::vector<int> root_joints_;  // The top of each joint's tree.
  std::vector<int> binding_skins_;
  std::map<std::tuple<const Mesh*, bool, bool>, JsonObjectText> primitives_;
  std::map<std::string, int> mesh_indices_;
  JsonArrayText meshes_, skins_;
  bool needs_common_root_ = false;  // glTF wants one above all the joints of a skin.
};

}  // namespace

Result<AnimationTargets> write_nodes(const Prefab& prefab, std::span<const ClipDef> clips, Data& data,
                                     JsonObjectText& root) {
  return NodeWriter(prefab, data).write(clips, root);
}

}  // namespace sinew::glb
