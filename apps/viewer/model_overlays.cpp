#include "viewer/model_overlays.hpp"

#include "viewer/model_viewer.hpp"

namespace sinew {
namespace {

constexpr Pixel bone_color{255, 120, 20};
constexpr float socket_size = 0.12F;

Mat3x4 shown_matrix(Exhibit& exhibit, int node) {
  return or_throw(exhibit.scene().displayed_matrix(exhibit.instance().nodes[node]));
}

void add_joints(Overlay& overlay, Exhibit& exhibit, const OverlayChoice& choice) {
  const Prefab& model = exhibit.model();
  for (int index = 0; index < std::ssize(model.nodes); ++index) {
    const PrefabNode& node = model.nodes[index];
    if (node.joint < 0) continue;
    const Vec3 position = translation_of(shown_matrix(exhibit, index));
    if (choice.names) overlay.labels.push_back({position, model.skeleton->joint_names()[node.joint]});
    if (!choice.skeleton) continue;
    overlay.dots.push_back({position, bone_color});
    if (node.parent >= 0)
      overlay.lines.push_back({translation_of(shown_matrix(exhibit, node.parent)), position, bone_color});
  }
}

/// Any node can be a socket. These are the joints that carry a rigid mesh or an empty node, and the nodes with tags.
void add_sockets(Overlay& overlay, Exhibit& exhibit, const std::string& chosen_joint) {
  const Prefab& model = exhibit.model();
  std::vector<bool> is_skinned(model.nodes.size()), is_socket(model.nodes.size());
  for (const PrefabPart& part : model.parts) is_skinned[part.node] = part.binding >= 0;
  for (std::size_t index = 0; index < model.nodes.size(); ++index) {
    const PrefabNode& node = model.nodes[index];
    is_socket[index] = node.tags.size() > (node.name.empty() ? 0 : 1) ||
                       (node.joint >= 0 && model.skeleton->joint_names()[node.joint] == chosen_joint);
    if (node.joint < 0 && !is_skinned[index] && node.parent >= 0 && model.nodes[node.parent].joint >= 0)
      is_socket[node.parent] = true;
  }
  for (int index = 0; index < std::ssize(model.nodes); ++index) {
    if (!is_socket[index]) continue;
    const RigidTransform frame = to_rigid_transform(shown_matrix(exhibit, index));
    overlay.add_axes(frame, socket_size);
    overlay.labels.push_back({frame.position, model.nodes[index].name});
  }
}

bool is_chosen(DebugItem item, const OverlayChoice& choice) {
  switch (item) {
    case DebugItem::kinematic_shape:
    case DebugItem::dynamic_shape:
    case DebugItem::sleeping_shape:
      return choice.colliders;
    case DebugItem::contact:
      return choice.contacts;
    case DebugItem::joint:
    case DebugItem::joint_limit:
      return choice.limits;
    case DebugItem::bounds:
      return choice.broad_phase;
    default:
      return false;
  }
}

}  // namespace

Overlay make_overlay(ModelViewer& viewer, const OverlayChoice& choice) {
  Overlay overlay;
  overlay.add_world(viewer.exhibit().scene().world(), [&](DebugItem item) { return is_chosen(item, choice); });
  if (choice.sockets) add_sockets(overlay, viewer.exhibit(), choice.socket_joint);
  if (choice.skeleton || choice.names) add_joints(overlay, viewer.exhibit(), choice);
  if (viewer.puppet().is_grabbed()) {
    const auto [on_body, hand] = viewer.puppet().pull();
    overlay.lines.push_back({on_body, hand, {255, 255, 255}});
    overlay.dots.push_back({on_body, {255, 255, 255}});
  }
  return overlay;
}

}  // namespace sinew
