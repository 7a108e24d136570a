#pragma once

#include <map>
#include <span>

#include "asset/files.hpp"

namespace sinew::gltf {

/// Triangles and vertices in the decoder's order.
struct DracoMesh {
  struct Attribute {
    int width = 0;
    std::vector<float> values;  ///< Integers are as stored: it is the glTF accessor that says if they are normalised.
  };

  std::map<int, Attribute> attributes;  ///< By unique id.
  std::vector<std::uint32_t> indices;
};

Result<DracoMesh> decode_draco(std::span<const std::byte> bytes);

}  // namespace sinew::gltf
