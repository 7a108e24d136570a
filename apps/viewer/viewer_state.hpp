#pragma once

#include "viewer/editor/editor_view.hpp"
#include "viewer/model_files.hpp"
#include "viewer/model_overlays.hpp"
#include "viewer/model_viewer.hpp"

namespace sinew {

struct Message {
  bool is_error = false;  ///< Or a warning.
  std::string text;
};

/// Whether `name` holds every word of `search`, in either case.
bool matches_search(const std::string& name, const std::string& search);

/// All that `sinew view` knows, with no panels, window or OpenGL. Only the constructor throws: any other failure
/// becomes a message, and leaves the model as it was.
class ViewerState {
 public:
  ViewerState(ModelFiles files, const std::optional<std::string>& clip, std::optional<float> time, PixelSize size);

  const ModelFiles& files() const { return files_; }
  /// Good until generation() changes.
  ModelViewer& viewer() { return *viewer_; }
  /// Rises whenever files are loaded, which frees the meshes that were shown.
  int generation() const { return generation_; }

  /// Opens models first, and then adds clip files. Their names tell which is which.
  void open(std::vector<std::filesystem::path> paths);
  /// These two give whether they succeeded.
  bool open_model(const std::filesystem::path& path);
  bool add_clips(const std::filesystem::path& path);
  void remove_clips(const std::filesystem::path& path);
  void set_fit(const FitOptions& options);
  void reload();

  /// Null unless a clip is being edited. Meanwhile there is no ragdoll, and no file is loaded.
  ClipEditor* editor() { return editing_ ? &editing_->editor : nullptr; }
  EditorView& editor_view() { return editing_->view; }
  /// Edits the clip that is playing, or an empty one if there is none.
  void edit_clip();
  void edit_new_clip();
  /// Drops whatever is not saved, and plays the clip's file if it has one.
  void close_editor();

  void set_puppet(const PuppetSettings& settings);
  /// Gives the model an animated ragdoll if it has nothing for an overlay of physics to show.
  void provide_bodies();
  /// Runs `action`, and turns what it throws into a message. Gives whether it ran through.
  bool attempt(FunctionRef<void()> action);

  /// The indices of the clips whose names match `search`.
  std::vector<int> found_clips() const;

  /// Opens what was dropped, looks for changed files, and updates the viewer or the editor, whose view has `size`.
  void update(const Input& input, PixelSize size, float text_scale = 1);
  std::string title() const { return editing_ ? editing_->editor.title() : viewer_->title(); }

  std::vector<Message> messages;  ///< Oldest first.
  std::string search;
  OverlayChoice overlays;
  bool watches_files = true;

 private:
  struct Editing {
    Editing(ClipDocument document, ModelViewer& viewer) : editor(std::move(document)), view(editor, viewer) {}

    ClipEditor editor;
    EditorView view;
    PuppetSettings puppet_before;
  };

  void begin_editing(ClipDocument document);
  bool load(ModelFiles files, bool carries_on);
  void post_warnings(const std::vector<std::string>& warnings);
  void watch_files(float seconds);

  ModelFiles files_;
  std::unique_ptr<ModelViewer> viewer_;
  std::unique_ptr<Editing> editing_;
  PixelSize size_;
  int generation_ = 0;
  float since_look_ = 0;
  std::uint64_t seen_stamp_ = 0, failed_stamp_ = 0;
};

}  // namespace sinew
