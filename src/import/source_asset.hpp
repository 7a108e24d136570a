#pragma once

#include "asset/files.hpp"
#include "import/warnings.hpp"
#include "sinew/import/import.hpp"

namespace sinew {

/// What the reader of a source format gives. All that follows is the same for every format.
struct SourceAsset {
  Prefab prefab;  ///< Without clips. That of an `.ani` source still has parts, to be measured, but no materials.
  std::vector<ClipDef> clips;
  bool is_motion_only = false;  ///< Like an `.ani` source, whatever its name.
};

/// Chooses the reader by the file's extension. An error does not name the file: the caller does.
Result<SourceAsset> read_any_source(const std::filesystem::path& source, const ImportDef& def, Warnings& warnings);

/// Whether the source is named like `hero.ani.glb`, in any case.
inline bool is_animation_only(const std::filesystem::path& source) {
  return to_lower_case(to_utf8(source.filename())).find(".ani.") != std::string::npos;
}

}  // namespace sinew
