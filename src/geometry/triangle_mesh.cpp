#include "sinew/geometry/triangle_mesh.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "geometry/triangle_source.hpp"

namespace sinew {
namespace {

/// A triangle whose height is a smaller share of its length has a normal that rounding decides.
constexpr float min_aspect = 1e-6F;
constexpr float min_area = 1e-16F;
/// Bounds the work where very many triangles share an edge.
constexpr int max_neighbours = 16;

Result<void> check_mesh(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices) {
  if (indices.empty()) return make_error(ErrorCode::invalid_argument, "the mesh is empty: it has no triangles");
  if (indices.size() % 3 != 0) {
    return make_error(ErrorCode::invalid_argument, "the mesh has ", indices.size(),
                      " indices, but needs three for each triangle");
  }
  if (indices.size() / 3 > max_mesh_triangles) {
    return make_error(ErrorCode::limit_exceeded, "the mesh has ", indices.size() / 3, " triangles, but the limit is ",
                      max_mesh_triangles);
  }
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Vec3 v = vertices[i];
    if (is_finite(v) && max_component(abs(v)) <= max_shape_size) continue;
    return make_error(ErrorCode::invalid_argument, "vertex ", i, " of the mesh is (", v.x, ", ", v.y, ", ", v.z,
                      "), but each part must be a number from ", -max_shape_size, " to ", max_shape_size);
  }
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] < vertices.size()) continue;
    return make_error(ErrorCode::invalid_argument, "triangle ", i / 3, " has the index ", indices[i],
                      ", which is out of range for a mesh of ", vertices.size(), " vertices");
  }
  return {};
}

bool has_area(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.corners;
  const float longest_squared = max(max(length_squared(b - a), length_squared(c - b)), length_squared(a - c));
  return length(cross(b - a, c - a)) > max(min_aspect * longest_squared, min_area);
}

std::vector<Triangle> triangles_with_area(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices) {
  std::vector<Triangle> triangles;
  triangles.reserve(indices.size() / 3);
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const Triangle triangle{{vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]},
                            static_cast<std::uint32_t>(i / 3)};
    if (has_area(triangle)) triangles.push_back(triangle);
  }
  return triangles;
}

/// For each vertex, the first one at the same place.
std::vector<std::uint32_t> weld(std::span<const Vec3> vertices) {
  // A type of our own, so that the code that compares it is not shared with a user's.
  struct Placed {
    Vec3 place;
    std::uint32_t index = 0;
  };
  std::vector<Placed> sorted(vertices.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) sorted[i] = {vertices[i], static_cast<std::uint32_t>(i)};
  std::sort(sorted.begin(), sorted.end(), [](const Placed& a, const Placed& b) {
    const int axis = a.place.x != b.place.x ? 0 : a.place.y != b.place.y ? 1 : 2;
    return a.place == b.place ? a.index < b.index : a.place[axis] < b.place[axis];
  });
  std::vector<std::uint32_t> welded(vertices.size());
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    const bool repeats = i > 0 && sorted[i].place == sorted[i - 1].place;
    welded[sorted[i].index] = repeats ? welded[sorted[i - 1].index] : sorted[i].index;
  }
  return welded;
}

/// An edge's neighbours are the edges that run the other way between the same places.
void classify_edges(std::span<Triangle> triangles, std::span<const std::uint32_t> indices,
                    std::span<const std::uint32_t> welded) {
  const auto key = [&](const Triangle& triangle, int from, int to) {
    const std::uint32_t* corners = &indices[std::size_t{3} * triangle.index];
    return std::uint64_t{welded[corners[from]]} << 32 | welded[corners[to]];
  };
  std::vector<std::pair<std::uint64_t, Vec3>> edges;  // With the normals of their triangles.
  edges.reserve(3 * triangles.size());
  for (const Triangle& triangle : triangles) {
    for (int i = 0; i < 3; ++i) edges.emplace_back(key(triangle, i, (i + 1) % 3), normal_of(triangle));
  }
  std::stable_sort(edges.begin(), edges.end(), [](const auto& a, const auto& b) { return a.first < b.first; });

  for (Triangle& triangle : triangles) {
    const Vec3 normal = normal_of(triangle);
    for (int i = 0; i < 3; ++i) {
      const int next = (i + 1) % 3;
      const std::uint64_t wanted = key(triangle, next, i);
      auto other = std::partition_point(edges.begin(), edges.end(), [&](const auto& e) { return e.first < wanted; });
      for (int seen = 0; seen < max_neighbours && other != edges.end() && other->first == wanted; ++seen, ++other) {
        const EdgeKind kind = classify_edge(triangle.corners[i], triangle.corners[next], normal, other->second);
        triangle.edges[i] = std::max(triangle.edges[i], kind);
      }
    }
  }
}

}  // namespace

Result<std::shared_ptr<const TriangleMesh>> TriangleMesh::create(std::span<const Vec3> vertices,
                                                                 std::span<const std::uint32_t> indices) {
  const StandardFloatMode mode;
  SINEW_TRY(check_mesh(vertices, indices));
  std::vector<Triangle> triangles = triangles_with_area(vertices, indices);
  if (triangles.empty()) {
    return make_error(ErrorCode::invalid_argument, "the mesh is empty: none of its ", indices.size() / 3,
                      " triangles has any area");
  }
  classify_edges(triangles, indices, weld(vertices));

  auto data = std::make_unique<Data>();
  data->vertices.assign(vertices.begin(), vertices.end());
  data->indices.assign(indices.begin(), indices.end());
  data->triangle_count = static_cast<int>(triangles.size());
  data->tree = build_triangle_tree(triangles, data->packets);
  Identity& identity = data->identity;
  std::shared_ptr<const TriangleMesh> mesh(new TriangleMesh(std::move(data)));
  identity = {hash_content(ShapeKind::mesh, vertices, indices), mesh};
  return mesh;
}

TriangleMesh::TriangleMesh(std::unique_ptr<const Data> data) : data_(std::move(data)) {}
TriangleMesh::~TriangleMesh() = default;

std::span<const Vec3> TriangleMesh::vertices() const { return data_->vertices; }
std::span<const std::uint32_t> TriangleMesh::indices() const { return data_->indices; }
int TriangleMesh::triangle_count() const { return data_->triangle_count; }
int TriangleMesh::dropped_count() const { return static_cast<int>(data_->indices.size() / 3) - data_->triangle_count; }
Aabb TriangleMesh::bounds() const { return data_->tree.bounds; }

}  // namespace sinew
