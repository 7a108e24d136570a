#include "import/gltf/vertex_reader.hpp"

#include <numeric>

#include "import/gltf/accessors.hpp"

namespace sinew::gltf {
namespace {

const tinygltf::Value& draco_extension(const tinygltf::Primitive& primitive) {
  return extension(primitive.extensions, "KHR_draco_mesh_compression");
}

// In the corner order of the specification. Triangles of no area, which only stitch strips together, are dropped.
std::vector<std::uint32_t> unroll(const std::vector<std::uint32_t>& corners, bool is_fan) {
  std::vector<std::uint32_t> triangles;
  for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
    const std::uint32_t a = corners[is_fan ? i + 1 : i];
    const std::uint32_t b = corners[is_fan ? i + 2 : i + 1 + i % 2];
    const std::uint32_t c = corners[is_fan ? 0 : i + 2 - i % 2];
    if (a != b && b != c && c != a) triangles.insert(triangles.end(), {a, b, c});
  }
  return triangles;
}

}  // namespace

Result<VertexReader> VertexReader::open(const Source& source, const tinygltf::Primitive& primitive) {
  if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) return malformed("glTF has no primitive mode ", primitive.mode);
  VertexReader reader(source, primitive);
  if (const int view = integer_or(member(draco_extension(primitive), "bufferView"), -1); view >= 0) {
    SINEW_ASSIGN(const std::span<const std::byte> bytes, source.buffers.view(view));
    SINEW_ASSIGN(reader.draco_, decode_draco(bytes));
  }
  return reader;
}

int VertexReader::width(const std::string& name) const {
  return width_of(source_->model.accessors[primitive_->attributes.at(name)]);
}

Result<std::vector<float>> VertexReader::read(const std::string& name, int width) const {
  if (!has(name)) return std::vector<float>();
  const int accessor = primitive_->attributes.at(name);
  const int draco_id = integer_or(member(member(draco_extension(*primitive_), "attributes"), name), -1);
  if (draco_id < 0) return within(read_floats(*source_, accessor, width), name);

  const auto found = draco_->attributes.find(draco_id);
  if (found == draco_->attributes.end() || found->second.width != width) {
    return malformed(name, ": the Draco data has no attribute ", draco_id, " of ", width, " components");
  }
  std::vector<float> values = found->second.values;
  dequantize(source_->model.accessors[accessor], values);
  return values;
}

Result<std::vector<std::uint32_t>> VertexReader::read_corners(std::size_t vertex_count) const {
  if (draco_) return draco_->indices;
  if (has(indices_attribute))
    return within(read_indices(*source_, primitive_->attributes.at(indices_attribute)), "indices");
  std::vector<std::uint32_t> corners(vertex_count);
  std::iota(corners.begin(), corners.end(), 0);
  return corners;
}

Result<std::vector<std::uint32_t>> VertexReader::read_triangles(std::size_t vertex_count) const {
  if (is_points_or_lines()) return std::vector<std::uint32_t>();
  SINEW_ASSIGN(std::vector<std::uint32_t> corners, read_corners(vertex_count));
  for (const std::uint32_t corner : corners) {
    if (corner >= vertex_count) return malformed("a triangle uses vertex ", corner, ", but there are ", vertex_count);
  }
  // Draco gives a list, whatever the mode says.
  if (draco_ || primitive_->mode == TINYGLTF_MODE_TRIANGLES) {
    corners.resize(corners.size() / 3 * 3);
    return corners;
  }
  return unroll(corners, primitive_->mode == TINYGLTF_MODE_TRIANGLE_FAN);
}

}  // namespace sinew::gltf
