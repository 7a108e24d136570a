#include "viewer/editor/clip_document.hpp"

#include <utility>

#include "viewer/failure.hpp"

namespace sinew {
namespace {

std::filesystem::file_time_type time_written(const std::filesystem::path& path) {
  std::error_code ignored;
  return last_write_time(path, ignored);
}

bool share_folder(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code ignored;
  return equivalent(absolute(a, ignored).parent_path(), absolute(b, ignored).parent_path(), ignored);
}

}  // namespace

ClipDocument::ClipDocument(ClipDraft draft, std::filesystem::path path, std::string model)
    : path_(std::move(path)), model_(std::move(model)), written_at_(time_written(path_)) {
  curves_.bake(draft);
  history_.push_back({std::move(draft)});
}

void ClipDocument::edit(std::string_view label, Change change) {
  settle();
  drag(label, change);
  settle();
}

void ClipDocument::drag(std::string_view label, Change change) {
  if (label != undo_label()) settle();
  ClipDraft changed = history_[is_dragging_ ? place_ - 1 : place_].draft;
  change(changed);
  curves_.bake(changed);
  if (!std::exchange(is_dragging_, true)) {
    undone_before_drag_.assign(history_.begin() + ++place_, history_.end());
    history_.resize(place_ + 1);
  }
  history_.back() = {std::move(changed), std::string(label), ++last_number_};
}

void ClipDocument::settle() {
  is_dragging_ = false;
  undone_before_drag_.clear();
  if (history_.size() <= undo_limit + 1) return;
  history_.pop_front();
  history_.front().label.clear();
  --place_;
}

void ClipDocument::cancel_drag() {
  if (!is_dragging_) return;
  go_to(place_ - 1);
  history_.pop_back();
  history_.insert(history_.end(), undone_before_drag_.begin(), undone_before_drag_.end());
  settle();
}

std::string_view ClipDocument::redo_label() const {
  return place_ + 1 < history_.size() ? history_[place_ + 1].label : std::string_view();
}

void ClipDocument::undo() {
  settle();
  if (place_ > 0) go_to(place_ - 1);
}

void ClipDocument::redo() {
  if (place_ + 1 < history_.size()) go_to(place_ + 1);
}

void ClipDocument::go_to(std::size_t place) {
  curves_.bake(history_[place].draft);
  place_ = place;
}

bool ClipDocument::would_replace(const std::filesystem::path& path) const {
  std::error_code ignored;
  return is_regular_file(path, ignored) && !(equivalent(path, path_, ignored) && time_written(path) == written_at_);
}

void ClipDocument::save(const std::filesystem::path& path) {
  settle();
  AnimFile file = to_file(draft());
  if (share_folder(path, path_)) file.model = model_;
  if (file.model.empty()) file.skeleton = or_throw(to_anim({.skeleton = draft().skeleton})).skeleton;
  or_throw(export_anim(file, path));
  path_ = path;
  model_ = file.model;
  written_at_ = time_written(path);
  saved_number_ = history_[place_].number;
}

}  // namespace sinew
