#include "screen/shape_mesh.hpp"

#include "sinew/geometry/convex_hull.hpp"
#include "sinew/geometry/height_field.hpp"
#include "sinew/geometry/triangle_mesh.hpp"
#include "sinew/math/quaternion.hpp"
#include "viewer/failure.hpp"

namespace sinew {
namespace {

/// Flat and convex, with its corners counter-clockwise. On a wall, a texture's rows are level.
void add_polygon(MeshDef& mesh, Vec3 normal, const std::vector<Vec3>& corners) {
  const Vec3 across = abs(normal.y) > 0.99F ? x_axis : normalize(cross(y_axis, normal));
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (const Vec3 corner : corners) {
    mesh.positions.push_back(corner);
    mesh.normals.push_back(normal);
    mesh.texture_coordinates.push_back({dot(corner, across), dot(corner, cross(normal, across))});
  }
  for (std::uint32_t last = first + 2; last < mesh.positions.size(); ++last) {
    mesh.indices.insert(mesh.indices.end(), {first, last - 1, last});
  }
}

void add_triangle(MeshDef& mesh, Vec3 a, Vec3 b, Vec3 c) {
  add_polygon(mesh, normalize(cross(b - a, c - a)), {a, b, c});
}

void add_rectangle(MeshDef& mesh, Vec3 normal, Vec3 middle, Vec3 right, Vec3 up) {
  add_polygon(mesh, normal, {middle - right - up, middle + right - up, middle + right + up, middle - right + up});
}

void add_box(MeshDef& mesh, Vec3 half, bool fits_texture) {
  constexpr Vec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  for (const Vec3 normal : {x_axis, -x_axis, y_axis, -y_axis, z_axis, -z_axis}) {
    const Vec3 up = normal.y == 0 ? y_axis : z_axis;
    add_rectangle(mesh, normal, normal * half, cross(up, normal) * half, up * half);
    if (fits_texture) std::copy_n(corners, 4, mesh.texture_coordinates.end() - 4);
  }
}

struct Ring {
  float radius, height;
  float latitude;  ///< Of the normal.
};

/// Turns an outline, given from the bottom up, about Y.
void add_lathed(MeshDef& mesh, float radius, const std::vector<Ring>& rings) {
  constexpr std::uint32_t sides = 24;
  for (const Ring& ring : rings) {
    for (std::uint32_t side = 0; side <= sides; ++side) {
      const float angle = 2 * pi * side / sides;
      const Vec3 outwards{sin(angle), 0, cos(angle)};
      const auto here = static_cast<std::uint32_t>(mesh.positions.size());
      mesh.positions.push_back(outwards * ring.radius + y_axis * ring.height);
      mesh.normals.push_back(outwards * cos(ring.latitude) + y_axis * sin(ring.latitude));
      mesh.texture_coordinates.push_back({angle * radius, ring.height});
      if (side == 0 || here <= sides) continue;
      const std::uint32_t below = here - sides - 1;
      mesh.indices.insert(mesh.indices.end(), {below - 1, below, here, below - 1, here, here - 1});
    }
  }
}

void add_capsule(MeshDef& mesh, float radius, float half_height) {
  constexpr int steps = 6;
  std::vector<Ring> rings;
  for (const int half : {0, 1}) {
    for (int step = 0; step <= steps; ++step) {
      const float latitude = pi / 2 * (step + (half - 1) * steps) / steps;
      rings.push_back({radius * cos(latitude), radius * sin(latitude) + (2 * half - 1) * half_height, latitude});
    }
  }
  add_lathed(mesh, radius, rings);
}

void add_cylinder(MeshDef& mesh, float radius, float top) {
  constexpr float up = pi / 2;
  add_lathed(
      mesh, radius,
      {{0, -top, -up}, {radius, -top, -up}, {radius, -top, 0}, {radius, top, 0}, {radius, top, up}, {0, top, up}});
}

void add_plane(MeshDef& mesh, const Plane& plane) {
  const Quat turn = rotation_between(z_axis, plane.normal);
  add_rectangle(mesh, plane.normal, plane.normal * plane.offset, rotate(turn, x_axis * 100),
                rotate(turn, y_axis * 100));
}

void add_hull(MeshDef& mesh, const ConvexHull& hull) {
  for (int index = 0; index < hull.face_count(); ++index) {
    const HullPolygon face = hull.face(index);
    std::vector<Vec3> corners;
    for (const std::uint16_t corner : face.corners) corners.push_back(hull.vertices()[corner]);
    add_polygon(mesh, face.plane.normal, corners);
  }
}

void add_triangles(MeshDef& mesh, const TriangleMesh& source, Vec3 scale) {
  const auto corner = [&](std::size_t place) { return source.vertices()[source.indices()[place]] * scale; };
  for (std::size_t first = 0; first < source.indices().size(); first += 3) {
    add_triangle(mesh, corner(first), corner(first + 1), corner(first + 2));
  }
}

void add_terrain(MeshDef& mesh, const HeightField& field, Vec3 scale) {
  const auto at = [&](int column, int row) {
    const float height = field.heights()[row * field.columns() + column];
    return Vec3{column * field.spacing().x, height, row * field.spacing().y} * scale;
  };
  for (int row = 0; row + 1 < field.rows(); ++row) {
    for (int column = 0; column + 1 < field.columns(); ++column) {
      if (field.is_hole(column, row)) continue;
      add_triangle(mesh, at(column, row), at(column, row + 1), at(column + 1, row + 1));
      add_triangle(mesh, at(column, row), at(column + 1, row + 1), at(column + 1, row));
    }
  }
}

}  // namespace

std::shared_ptr<const Mesh> make_shape_mesh(const Shape& shape, bool fits_texture) {
  MeshDef mesh;
  if (const Sphere* sphere = shape.sphere()) add_capsule(mesh, sphere->radius, 0);
  if (const Capsule* capsule = shape.capsule()) add_capsule(mesh, capsule->radius, capsule->half_height);
  if (const Cylinder* cylinder = shape.cylinder()) add_cylinder(mesh, cylinder->radius, cylinder->half_height);
  if (const Box* box = shape.box()) add_box(mesh, box->half_extents, fits_texture);
  if (const Plane* plane = shape.plane()) add_plane(mesh, *plane);
  if (const ConvexHull* hull = shape.hull()) add_hull(mesh, *hull);
  if (const TriangleMesh* triangles = shape.mesh()) add_triangles(mesh, *triangles, shape.scale());
  if (const HeightField* field = shape.height_field()) add_terrain(mesh, *field, shape.scale());
  return or_throw(Mesh::create(std::move(mesh)));
}

}  // namespace sinew
