#include "sinew/asset/file_system.hpp"

#include "asset/disk_file.hpp"
#include "asset/envelope.hpp"

namespace sinew {

Result<Bytes> DiskFileSystem::read(const std::filesystem::path& file) {
  return read_file(file, max_compiled_gibibytes);
}

std::uint64_t DiskFileSystem::stamp(const std::filesystem::path& file) { return look_at_disk_file(file).stamp; }

}  // namespace sinew
