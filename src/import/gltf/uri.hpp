#pragma once

#include "import/named_file.hpp"

namespace sinew::gltf {

/// The bytes of a data URI or of a file. Any other scheme is refused, so nothing comes from a network.
/// An error names the URI.
Result<Bytes> read_uri(const std::string& uri, const FileScope& scope);

}  // namespace sinew::gltf
