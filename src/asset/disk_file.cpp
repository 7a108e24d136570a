#include "asset/disk_file.hpp"

#include <cstdio>

#include "sinew/core/hash.hpp"

namespace sinew {

DiskFileLook look_at_disk_file(const std::filesystem::path& file) {
  std::error_code error;  // A file that is missing has a stamp too.
  const auto time = last_write_time(file, error).time_since_epoch().count();
  const std::uintmax_t size = file_size(file, error);
  return {hash_bytes(std::as_bytes(std::span(&time, 1)), size), error ? 0 : size};
}

bool read_start_of_file(const std::filesystem::path& file, std::span<std::byte> bytes) {
#ifdef _WIN32
  std::FILE* stream = _wfopen(file.c_str(), L"rb");
#else
  std::FILE* stream = std::fopen(file.c_str(), "rb");
#endif
  if (stream == nullptr) return false;
  const bool is_filled =
      std::setvbuf(stream, nullptr, _IONBF, 0) == 0 && std::fread(bytes.data(), bytes.size(), 1, stream) == 1;
  return std::fclose(stream) == 0 && is_filled;
}

}  // namespace sinew
