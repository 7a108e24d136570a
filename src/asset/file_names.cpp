#include "asset/file_names.hpp"

#include "asset/files.hpp"
#include "core/errors.hpp"

namespace sinew {
namespace {

// Windows takes these for devices, whatever extension follows.
bool is_device_name(const std::string& stem) {
  const std::string name = to_lower_case(stem);
  if (name == "con" || name == "prn" || name == "aux" || name == "nul") return true;
  return name.size() == 4 && (name.starts_with("com") || name.starts_with("lpt")) && name[3] >= '0' && name[3] <= '9';
}

std::string safe_stem(std::string_view name) {
  constexpr std::size_t max_size = 96;
  std::size_t size = std::min(name.size(), max_size);
  const auto is_continuation = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; };
  while (size > 0 && size < name.size() && is_continuation(name[size])) --size;

  std::string stem(name.substr(0, size));
  constexpr std::string_view forbidden = "/\\:*?\"<>|.\x7F";
  for (char& byte : stem) {
    if (static_cast<unsigned char>(byte) <= ' ' || forbidden.find(byte) != std::string_view::npos) byte = '_';
  }
  return stem.empty() || is_device_name(stem) ? stem + '_' : stem;
}

}  // namespace

std::string FileNames::claim(std::string_view name, std::string_view extension) {
  // A stem holds no dot, so a numbered name cannot meet a plain one.
  const std::string stem = safe_stem(name);
  const int use = ++uses_[to_lower_case(concatenate(stem, extension))];
  return use == 1 ? concatenate(stem, extension) : concatenate(stem, ".", use, extension);
}

}  // namespace sinew
