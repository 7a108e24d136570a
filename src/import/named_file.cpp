#include "import/named_file.hpp"

#include <algorithm>

#include "import/source_errors.hpp"

namespace sinew {
namespace {

using std::filesystem::path;

// Links are followed first, so that none leads out unseen.
bool is_inside(const path& file, const path& folder) {
  std::error_code file_error, folder_error;
  const path real_file = weakly_canonical(file, file_error);
  const path real_folder = canonical(folder, folder_error);
  return !file_error && !folder_error &&
         std::mismatch(real_folder.begin(), real_folder.end(), real_file.begin(), real_file.end()).first ==
             real_folder.end();
}

}  // namespace

Result<std::filesystem::path> locate_named_file(std::string name, const FileScope& scope) {
  std::ranges::replace(name, '\\', '/');
  if (name.find('\0') != std::string::npos) return malformed("it holds a zero byte");
  if (name.starts_with("//")) return make_error(ErrorCode::unsupported, "Sinew reads nothing from a network");
  const path folder = scope.folder.empty() ? "." : scope.folder;
  path file = folder / path_from_utf8(name);
  if (!scope.allow_outside && !is_inside(file, folder)) {
    return make_error(
        ErrorCode::unsupported,
        "it lies outside the source's folder. Move it there, or compile the source with --allow-outside-files.");
  }
  return file;
}

}  // namespace sinew
