#pragma once

#include <filesystem>
#include <string_view>

#include "sinew/core/result.hpp"

namespace sinew {

/// Writes a temporary file and renames it into place, making folders on the way. An error names the file.
Result<void> replace_file(const std::filesystem::path& path, std::string_view content);

}  // namespace sinew
