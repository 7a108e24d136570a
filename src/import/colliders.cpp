#include "import/colliders.hpp"

#include <map>

#include "core/errors.hpp"
#include "import/model_space.hpp"
#include "sinew/anim/kernels.hpp"
#include "sinew/geometry/triangle_mesh.hpp"

namespace sinew {
namespace {

using Parts = std::vector<const PrefabPart*>;

// Triangles in model space.
struct Surface {
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
};

// A small file can place one mesh very many times.
Result<void> check_size(const Prefab& prefab) {
  std::size_t corners = 0;
  for (const PrefabPart& part : prefab.parts) {
    corners += std::max(part.mesh->def().indices.size(), part.mesh->def().positions.size());
  }
  if (corners / 3 <= max_mesh_triangles) return {};
  return make_error(ErrorCode::limit_exceeded, "it has ", corners / 3, " triangles, and the limit for colliders is ",
                    max_mesh_triangles);
}

// Primitives often share one array of vertices, so only those that the triangles use are taken.
void append(const MeshDef& mesh, std::span<const Vec3> positions, std::span<const Mat3x4> matrices, Surface& surface) {
  std::vector<int> places(positions.size(), -1);
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const std::size_t influence = std::size_t{mesh.indices[first]} * mesh.influence_count;
    const bool is_mirrored = determinant(to_mat3(matrices[mesh.slots.empty() ? 0 : mesh.slots[influence]])) < 0;
    for (const int corner : {0, is_mirrored ? 2 : 1, is_mirrored ? 1 : 2}) {
      const std::uint32_t vertex = mesh.indices[first + corner];
      if (places[vertex] < 0) {
        places[vertex] = static_cast<int>(surface.vertices.size());
        surface.vertices.push_back(positions[vertex]);
      }
      surface.indices.push_back(places[vertex]);
    }
  }
}

class ColliderMaker {
 public:
  explicit ColliderMaker(const Prefab& prefab)
      : prefab_(prefab), node_matrices_(model_matrices(prefab.nodes)), joint_matrices_(prefab.skeleton->joint_count()) {
    for (std::size_t node = 0; node < prefab.nodes.size(); ++node) {
      if (const int joint = prefab.nodes[node].joint; joint >= 0) joint_matrices_[joint] = node_matrices_[node];
    }
  }

  // Points and lines, which have no triangles, count for a hull.
  Result<Shape> hull(const Parts& parts, const HullDef& def) const {
    SINEW_ASSIGN(const Surface surface, gather(parts, true));
    SINEW_ASSIGN(auto hull, ConvexHull::create(surface.vertices, def));
    return hull;
  }

  Result<Shape> mesh(const Parts& parts, Warnings& warnings) const {
    SINEW_ASSIGN(const Surface surface, gather(parts, false));
    SINEW_ASSIGN(auto mesh, TriangleMesh::create(surface.vertices, surface.indices));
    if (mesh->dropped_count() > 0) {
      warnings.add("the collider leaves out ", mesh->dropped_count(), " of ", surface.indices.size() / 3,
                   " triangles, which have no area");
    }
    return mesh;
  }

 private:
  Result<std::vector<Mat3x4>> matrices_of(const PrefabPart& part) const {
    if (part.binding < 0) return std::vector{node_matrices_[part.node]};
    const SkinBinding& binding = *prefab_.bindings[part.binding];
    std::vector<Mat3x4> matrices(binding.slot_count());
    SINEW_TRY(skin_matrices(binding, joint_matrices_, matrices));
    return matrices;
  }

  Result<Surface> gather(const Parts& parts, bool with_loose_points) const {
    Surface surface;
    for (const PrefabPart* part : parts) {
      const MeshDef& mesh = part->mesh->def();
      const std::span<const float> weights = prefab_.skeleton->rest_pose().morph_weights().subspan(
          std::max(part->first_morph, 0), mesh.morph_targets.size());
      SINEW_ASSIGN(const std::vector<Mat3x4> matrices, matrices_of(*part));
      std::vector<Vec3> positions(mesh.positions.size());
      SINEW_TRY(skin_mesh(*part->mesh, matrices, weights, {.positions = positions}));
      append(mesh, positions, matrices, surface);
      if (with_loose_points && mesh.indices.empty()) {
        surface.vertices.insert(surface.vertices.end(), positions.begin(), positions.end());
      }
    }
    return surface;
  }

  const Prefab& prefab_;
  std::vector<Mat3x4> node_matrices_;
  std::vector<Mat3x4> joint_matrices_;
};

}  // namespace

Result<std::vector<Shape>> make_colliders(const Prefab& prefab, const ImportDef& def, Warnings& warnings) {
  if (prefab.parts.empty()) return make_error(ErrorCode::invalid_argument, "it has no mesh to make a collider from");
  SINEW_TRY(check_size(prefab));
  const bool is_by_node = def.collider == ColliderKind::hulls;
  std::map<int, Parts> groups;
  for (const PrefabPart& part : prefab.parts) {
    groups[is_by_node ? prefab.nodes[part.node].source_index : 0].push_back(&part);
  }

  const ColliderMaker maker(prefab);
  std::vector<Shape> colliders;
  for (const auto& [index, parts] : groups) {
    Result<Shape> shape =
        def.collider == ColliderKind::mesh ? maker.mesh(parts, warnings) : maker.hull(parts, def.hull);
    if (!shape) {
      const PrefabNode& node = prefab.nodes[parts[0]->node];
      const std::string owner = concatenate("the collider of nodes[", index, "] \"", node.name, "\"");
      return with_context(is_by_node ? owner : "its collider", shape.error());
    }
    colliders.push_back(*std::move(shape));
  }
  return colliders;
}

}  // namespace sinew
