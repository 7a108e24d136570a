#pragma once

#include <functional>

#include "viewer/panels/file_browser.hpp"

namespace sinew {

class ViewerState;

/// Saves the editor's clip, and asks whatever that takes. Nothing happens until show().
class SaveDialog {
 public:
  /// These two do nothing while a question is open.
  void save() { begin(Step::save); }
  void save_as() { begin(Step::browse); }
  /// Calls `then` once there is no unsaved work, or the user has given it up. It may close the editor.
  void leave(std::function<void()> then);

  /// Belongs in a frame of a Ui, outside any window.
  void show(ViewerState& state);

 private:
  enum class Step { none, leave, save, browse, ask_whether, ask_where, ask_to_replace, done };

  void begin(Step step) { step_ = step_ == Step::none ? step : step_; }
  /// Each of these gives the next step.
  Step browse(ViewerState& state);
  Step write(ViewerState& state, bool may_replace);
  Step ask_whether(ViewerState& state);
  Step ask_where(ViewerState& state);
  Step ask_to_replace(ViewerState& state);

  Step step_ = Step::none;
  std::function<void()> then_;
  FileBrowser browser_{{".anim"}};
  std::filesystem::path path_;
  std::string error_;
};

}  // namespace sinew
