#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sinew {

class ViewerState;

/// Lets the user type a path, or find a file by its folders.
class OpenDialog {
 public:
  /// These two belong in a frame of a Ui, outside any window.
  void start(const std::filesystem::path& near_file);
  void show(ViewerState& state);

 private:
  struct Entry {
    bool is_asset;  ///< Or a folder to enter.
    std::string name;

    bool operator<(const Entry& other) const { return is_asset != other.is_asset ? other.is_asset : name < other.name; }
  };

  void list_folder();
  /// True if an asset was double-clicked.
  bool show_entries();
  bool show_buttons(ViewerState& state, bool is_confirmed);

  std::string path_;
  std::optional<std::filesystem::path> listed_;
  std::vector<Entry> entries_;
  bool wants_focus_ = false;
};

}  // namespace sinew
