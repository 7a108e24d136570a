#include "asset/piece_codecs.hpp"

#include "asset/records.hpp"
#include "asset/texture_check.hpp"
#include "sinew/geometry/convex_hull.hpp"
#include "sinew/geometry/triangle_mesh.hpp"

// The members of a braced list are evaluated in order, so each reader below mirrors its writer line by line.

namespace sinew {
namespace {

constexpr std::uint32_t hull_form = 0;
constexpr std::uint32_t mesh_form = 1;

SkeletonJointDef read_joint(ByteReader& reader) {
  return {.name = reader.read_string(),
          .parent = reader.read<std::int32_t>(),
          .rest = reader.read<Transform>(),
          .bind = reader.read<Transform>()};
}

MorphDef read_morph(ByteReader& reader) { return {.name = reader.read_string(), .rest_weight = reader.read<float>()}; }

void write_morph_target(const MorphTarget& target, ByteWriter& writer) {
  writer.write_array(target.positions);
  writer.write_array(target.normals);
  writer.write_array(target.tangents);
}

MorphTarget read_morph_target(ByteReader& reader) {
  return {.positions = reader.read_array<Vec3>(),
          .normals = reader.read_array<Vec3>(),
          .tangents = reader.read_array<Vec3>()};
}

}  // namespace

void write_skeleton(const Skeleton& skeleton, ByteWriter& writer) {
  writer.write_string(skeleton.name());
  writer.write<std::uint32_t>(skeleton.joint_count());
  for (int joint = 0; joint < skeleton.joint_count(); ++joint) {
    writer.write_string(skeleton.joint_names()[joint]);
    writer.write<std::int32_t>(skeleton.parents()[joint]);
    writer.write(skeleton.rest_pose().joint(joint));
    writer.write(skeleton.bind_pose().joint(joint));
  }
  writer.write<std::uint32_t>(skeleton.morph_count());
  for (int morph = 0; morph < skeleton.morph_count(); ++morph) {
    writer.write_string(skeleton.morph_names()[morph]);
    writer.write(skeleton.rest_pose().morph_weights()[morph]);
  }
}

Result<std::shared_ptr<const Skeleton>> read_skeleton(ByteReader& reader) {
  SkeletonDef def{
      .name = reader.read_string(), .joints = read_list(reader, read_joint), .morphs = read_list(reader, read_morph)};
  SINEW_TRY(check_finished(reader));
  return Skeleton::create(std::move(def));
}

void write_binding(const SkinBinding& binding, ByteWriter& writer) {
  writer.write_array(binding.joints());
  writer.write_array(binding.inverse_binds());
}

Result<std::shared_ptr<const SkinBinding>> read_binding(ByteReader& reader, std::shared_ptr<const Skeleton> skeleton) {
  SkinBindingDef def{.skeleton = std::move(skeleton),
                     .joints = reader.read_array<std::uint16_t>(),
                     .inverse_binds = reader.read_array<Mat3x4>()};
  SINEW_TRY(check_finished(reader));
  return SkinBinding::create(std::move(def));
}

void write_mesh(const Mesh& mesh, ByteWriter& writer) {
  const MeshDef& def = mesh.def();
  writer.write_string(def.name);
  writer.write_array(def.positions);
  writer.write_array(def.normals);
  writer.write_array(def.tangents);
  writer.write_array(def.texture_coordinates);
  writer.write_array(def.colors);
  writer.write_array(def.indices);
  writer.write<std::int32_t>(def.influence_count);
  writer.write_array(def.slots);
  writer.write_array(def.weights);
  write_list(def.morph_targets, writer, write_morph_target);
}

Result<std::shared_ptr<const Mesh>> read_mesh(ByteReader& reader) {
  MeshDef def{.name = reader.read_string(),
              .positions = reader.read_array<Vec3>(),
              .normals = reader.read_array<Vec3>(),
              .tangents = reader.read_array<Vec4>(),
              .texture_coordinates = reader.read_array<Vec2>(),
              .colors = reader.read_array<Vec4>(),
              .indices = reader.read_array<std::uint32_t>(),
              .influence_count = reader.read<std::int32_t>(),
              .slots = reader.read_array<std::uint16_t>(),
              .weights = reader.read_array<float>(),
              .morph_targets = read_list(reader, read_morph_target)};
  SINEW_TRY(check_finished(reader));
  return Mesh::create(std::move(def));
}

void write_texture(const Texture& texture, ByteWriter& writer) {
  writer.write<std::int32_t>(texture.width);
  writer.write<std::int32_t>(texture.height);
  writer.write_array(texture.pixels);
}

Result<std::shared_ptr<const Texture>> read_texture(ByteReader& reader) {
  Texture texture{.width = reader.read<std::int32_t>(),
                  .height = reader.read<std::int32_t>(),
                  .pixels = reader.read_array<std::uint8_t>()};
  SINEW_TRY(check_finished(reader));
  SINEW_TRY(check_texture(texture));
  return std::make_shared<const Texture>(std::move(texture));
}

void write_collider(const Shape& shape, ByteWriter& writer) {
  const TriangleMesh* mesh = shape.mesh();
  writer.write(mesh ? mesh_form : hull_form);
  writer.write_array(mesh ? mesh->vertices() : shape.hull()->vertices());
  if (mesh) writer.write_array(mesh->indices());
}

Result<Shape> read_collider(ByteReader& reader) {
  const auto form = reader.read<std::uint32_t>();
  if (form != hull_form && form != mesh_form)
    return make_error(ErrorCode::malformed, "there is no collider form ", form);
  const std::vector<Vec3> vertices = reader.read_array<Vec3>();
  const auto indices = form == mesh_form ? reader.read_array<std::uint32_t>() : std::vector<std::uint32_t>();
  SINEW_TRY(check_finished(reader));
  if (form == mesh_form) {
    SINEW_ASSIGN(auto mesh, TriangleMesh::create(vertices, indices));
    return mesh;
  }
  return make_stored_hull(vertices);
}

Result<Shape> make_stored_hull(std::span<const Vec3> vertices) {
  if (vertices.size() > max_hull_vertices) {
    return make_error(ErrorCode::limit_exceeded, "its hull has ", vertices.size(), " vertices; the limit is ",
                      max_hull_vertices);
  }
  SINEW_ASSIGN(auto hull, ConvexHull::create(vertices, {.max_vertices = max_hull_vertices}));
  return hull;
}

}  // namespace sinew
