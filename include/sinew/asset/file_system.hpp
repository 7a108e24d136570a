#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "sinew/core/result.hpp"

namespace sinew {

/// The one door to compiled files. Implement it to load from an engine's own archives; wherever a pointer to one is
/// asked for, null means the disk. Its functions are called from several threads at once, and must not throw.
class FileSystem {
 public:
  virtual ~FileSystem() = default;

  /// The whole file. An error need not name it: the caller does.
  virtual Result<std::vector<std::byte>> read(const std::filesystem::path& file) = 0;

  /// Any number that changes when the file does, for reloading. The default suits files that never change.
  virtual std::uint64_t stamp(const std::filesystem::path& /*file*/) { return 0; }
};

/// The operating system's files. A stamp is made of the file's size and the time of its last change.
class DiskFileSystem final : public FileSystem {
 public:
  Result<std::vector<std::byte>> read(const std::filesystem::path& file) override;
  std::uint64_t stamp(const std::filesystem::path& file) override;
};

}  // namespace sinew
