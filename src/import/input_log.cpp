#include "import/input_log.hpp"

#include <utility>

#include "import/source_errors.hpp"
#include "sinew/asset/file_system.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {
namespace {

thread_local InputLog* innermost_log = nullptr;

}  // namespace

InputLog::InputLog() : outer_(std::exchange(innermost_log, this)) {}

InputLog::~InputLog() { innermost_log = outer_; }

std::uint64_t InputLog::hash_of(const Result<Bytes>& file) {
  return file ? hash_bytes(*file) : static_cast<std::uint64_t>(file.error().code);
}

Result<Bytes> read_input(const std::filesystem::path& file) {
  if (innermost_log == nullptr) return read_file(file, max_source_gibibytes);
  const std::uint64_t stamp = DiskFileSystem().stamp(file);
  Result<Bytes> bytes = read_file(file, max_source_gibibytes);
  const InputLog::Input input{file, stamp, InputLog::hash_of(bytes)};
  for (InputLog* log = innermost_log; log != nullptr; log = log->outer_) log->inputs_.push_back(input);
  return bytes;
}

}  // namespace sinew
