#include "sinew/asset/file_system.hpp"

#include "asset/envelope.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {

Result<Bytes> DiskFileSystem::read(const std::filesystem::path& file) {
  return read_file(file, max_compiled_gibibytes);
}

std::uint64_t DiskFileSystem::stamp(const std::filesystem::path& file) {
  std::error_code ignored;  // A file that is missing has a stamp too.
  const auto time = last_write_time(file, ignored).time_since_epoch().count();
  return hash_bytes(std::as_bytes(std::span(&time, 1)), file_size(file, ignored));
}

}  // namespace sinew
