#pragma once

#include "import/source_asset.hpp"
#include "import/warnings.hpp"

namespace sinew::bvh {

/// A skeleton, and one clip that is named after the file. An End Site becomes a node, but not a joint.
Result<SourceAsset> read_bvh(const std::filesystem::path& path, const ImportDef& def, Warnings& warnings);

}  // namespace sinew::bvh
