#include "import/normals.hpp"

#include <span>

namespace sinew {
namespace {

// Each triangle counts by its area.
std::vector<Vec3> vertex_normals(std::span<const Vec3> positions, std::span<const std::uint32_t> indices) {
  std::vector<Vec3> normals(positions.size());
  for (std::size_t first = 0; first < indices.size(); first += 3) {
    const std::span<const std::uint32_t> corners = indices.subspan(first, 3);
    const Vec3 origin = positions[corners[0]];
    const Vec3 face = cross(positions[corners[1]] - origin, positions[corners[2]] - origin);
    for (const std::uint32_t corner : corners) normals[corner] += face;
  }
  for (Vec3& normal : normals) normal = is_finite(length_squared(normal)) ? normalize(normal, y_axis) : y_axis;
  return normals;
}

}  // namespace

void generate_normals(MeshDef& mesh) {
  mesh.normals = vertex_normals(mesh.positions, mesh.indices);
  for (MorphTarget& target : mesh.morph_targets) {
    if (target.positions.empty()) continue;
    std::vector<Vec3> morphed = mesh.positions;
    for (std::size_t i = 0; i < morphed.size(); ++i) morphed[i] += target.positions[i];
    target.normals = vertex_normals(morphed, mesh.indices);
    for (std::size_t i = 0; i < morphed.size(); ++i) target.normals[i] -= mesh.normals[i];
  }
}

}  // namespace sinew
