#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "sinew/core/result.hpp"

namespace sinew {

/// The text with no byte-order mark and with "\n" for every line end. UTF-16 becomes UTF-8.
std::string normalize_text(std::string_view raw);

/// Whether each byte above ASCII belongs to a sequence of the right length.
bool is_utf8(std::string_view text);

std::string latin1_to_utf8(std::string_view text);

/// A source file, through normalize_text(). An error does not name the file: the caller does.
Result<std::string> read_text(const std::filesystem::path& path);

}  // namespace sinew
