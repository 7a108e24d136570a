#include "viewer/panels/file_browser.hpp"

#include <algorithm>

#include "viewer/model_files.hpp"
#include "viewer/ui/widgets.hpp"

namespace sinew {
namespace {

bool is_plain_folder(const std::filesystem::path& path) {
  std::error_code ignored;
  return is_directory(path, ignored) && !exists(path / "mesh.prefab", ignored);
}

}  // namespace

void FileBrowser::start(const std::filesystem::path& near_file, std::string name) {
  std::error_code ignored;
  enter(weakly_canonical(absolute(near_file, ignored), ignored).parent_path());
  name_ = std::move(name);
}

bool FileBrowser::names_a_file() const { return !name_.empty() && !is_plain_folder(path()); }

void FileBrowser::enter(const std::filesystem::path& folder) {
  folder_ = (folder / "").lexically_normal();
  wants_focus_ = true;
  entries_.clear();
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder_, error), end; !error && entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    const bool is_folder = is_plain_folder(entry->path());
    if (!name.starts_with('.') && (is_folder || std::ranges::count(extensions_, extension_of(name)) > 0))
      entries_.push_back({!is_folder, name});
  }
  std::sort(entries_.begin(), entries_.end());
  entries_.insert(entries_.begin(), {false, ".."});
}

bool FileBrowser::show_entries() {
  bool is_chosen = false;
  std::string entered;
  if (ImGui::BeginChild("entries", {0, -2 * ImGui::GetFrameHeightWithSpacing()}, true)) {
    widgets::rows(static_cast<int>(entries_.size()), [&](int index) {
      const Entry& entry = entries_[index];
      if (widgets::row(index, entry.is_file ? entry.name : entry.name + "/", entry.name == name_))
        (entry.is_file ? name_ : entered) = entry.name;
      is_chosen |= entry.is_file && entry.name == name_ && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0);
    });
  }
  ImGui::EndChild();
  if (!entered.empty()) enter(folder_ / entered);
  return is_chosen;
}

bool FileBrowser::show() {
  widgets::note(folder_.string());
  const bool is_double_clicked = show_entries();
  if (!ImGui::IsWindowAppearing() && std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  if (!widgets::text_field("##name", "A name, or a whole path", name_)) return is_double_clicked;
  if (names_a_file()) return true;
  enter(path());
  name_.clear();
  return false;
}

}  // namespace sinew
