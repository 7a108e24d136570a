#include "import/gltf/hierarchy.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "import/gltf/animations.hpp"
#include "import/gltf/node.hpp"
#include "sinew/core/hash.hpp"

namespace sinew::gltf {
namespace {

// The file's nodes, by their index in the file.
struct Tree {
  std::vector<int> parents;
  std::vector<int> roots;
  std::vector<int> top_down;  // Every node, after its parent.
};

std::string node_label(const tinygltf::Model& model, int node) { return label("node", node, model.nodes[node].name); }

Result<std::vector<int>> find_parents(const tinygltf::Model& model) {
  std::vector<int> parents(model.nodes.size(), -1);
  for (int node = 0; node < std::ssize(parents); ++node) {
    for (const int child : model.nodes[node].children) {
      if (parents[child] >= 0) {
        return malformed(node_label(model, child), " is a child of both ", node_label(model, parents[child]), " and ",
                         node_label(model, node), ". Nodes must form trees, with no cycle and no sharing.");
      }
      parents[child] = node;
    }
  }
  return parents;
}

Result<Tree> link_nodes(const tinygltf::Model& model) {
  Tree tree;
  SINEW_ASSIGN(tree.parents, find_parents(model));
  for (int node = 0; node < std::ssize(tree.parents); ++node) {
    if (tree.parents[node] < 0) tree.roots.push_back(node);
  }
  std::vector<int> depths(model.nodes.size(), 0);
  tree.top_down = tree.roots;
  for (std::size_t i = 0; i < tree.top_down.size(); ++i) {
    const int node = tree.top_down[i];
    depths[node] = tree.parents[node] < 0 ? 1 : depths[tree.parents[node]] + 1;
    if (depths[node] > Skeleton::max_depth) {
      return make_error(ErrorCode::limit_exceeded, node_label(model, node), " lies deeper than the limit of ",
                        Skeleton::max_depth, " levels");
    }
    const std::vector<int>& children = model.nodes[node].children;
    tree.top_down.insert(tree.top_down.end(), children.begin(), children.end());
  }
  if (const auto unreached = std::ranges::find(depths, 0); unreached != depths.end()) {
    auto node = static_cast<int>(unreached - depths.begin());
    for (std::size_t step = 0; step < depths.size(); ++step) node = tree.parents[node];  // Up into the cycle itself.
    return malformed(node_label(model, node), " is its own ancestor. Nodes must form trees, with no cycle.");
  }
  return tree;
}

Result<std::vector<bool>> find_scene(const Source& source, const Tree& tree) {
  const tinygltf::Model& model = source.model;
  if (model.scenes.empty()) {
    source.warnings.add("it has no scene, so every node is imported");
    return std::vector<bool>(model.nodes.size(), true);
  }
  if (model.defaultScene >= std::ssize(model.scenes)) {
    return malformed("scene is ", model.defaultScene, ", but the file has ", model.scenes.size(), " scenes");
  }
  if (model.defaultScene < 0) source.warnings.add("it has no default scene, so its first scene is imported");
  std::vector<bool> in_scene(model.nodes.size());
  for (const int root : model.scenes[std::max(model.defaultScene, 0)].nodes) in_scene[root] = true;
  for (const int node : tree.top_down) {
    if (tree.parents[node] >= 0 && in_scene[tree.parents[node]]) in_scene[node] = true;
    if (!in_scene[node] && model.nodes[node].mesh >= 0) {
      source.warnings.add("meshes outside the default scene are left out");
    }
  }
  return in_scene;
}

std::vector<bool> with_ancestors(std::vector<bool> marks, const Tree& tree) {
  std::for_each(tree.top_down.rbegin(), tree.top_down.rend(), [&](int node) {
    if (marks[node] && tree.parents[node] >= 0) marks[tree.parents[node]] = true;
  });
  return marks;
}

std::vector<bool> find_skin_joints(const tinygltf::Model& model) {
  std::vector<bool> in_skin(model.nodes.size());
  for (const tinygltf::Skin& skin : model.skins) {
    for (const int node : skin.joints) in_skin[node] = true;
  }
  return in_skin;
}

std::vector<bool> with_animated_nodes(std::vector<bool> marks, const tinygltf::Model& model) {
  for (const tinygltf::Animation& animation : model.animations) {
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
      const std::optional<ChannelProperty> property = property_of(channel);
      if (property && property != ChannelProperty::morph_weight) marks[channel.target_node] = true;
    }
  }
  return marks;
}

// Siblings of one name, or of none, are told apart by what does not depend on the file's order: the joints below them,
// then roughly which way they lie from their parent, then how far.
struct SiblingKey {
  std::string_view name;
  std::uint64_t joints_below = 0;
  std::array<float, 4> place{};

