// What the commands say to people. Errors and warnings go to the standard error, so that JSON output stays clean.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace sinew::cli {

void print_error(std::string_view message);
void print_warnings(std::span<const std::string> warnings);

/// "1 clip", "2 clips".
std::string count_of(std::size_t count, std::string_view one, std::string_view several);

/// "512 B", "3.4 KiB", "12.0 MiB".
std::string size_text(std::size_t bytes);

}  // namespace sinew::cli
