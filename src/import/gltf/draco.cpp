#include "import/gltf/draco.hpp"

#include <draco/compression/decode.h>

#include "import/source_errors.hpp"

namespace sinew::gltf {
namespace {

Error damaged(std::string_view reason) {
  return malformed("its Draco data is damaged (", reason, "). Export the file again.");
}

Result<DracoMesh::Attribute> read_attribute(draco::PointAttribute& attribute, std::uint32_t point_count) {
  const int width = attribute.num_components();
  SINEW_TRY(check_decoded_size(std::uint64_t{point_count} * width * sizeof(float)));
  if (width == 0 || width > 4) return DracoMesh::Attribute{};  // None that is imported.
  if (!attribute.is_mapping_identity() && attribute.indices_map_size() < point_count) return damaged("too few values");

  attribute.set_normalized(false);
  std::vector<float> values(std::size_t{point_count} * width);
  for (std::uint32_t point = 0; point < point_count; ++point) {
    const draco::AttributeValueIndex index = attribute.mapped_index(draco::PointIndex(point));
    if (index.value() >= attribute.size() || !attribute.ConvertValue(index, &values[std::size_t{point} * width])) {
      return damaged("a vertex has no value");
    }
  }
  return DracoMesh::Attribute{width, std::move(values)};
}

}  // namespace

Result<DracoMesh> decode_draco(std::span<const std::byte> bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) return damaged(decoded.status().error_msg_string());
  draco::Mesh& mesh = *decoded.value();

  DracoMesh result;
  for (int i = 0; i < mesh.num_attributes(); ++i) {
    draco::PointAttribute& attribute = *mesh.attribute(i);
    SINEW_ASSIGN(result.attributes[attribute.unique_id()], read_attribute(attribute, mesh.num_points()));
  }
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) result.indices.push_back(corner.value());
  }
  return result;
}

}  // namespace sinew::gltf
