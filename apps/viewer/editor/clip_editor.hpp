#pragma once

#include "viewer/editor/clip_document.hpp"
#include "viewer/editor/key_edits.hpp"
#include "viewer/editor/pose_edits.hpp"
#include "viewer/input.hpp"

namespace sinew {

enum class Tool { turn, move };

/// Keys, a motion or an event: one of the three at most. The last two are indices into the draft's lists, or -1.
struct Selection {
  KeySelection keys;
  int motion = -1;
  int event = -1;

  bool is_empty() const { return keys.empty() && motion < 0 && event < 0; }
};

/// A document, where the user is in it, and the commands that keys and buttons share. A command that fails throws.
class ClipEditor {
 public:
  explicit ClipEditor(ClipDocument document) : document_(std::move(document)) {}

  ClipDocument& document() { return document_; }
  const ClipDraft& draft() const { return document_.draft(); }

  float frame() const { return frame_; }
  /// Stops playing. The frame may lie past the clip's end, where a key makes the clip longer.
  void seek(float frame);
  /// To the nearest key before or after this frame: of the joint, or of any track if it has none.
  void seek_key(int direction);
  bool is_playing() const { return is_playing_; }
  /// It stops on a whole frame.
  void set_playing(bool should_play);
  /// Where a change of pose goes. Stops playing.
  KeyPlace key_place();

  /// -1 if none is chosen.
  int joint() const { return joint_; }
  void choose_joint(int joint);

  /// Keys the joint as it stands: what the tool changes, and whatever else has keys. With no joint, keys every track.
  void set_key();
  /// Keys these as they stand, and selects the new keys.
  void key_tracks(const std::vector<TrackId>& tracks);
  /// Keys the joint's rest pose.
  void reset_joint();
  void select_all();
  void delete_selection();
  void copy();
  bool can_paste() const { return !copied_.empty(); }
  /// At this frame.
  void paste();
  void choose_ease(Ease ease);
  /// These two begin at this frame, and select what they add.
  void add_motion(AnimMotionKind kind);
  void add_event();
  void undo();
  void redo();

  /// Obeys the keys, and lets time pass.
  void update(const Input& input);
  /// The file's name, or else the clip's.
  std::string name() const;
  std::string title() const;

  Selection selection;
  Tool tool = Tool::turn;
  bool uses_world_axes = false;
  bool edits_whole_clip = false;
  bool shows_bones = true;
  bool shows_path = true;
  float speed = 1;

 private:
  void press(Key key, bool shift);
  void press_with_control(Key key, bool shift);
  /// The joint's that have keys, or if no joint is chosen, all that have.
  std::vector<TrackId> keyed_tracks() const;
  void forget_what_is_gone();

  ClipDocument document_;
  CopiedKeys copied_;
  float frame_ = 0;
  bool is_playing_ = false;
  int joint_ = -1;
};

}  // namespace sinew
