// The files of retargeting. Each call blocks and is safe on many threads.
#pragma once

#include <filesystem>

#include "sinew/anim/retarget.hpp"

namespace sinew {

/// Reads a JSON map. Its joints' names are checked when it is given to a Retargeter.
Result<RetargetMap> import_retarget_map(const std::filesystem::path& path);

/// Writes a compiled folder of `clips`, which must share one skeleton, as compile() does for an `.ani` source.
/// `folder` must be missing, empty, or an earlier folder of clips alone, which is replaced.
Result<void> compile_clips(std::span<const std::shared_ptr<const Clip>> clips, const std::filesystem::path& folder);

}  // namespace sinew
