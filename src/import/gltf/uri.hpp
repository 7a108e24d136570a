#pragma once

#include "asset/files.hpp"

namespace sinew::gltf {

/// Where a source's URIs may lead.
struct UriScope {
  std::filesystem::path folder;  ///< The source's own.
  bool allow_outside = false;
};

/// The bytes of a data URI or of a file. Any other scheme is refused, so nothing comes from a network.
/// An error names the URI.
Result<Bytes> read_uri(const std::string& uri, const UriScope& scope);

}  // namespace sinew::gltf
