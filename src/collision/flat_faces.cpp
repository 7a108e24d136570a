#include "collision/flat_faces.hpp"

#include <algorithm>

#include "geometry/hull_data.hpp"
#include "sinew/math/rotation2.hpp"

namespace sinew {
namespace {

// Faces 2k and 2k + 1 are opposite each other.
float side_of(int face) { return face % 2 == 0 ? 1.0F : -1.0F; }

Vec3 along_axis(int axis, float length) {
  Vec3 vector;
  vector[axis % 3] = length;
  return vector;
}

std::span<Vec3> box_corners(Vec3 half, int face, FaceCorners& storage) {
  const int axis = face / 2;
  const Vec3 center = along_axis(axis, side_of(face)) * half;
  const Vec3 first = along_axis(axis + 1, side_of(face)) * half, second = along_axis(axis + 2, 1) * half;
  storage[0] = center + first + second;
  storage[1] = center - first + second;
  storage[2] = center - first - second;
  storage[3] = center + first - second;
  return std::span(storage).first(4);
}

std::span<Vec3> cap_corners(const Cylinder& cylinder, int face, FaceCorners& storage) {
  const Rotation2 turn = to_rotation2(-side_of(face) * 2 * pi / static_cast<float>(storage.size()));
  Vec2 spoke{cylinder.radius, 0};
  for (Vec3& corner : storage) {
    corner = {spoke.x, side_of(face) * cylinder.half_height, spoke.y};
    spoke = rotate(turn, spoke);
  }
  return storage;
}

std::span<Vec3> hull_corners(const HullData& hull, int face, FaceCorners& storage) {
  const std::span<const std::uint16_t> corners = hull.corners_of(face);
  const std::size_t count = std::min(corners.size(), storage.size());
  for (std::size_t i = 0; i < count; ++i) storage[i] = hull.points[corners[i * corners.size() / count]];
  return std::span(storage).first(count);
}

}  // namespace

int flat_face_count(const Shape& shape) {
  if (const ConvexHull* hull = shape.hull()) return static_cast<int>(data_of(*hull).faces.size());
  return shape.box() != nullptr ? 6 : shape.cylinder() != nullptr ? 2 : 0;
}

std::span<Vec3> flat_face_corners(const Shape& shape, int face, FaceCorners& storage) {
  if (const Box* box = shape.box()) return box_corners(box->half_extents, face, storage);
  if (const Cylinder* cylinder = shape.cylinder()) return cap_corners(*cylinder, face, storage);
  return hull_corners(data_of(*shape.hull()), face, storage);
}

}  // namespace sinew
