#pragma once

#include <optional>

#include "import/gltf/draco.hpp"
#include "import/gltf/source.hpp"

namespace sinew::gltf {

/// A primitive's attributes and indices, whether accessors hold them or Draco does.
class VertexReader {
 public:
  static Result<VertexReader> open(const Source& source, const tinygltf::Primitive& primitive);

  bool has(const std::string& name) const { return primitive_->attributes.contains(name); }
  /// The components a vertex of an attribute that it has.
  int width(const std::string& name) const;

  /// Dequantised. Empty if there is no such attribute.
  Result<std::vector<float>> read(const std::string& name, int width) const;

  /// Three for each triangle, from lists, strips and fans, and each below `vertex_count`. None for points and lines.
  Result<std::vector<std::uint32_t>> read_triangles(std::size_t vertex_count) const;
  bool is_points_or_lines() const { return primitive_->mode < TINYGLTF_MODE_TRIANGLES; }

 private:
  VertexReader(const Source& source, const tinygltf::Primitive& primitive) : source_(&source), primitive_(&primitive) {}

  Result<std::vector<std::uint32_t>> read_corners(std::size_t vertex_count) const;

  const Source* source_;
  const tinygltf::Primitive* primitive_;
  std::optional<DracoMesh> draco_;
};

}  // namespace sinew::gltf
