#pragma once

#include <deque>

#include "sinew/core/function_ref.hpp"
#include "viewer/editor/clip_curves.hpp"

namespace sinew {

/// A clip that is being edited, with its history and its file. It is always a valid clip: a call that fails throws, and
/// changes nothing.
class ClipDocument {
 public:
  using Change = FunctionRef<void(ClipDraft&)>;

  static constexpr std::size_t undo_limit = 500;

  /// `path` is the file that holds the draft already, if any does, and `model` is what that file names as its model.
  explicit ClipDocument(ClipDraft draft, std::filesystem::path path = {}, std::string model = {});

  /// Good until the next change.
  const ClipDraft& draft() const { return history_[place_].draft; }
  const ClipCurves& curves() const { return curves_; }

  /// One step of undo.
  void edit(std::string_view label, Change change);
  /// An edit that goes on. Until settle(), each call with the same label takes the place of the one before: it starts
  /// from the same draft, and makes the same step of undo.
  void drag(std::string_view label, Change change);
  void settle();
  /// As if the drag had never begun.
  void cancel_drag();

  /// These two are empty if there is no such step.
  std::string_view undo_label() const { return history_[place_].label; }
  std::string_view redo_label() const;
  void undo();
  void redo();

  /// Whether it differs from what was last saved, or else from how it started.
  bool is_modified() const { return history_[place_].number != saved_number_; }
  /// Empty until it has a file.
  const std::filesystem::path& path() const { return path_; }
  /// Whether saving there would destroy something other than the version that this document read or wrote.
  bool would_replace(const std::filesystem::path& path) const;
  /// The file names its model only if it did so before and stays in its folder. Otherwise it holds the skeleton.
  void save(const std::filesystem::path& path);

 private:
  struct Revision {
    ClipDraft draft;
    std::string label;  ///< Of the edit that made it.
    int number = 0;
  };

  void go_to(std::size_t place);

  std::deque<Revision> history_;
  std::size_t place_ = 0;
  bool is_dragging_ = false;
  std::deque<Revision> undone_before_drag_;
  int last_number_ = 0, saved_number_ = 0;
  ClipCurves curves_;
  std::filesystem::path path_;
  std::string model_;
  std::filesystem::file_time_type written_at_;
};

}  // namespace sinew
