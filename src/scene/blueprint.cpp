#include "scene/blueprint.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "scene/snapshot/prefab_hash.hpp"
#include "sinew/character/ragdoll_fit.hpp"
#include "sinew/geometry/convex_hull.hpp"
#include "sinew/geometry/triangle_mesh.hpp"

namespace sinew {
namespace {

Result<Shape> mirrored_in_x(const Shape& collider) {
  const TriangleMesh* mesh = collider.mesh();
  const std::span<const Vec3> vertices = mesh != nullptr ? mesh->vertices() : collider.hull()->vertices();
  std::vector<Vec3> points(vertices.begin(), vertices.end());
  for (Vec3& point : points) point.x = -point.x;
  if (mesh == nullptr) {
    SINEW_ASSIGN(Shape hull, ConvexHull::create(points, {max_hull_vertices}));
    return hull;
  }
  std::vector<std::uint32_t> indices(mesh->indices().begin(), mesh->indices().end());
  for (std::size_t first = 0; first < indices.size(); first += 3) std::swap(indices[first], indices[first + 1]);
  SINEW_ASSIGN(Shape surface, TriangleMesh::create(points, indices));
  return surface;
}

bool holds_exactly(const ClipSet& set, const std::vector<std::shared_ptr<const Clip>>& clips) {
  return std::equal(set.clips().begin(), set.clips().end(), clips.begin(), clips.end(),
                    [](const BoundClip& bound, const auto& clip) { return bound.clip() == clip; });
}

}  // namespace

Result<Blueprint> Blueprint::create(std::shared_ptr<const Prefab> prefab, Allocator* allocator) {
  SINEW_TRY(validate(*prefab));
  Blueprint blueprint(std::move(prefab), allocator);
  SINEW_TRY(blueprint.add_anchors());
  return blueprint;
}

Blueprint::Blueprint(std::shared_ptr<const Prefab> prefab, Allocator* allocator)
    : prefab_(std::move(prefab)),
      skin_def_{.skeleton = prefab_->skeleton, .bindings = prefab_->bindings, .allocator = allocator},
      anchor_slots_(prefab_->nodes.size(), -1, allocator),
      bound_clips_(1, prefab_->clip_set, allocator),
      bounds_(allocator) {}

Result<void> Blueprint::add_anchors() {
  const std::vector<PrefabNode>& nodes = prefab_->nodes;
  SkinBindingDef anchors{.skeleton = prefab_->skeleton};
  for (const PrefabPart& part : prefab_->parts) {
    if (part.binding >= 0) continue;
    int node = part.node;
    while (node >= 0 && nodes[node].joint < 0) node = nodes[node].parent;
    if (node < 0 || anchor_slots_[node] >= 0) continue;
    anchor_slots_[node] = static_cast<int>(anchors.joints.size());
    anchors.joints.push_back(nodes[node].joint);
  }
  if (anchors.joints.empty()) return {};
  SINEW_ASSIGN(skin_def_.bindings.emplace_back(), SkinBinding::create(std::move(anchors)));
  return {};
}

std::uint64_t Blueprint::content_hash() const {
  if (content_hash_ == 0) content_hash_ = hash_prefab(*prefab_);
  return content_hash_;
}

const Mat3x4* Blueprint::anchor(const Skin& skin, int node) const {
  const int slot = anchor_slots_[node];
  return slot >= 0 ? &skin.matrices(static_cast<int>(prefab_->bindings.size()))[slot] : nullptr;
}

const MeshBounds& Blueprint::bounds(int part) {
  if (bounds_.empty()) {
    for (const PrefabPart& each : prefab_->parts) bounds_.emplace_back(*each.mesh);
  }
  return bounds_[part];
}

Result<std::shared_ptr<const ClipSet>> Blueprint::bind_clips(const Prefab& source) {
  if (source.clips.empty()) return make_error(ErrorCode::not_found, source.name, ": the file has no clips");

  std::erase_if(bound_clips_, [](const auto& set) { return set.expired(); });
  for (const auto& earlier : bound_clips_) {
    if (auto set = earlier.lock(); set && holds_exactly(*set, source.clips)) return set;
  }
  SINEW_ASSIGN(auto set, ClipSet::create(prefab_->skeleton, source.clips));
  bound_clips_.emplace_back(set);
  return set;
}

Result<std::shared_ptr<const RagdollDescription>> Blueprint::ragdoll() {
  if (!ragdoll_) {
    SINEW_ASSIGN(RagdollDescription fitted, fit_ragdoll(*prefab_));
    ragdoll_ = std::make_shared<const RagdollDescription>(std::move(fitted));
  }
  return ragdoll_;
}

Result<std::span<const Shape>> Blueprint::colliders(bool is_mirrored) {
  while (is_mirrored && mirrored_colliders_.size() < prefab_->colliders.size()) {
    SINEW_ASSIGN(Shape mirrored, mirrored_in_x(prefab_->colliders[mirrored_colliders_.size()]));
    mirrored_colliders_.push_back(std::move(mirrored));
  }
  return std::span<const Shape>(is_mirrored ? mirrored_colliders_ : prefab_->colliders);
}

}  // namespace sinew