  bool operator<(const SiblingKey& other) const {
    return std::tie(name, joints_below, place) < std::tie(other.name, other.joints_below, other.place);
  }
};

std::vector<SiblingKey> make_sibling_keys(std::span<const PrefabNode> nodes, const Tree& tree,
                                          const std::vector<bool>& is_joint) {
  std::vector<SiblingKey> keys(nodes.size());
  std::for_each(tree.top_down.rbegin(), tree.top_down.rend(), [&](int node) {
    SiblingKey& key = keys[node];
    key.name = nodes[node].name;
    const Vec3 offset = nodes[node].local.translation;
    const auto round = [](float value) { return floor(value * 8 + 0.5F); };
    const Vec3 direction = normalize(offset);
    key.place = {round(direction.x), round(direction.y), round(direction.z), length(offset)};
    if (is_joint[node] && tree.parents[node] >= 0) {
      keys[tree.parents[node]].joints_below += hash_bytes(std::as_bytes(std::span(key.name)), key.joints_below);
    }
  });
  return keys;
}

std::vector<int> order_depth_first(const tinygltf::Model& model, const Tree& tree, std::span<const SiblingKey> keys) {
  std::vector<int> order, pending;
  const auto push_sorted = [&](std::vector<int> siblings) {
    std::ranges::sort(siblings, [&](int a, int b) { return keys[a] < keys[b] || (!(keys[b] < keys[a]) && a < b); });
    pending.insert(pending.end(), siblings.rbegin(), siblings.rend());
  };
  push_sorted(tree.roots);
  while (!pending.empty()) {
    order.push_back(pending.back());
    pending.pop_back();
    push_sorted(model.nodes[order.back()].children);
  }
  return order;
}

}  // namespace

Result<Hierarchy> import_hierarchy(const Source& source) {
  const tinygltf::Model& model = source.model;
  SINEW_ASSIGN(const Tree tree, link_nodes(model));
  Hierarchy hierarchy{.node_of = std::vector<int>(model.nodes.size(), -1), .in_skin = find_skin_joints(model)};
  SINEW_ASSIGN(hierarchy.in_scene, find_scene(source, tree));
  const std::vector<bool> holds_scene = with_ancestors(hierarchy.in_scene, tree);
  const std::vector<bool> is_joint = with_ancestors(with_animated_nodes(hierarchy.in_skin, model), tree);

  std::vector<PrefabNode> nodes;
  for (int index = 0; index < std::ssize(model.nodes); ++index) {
    SINEW_ASSIGN(nodes.emplace_back(), within(import_node(source, index), node_label(model, index)));
  }
  int joint_count = 0;
  for (const int index : order_depth_first(model, tree, make_sibling_keys(nodes, tree, is_joint))) {
    if (!holds_scene[index] && !is_joint[index]) continue;
    hierarchy.node_of[index] = static_cast<int>(hierarchy.nodes.size());
    PrefabNode& node = hierarchy.nodes.emplace_back(std::move(nodes[index]));
    if (tree.parents[index] >= 0) node.parent = hierarchy.node_of[tree.parents[index]];
    if (is_joint[index]) node.joint = joint_count++;
  }
  return hierarchy;
}

}  // namespace sinew::gltf
