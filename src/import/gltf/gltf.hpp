#pragma once

#include "import/source_asset.hpp"
#include "import/warnings.hpp"

namespace sinew::gltf {

/// Reads a `.glb` or a `.gltf`. An error does not name the file: the caller does.
Result<SourceAsset> read_gltf(const std::filesystem::path& path, const ImportDef& def, Warnings& warnings);

}  // namespace sinew::gltf
