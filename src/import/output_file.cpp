#include "import/output_file.hpp"

#include <cerrno>
#include <fstream>

#include "import/source_errors.hpp"

namespace sinew {
namespace {

namespace fs = std::filesystem;

std::error_code write_and_rename(const fs::path& target, std::string_view content) {
  std::error_code error, ignored;
  if (target.has_parent_path() && !create_directories(target.parent_path(), error) && error) return error;
  const fs::path staging = target.parent_path() / path_from_utf8(concatenate(".", to_utf8(target.filename()), ".new"));
  errno = 0;
  std::ofstream stream(staging, std::ios::binary);
  stream.write(content.data(), std::ssize(content));
  stream.close();
  if (!stream) error = {errno != 0 ? errno : EIO, std::generic_category()};
  if (!error) fs::rename(staging, target, error);
  if (error) fs::remove(staging, ignored);
  return error;
}

}  // namespace

Result<void> replace_file(const fs::path& path, std::string_view content) {
  std::error_code error, ignored;
  const fs::path target = weakly_canonical(path, error);  // If it is a link, replace what the link leads to.
  if (exists(target, ignored) && !is_regular_file(target, ignored)) {
    return make_error(ErrorCode::io, to_utf8(path), ": it cannot be written: it is a folder or a device");
  }
  if (!error) error = write_and_rename(target, content);
  if (!error) return {};
  return make_error(ErrorCode::io, to_utf8(path), ": it cannot be written: ", error.message());
}

}  // namespace sinew
