#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sinew {

/// A folder's files, and a field for a name or a path. It fills a dialog, but for one row at the foot.
class FileBrowser {
 public:
  /// Lists the files with these extensions.
  explicit FileBrowser(std::vector<std::string> extensions) : extensions_(std::move(extensions)) {}

  /// In the folder of `near_file`, with `name` typed and selected.
  void start(const std::filesystem::path& near_file, std::string name = {});
  /// True if a file was chosen, with Enter or a double click.
  bool show();

  std::filesystem::path path() const { return folder_ / name_; }
  bool names_a_file() const;

 private:
  struct Entry {
    bool is_file;  ///< Or a folder to enter. A compiled folder counts as a file.
    std::string name;

    bool operator<(const Entry& other) const { return is_file != other.is_file ? other.is_file : name < other.name; }
  };

  void enter(const std::filesystem::path& folder);
  bool show_entries();

  std::vector<std::string> extensions_;
  std::filesystem::path folder_;
  std::string name_;
  std::vector<Entry> entries_;
  bool wants_focus_ = false;
};

}  // namespace sinew
