#pragma once

#include "asset/files.hpp"

namespace sinew {

/// Where the names of files in a source may lead.
struct FileScope {
  std::filesystem::path folder;  ///< The source's own.
  bool allow_outside = false;
};

/// The file that a source means by `name`, in which either slash parts folders. It need not exist. One on a network, or
/// out of the scope, is refused. An error does not repeat the name.
Result<std::filesystem::path> locate_named_file(std::string name, const FileScope& scope);

}  // namespace sinew
