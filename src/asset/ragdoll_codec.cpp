#include "asset/ragdoll_codec.hpp"

#include "asset/envelope.hpp"
#include "asset/piece_codecs.hpp"
#include "asset/records.hpp"
#include "core/float_mode.hpp"
#include "sinew/geometry/convex_hull.hpp"

namespace sinew {
namespace {

enum class StoredShape : std::uint8_t { sphere, capsule, box, cylinder, hull };

static_assert(sizeof(RagdollJoint) == 14 * sizeof(float) && sizeof(RigidTransform) == 7 * sizeof(float));

void write_ragdoll_shape(const RagdollShape& piece, ByteWriter& writer) {
  const auto write = [&](StoredShape form, const auto* sizes) {
    if (sizes == nullptr) return;
    writer.write(form);
    writer.write(*sizes);
  };
  writer.write(piece.offset);
  write(StoredShape::sphere, piece.shape.sphere());
  write(StoredShape::capsule, piece.shape.capsule());
  write(StoredShape::box, piece.shape.box());
  write(StoredShape::cylinder, piece.shape.cylinder());
  if (const ConvexHull* hull = piece.shape.hull()) {
    writer.write(StoredShape::hull);
    writer.write_array(hull->vertices());
  }
}

Result<Shape> read_convex_shape(ByteReader& reader) {
  const auto form = reader.read<std::uint8_t>();
  switch (static_cast<StoredShape>(form)) {
    case StoredShape::sphere:
      return Shape(reader.read<Sphere>());
    case StoredShape::capsule:
      return Shape(reader.read<Capsule>());
    case StoredShape::box:
      return Shape(reader.read<Box>());
    case StoredShape::cylinder:
      return Shape(reader.read<Cylinder>());
    case StoredShape::hull:
      return make_stored_hull(reader.read_array<Vec3>());
  }
  return make_error(ErrorCode::malformed, "there is no shape form ", int{form});
}

void write_ragdoll_part(const RagdollPart& part, ByteWriter& writer) {
  writer.write_string(part.joint);
  writer.write(std::int32_t{part.parent});
  writer.write(part.mass_share);
  writer.write(part.link);
  write_list(part.followers, writer, [](const std::string& name, ByteWriter& to) { to.write_string(name); });
  write_list(part.shapes, writer, write_ragdoll_shape);
}

Result<RagdollPart> read_ragdoll_part(ByteReader& reader) {
  RagdollPart part{.joint = reader.read_string(),
                   .parent = reader.read<std::int32_t>(),
                   .mass_share = reader.read<float>(),
                   .link = reader.read<RagdollJoint>(),
                   .followers = read_list(reader, [](ByteReader& from) { return from.read_string(); })};
  for (auto left = reader.read<std::uint32_t>(); left > 0 && reader.ok(); --left) {
    const auto offset = reader.read<RigidTransform>();
    SINEW_ASSIGN(Shape shape, read_convex_shape(reader));
    part.shapes.push_back({std::move(shape), offset});
  }
  return part;
}

Result<RagdollDescription> load_ragdoll_file(FileSystem& files, const std::filesystem::path& file) {
  SINEW_ASSIGN(const Bytes bytes, files.read(file));
  SINEW_ASSIGN(const std::span<const std::byte> payload, unseal(ragdoll_kind, bytes));
  ByteReader reader(payload);
  SINEW_ASSIGN(RagdollDescription description, read_ragdoll_description(reader));
  SINEW_TRY(check_finished(reader));
  return description;
}

}  // namespace

void write_ragdoll_description(const RagdollDescription& description, ByteWriter& writer) {
  writer.write(description.mass);
  writer.write(description.forward);
  writer.write(description.belly);
  write_list(description.parts, writer, write_ragdoll_part);
  writer.write_array(description.ignored_pairs);
}

Result<RagdollDescription> read_ragdoll_description(ByteReader& reader) {
  RagdollDescription description{
      .mass = reader.read<float>(), .forward = reader.read<Vec3>(), .belly = reader.read<Vec3>()};
  for (auto left = reader.read<std::uint32_t>(); left > 0 && reader.ok(); --left) {
    SINEW_ASSIGN(RagdollPart part, read_ragdoll_part(reader));
    description.parts.push_back(std::move(part));
  }
  description.ignored_pairs = reader.read_array<std::array<int, 2>>();
  if (!reader.ok()) return check_finished(reader).error();
  SINEW_TRY(validate(description));
  return description;
}

Result<RagdollDescription> load_ragdoll(const std::filesystem::path& path, FileSystem* files) {
  const StandardFloatMode mode;
  const bool is_file = to_lower_case(to_utf8(path.extension())) == ragdoll_kind.extension;
  const std::filesystem::path file = is_file ? path : path / ragdoll_file_name;
  DiskFileSystem disk;
  Result<RagdollDescription> description = load_ragdoll_file(files != nullptr ? *files : disk, file);
  if (!description) return blame_file(file, description.error());
  return description;
}

}  // namespace sinew
