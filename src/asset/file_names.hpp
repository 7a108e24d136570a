#pragma once

#include <map>
#include <string>
#include <string_view>

namespace sinew {

/// Turns any names into file names that are legal on Linux, macOS and Windows, lead into no other folder, and differ
/// by more than the case of their ASCII letters.
class FileNames {
 public:
  std::string claim(std::string_view name, std::string_view extension);

 private:
  std::map<std::string, int> uses_;  // By lower-case file name.
};

}  // namespace sinew
