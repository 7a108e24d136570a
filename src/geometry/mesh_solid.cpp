#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "core/errors.hpp"
#include "geometry/solid.hpp"
#include "sinew/geometry/triangle_mesh.hpp"

namespace sinew {
namespace {

using Place = std::array<std::uint32_t, 3>;

/// Adding zero makes the two zeros one.
Place place_of(Vec3 point) { return std::bit_cast<Place>(point + Vec3{}); }

/// Whether every edge is walked as often one way as the other. Triangles with no area count: they may stitch a gap.
bool is_closed(const TriangleMesh& mesh) {
  const std::span<const std::uint32_t> indices = mesh.indices();
  std::vector<std::pair<Place, Place>> rising, falling;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const Place from = place_of(mesh.vertices()[indices[i]]);
    const Place to = place_of(mesh.vertices()[indices[i % 3 == 2 ? i - 2 : i + 1]]);
    if (from != to) (from < to ? rising : falling).emplace_back(std::minmax(from, to));
  }
  std::ranges::sort(rising);
  std::ranges::sort(falling);
  return rising == falling;
}

}  // namespace

Result<Solid> solid_inside(const TriangleMesh& mesh, Vec3 scale) {
  if (!is_closed(mesh)) {
    return make_error(
        ErrorCode::invalid_argument,
        "the mesh has no mass, because it is not closed: it has a hole, or a triangle that faces inwards");
  }
  const auto corner = [&](std::size_t i) { return mesh.vertices()[mesh.indices()[i]] * scale; };
  SolidSum sum(corner(0));
  for (std::size_t i = 0; i < mesh.indices().size(); i += 3) sum.add_triangle(corner(i), corner(i + 1), corner(i + 2));
  const Solid solid = sum.solid();
  // The two sides of a sheet cancel, but for rounding.
  const float size = length(half_extents_of(mesh.bounds()) * scale);
  if (solid.volume > 1e-12F * size * square(size)) return solid;
  return make_error(ErrorCode::invalid_argument, "the mesh has no mass, because it is flat or inside out");
}

}  // namespace sinew
