#include "collision/polyhedron.hpp"

#include <limits>

#include "collision/pairs.hpp"

namespace sinew {
namespace {

struct CubeMesh {
  HalfEdge half_edges[24];
  std::uint16_t face_edges[24];
  std::uint16_t first_spokes[9];
  std::uint16_t spokes[24];
};

/// Edge k runs along axis k / 4, and its even half-edge runs the positive way.
constexpr std::uint16_t cube_half_edge(int from, int to) {
  const int axis = (from ^ to) >> 1;
  const int sides = (from >> (axis + 1) % 3 & 1) | (from >> (axis + 2) % 3 & 1) << 1;
  return static_cast<std::uint16_t>(2 * (4 * axis + sides) + (from >> axis & 1));
}

constexpr CubeMesh make_cube() {
  constexpr std::uint16_t loops[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
  CubeMesh cube{};
  for (std::uint16_t face = 0; face < 6; ++face) {
    const auto edge_from = [&](int corner) {
      return cube_half_edge(loops[face][corner % 4], loops[face][(corner + 1) % 4]);
    };
    for (int corner = 0; corner < 4; ++corner) {
      cube.face_edges[4 * face + corner] = edge_from(corner);
      cube.half_edges[edge_from(corner)] = {loops[face][corner], face, edge_from(corner + 1), edge_from(corner + 3)};
    }
  }
  for (int vertex = 0; vertex < 8; ++vertex) {
    cube.first_spokes[vertex + 1] = static_cast<std::uint16_t>(3 * (vertex + 1));
    for (int axis = 0; axis < 3; ++axis) cube.spokes[3 * vertex + axis] = cube_half_edge(vertex, vertex ^ 1 << axis);
  }
  return cube;
}

constexpr CubeMesh cube = make_cube();

}  // namespace

Polyhedron::Polyhedron(const Convex& convex)
    : half_edges_(cube.half_edges),
      face_edges_(cube.face_edges),
      first_spokes_(cube.first_spokes),
      spokes_(cube.spokes) {
  if (const HullData* hull = convex.hull) {
    points_ = hull->points;
    faces_ = hull->faces;
    half_edges_ = hull->half_edges;
    face_edges_ = hull->face_edges.data();
    first_spokes_ = hull->first_spokes.data();
    spokes_ = hull->spokes.data();
    return;
  }
  points_ = box_points_;
  faces_ = box_faces_;
  const auto side = [](int bit) { return bit % 2 == 1 ? 1.0F : -1.0F; };
  for (int i = 0; i < 8; ++i) box_points_[i] = convex.half_extents * Vec3{side(i), side(i >> 1), side(i >> 2)};
  for (int i = 0; i < 6; ++i) {
    box_faces_[i] = {unit_axis(i / 2) * side(i), convex.half_extents[i / 2], static_cast<std::uint16_t>(4 * i), 4};
  }
}

HighestFace highest_face(std::span<const HullFace> faces, Vec3 point) {
  HighestFace highest{0, std::numeric_limits<float>::lowest()};
  for (int index = 0; index < static_cast<int>(faces.size()); ++index) {
    const float height = dot(faces[index].normal, point) - faces[index].offset;
    highest.index = height > highest.height ? index : highest.index;
    highest.height = max(height, highest.height);
  }
  return highest;
}

}  // namespace sinew
