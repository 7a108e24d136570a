#include "messages.hpp"

#include <fmt/core.h>

#include <cstdio>

namespace sinew::cli {

void print_error(std::string_view message) {
  std::fwrite(message.data(), 1, message.size(), stderr);
  std::fputc('\n', stderr);
}

void print_warnings(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) print_error("warning: " + warning);
}

std::string count_of(std::size_t count, std::string_view one, std::string_view several) {
  return fmt::format("{} {}", count, count == 1 ? one : several);
}

std::string size_text(std::size_t bytes) {
  constexpr double kibi = 1024;
  const auto size = static_cast<double>(bytes);
  if (size < kibi) return fmt::format("{} B", bytes);
  return size < kibi * kibi ? fmt::format("{:.1f} KiB", size / kibi) : fmt::format("{:.1f} MiB", size / kibi / kibi);
}

}  // namespace sinew::cli
