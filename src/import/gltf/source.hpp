#pragma once

#include "import/gltf/buffers.hpp"
#include "import/source_errors.hpp"

namespace sinew::gltf {

/// An open glTF file: what every stage of the import reads from, and reports to.
struct Source {
  const tinygltf::Model& model;
  std::span<const ImageSource> images;
  Buffers& buffers;
  Warnings& warnings;
};

}  // namespace sinew::gltf
