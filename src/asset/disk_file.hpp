// Most of the cost of loading a small file is in calls to the system. So the look that gives its stamp also gives its
// size, and it is then read in one call.
#pragma once

#include <span>

#include "asset/files.hpp"

namespace sinew {

struct DiskFileLook {
  std::uint64_t stamp = 0;  ///< As DiskFileSystem gives it.
  std::uintmax_t size = 0;  ///< Zero for what is missing or is not a regular file.
};

DiskFileLook look_at_disk_file(const std::filesystem::path& file);

/// Fills `bytes` from the start of a regular file, and says whether it could. read_file() can tell why not.
bool read_start_of_file(const std::filesystem::path& file, std::span<std::byte> bytes);

}  // namespace sinew
