#pragma once

#include "import/source_asset.hpp"

namespace sinew::anim_format {

/// A .anim file's clip, on the skeleton that it carries or on that of the model that it names.
Result<SourceAsset> read_anim(const std::filesystem::path& path, const ImportDef& def, Warnings& warnings);

}  // namespace sinew::anim_format
