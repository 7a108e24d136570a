#pragma once

#include <span>

#include "asset/files.hpp"

namespace sinew::gltf {

/// A buffer view as EXT_meshopt_compression describes it.
struct MeshoptStream {
  std::span<const std::byte> bytes;
  std::size_t count = 0;
  std::size_t stride = 0;
  std::string_view mode;
  std::string_view filter;  ///< May be empty.
};

Result<Bytes> decode_meshopt(const MeshoptStream& stream);

}  // namespace sinew::gltf
