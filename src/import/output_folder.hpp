#pragma once

#include <span>

#include "asset/encode.hpp"

namespace sinew {

/// Makes `folder` hold `files` and no other compiled file. They are written into a hidden folder beside it, which then
/// takes its place, so a failure or a kill leaves what was there. Files that Sinew did not make are carried over.
Result<void> replace_folder(const std::filesystem::path& folder, std::span<const CompiledFile> files);

/// Passes a folder that is missing or empty too.
Result<void> check_holds_only_clips(const std::filesystem::path& folder);

/// Whether a compile that was killed left anything beside `folder`, for replace_folder() to clear up.
bool has_leftovers(const std::filesystem::path& folder);

}  // namespace sinew
