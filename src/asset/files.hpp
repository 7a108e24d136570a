// The one place where assets are read from disk.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sinew/core/result.hpp"

namespace sinew {

using Bytes = std::vector<std::byte>;

inline constexpr std::uint64_t gibibyte = std::uint64_t{1} << 30;

/// The whole of a regular file of at most `max_gibibytes`. An error does not name the file: the caller does.
Result<Bytes> read_file(const std::filesystem::path& path, int max_gibibytes);

/// The error, beginning with the file's name. A value that would be a caller's mistake in memory is malformed in a
/// file.
Error blame_file(const std::filesystem::path& path, const Error& error);

std::string to_utf8(const std::filesystem::path& path);
std::filesystem::path path_from_utf8(std::string_view text);

/// Whether a glance shows that lexically_normal(), which is slow, would change nothing.
bool is_plainly_normal(const std::filesystem::path& path);
/// Whether the file's extension is this one, which is in lower case and has its dot, in either case.
bool has_extension(const std::filesystem::path& file, std::string_view extension);
/// The text of the path that another file in the same folder has. `name` is in UTF-8.
std::filesystem::path::string_type text_of_path_beside(const std::filesystem::path& file, std::string_view name);

/// Only ASCII letters change, so the result is the same in every locale.
std::string to_lower_case(std::string text);

}  // namespace sinew
