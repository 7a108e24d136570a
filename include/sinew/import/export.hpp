// From a prefab and clips back to a .glb file. Every call blocks and is safe on many threads.
#pragma once

#include <span>

#include "sinew/import/import.hpp"

namespace sinew {

/// Writes the prefab's nodes, meshes, skins, morphs and materials, with `clips` in the place of its own. Clips from
/// other files are fitted by name, as BoundClip does. If it fails, whatever was at `path` is still there.
Result<void> export_glb(const Prefab& prefab, std::span<const ClipDef> clips, const std::filesystem::path& path);

/// Linear curves that follow a compressed clip. Where there is a source, import_clip_defs() gives the exact ones.
Result<ClipDef> decompress(const std::shared_ptr<const Clip>& clip);

/// import_clip_defs() for a source, or decompress() for each clip of whatever else open_prefab() takes.
Result<std::vector<ClipDef>> open_clip_defs(const std::filesystem::path& path, const ImportDef& def = {});

/// The index of the first clip with this name. The error gives the nearest names.
Result<int> find_clip_def(std::span<const ClipDef> clips, std::string_view name);

}  // namespace sinew
