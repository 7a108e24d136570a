#include "viewer/editor/clip_editor.hpp"

#include <fmt/core.h>

#include <cmath>

namespace sinew {

void ClipEditor::seek(float frame) {
  is_playing_ = false;
  frame = clamp(frame, 0, draft().frame_limit());
  if (std::exchange(frame_, frame) != frame) document_.settle();
}

void ClipEditor::seek_key(int direction) {
  std::vector<TrackId> tracks = keyed_tracks();
  if (tracks.empty()) {
    for (const auto& [id, track] : draft().tracks) tracks.push_back(id);
  }
  std::optional<float> nearest;
  for (const TrackId id : tracks) {
    for (const AnimKey& key : draft().keys(id)) {
      const float gap = (key.frame - frame_) * direction;
      if (gap > 0 && (!nearest || gap < abs(*nearest - frame_))) nearest = key.frame;
    }
  }
  seek(nearest.value_or(frame_));
}

void ClipEditor::set_playing(bool should_play) {
  if (is_playing_ && !should_play) seek(std::round(frame_));
  if (should_play && frame_ >= draft().length()) seek(0);
  is_playing_ = should_play;
}

KeyPlace ClipEditor::key_place() {
  set_playing(false);
  return {frame_, edits_whole_clip};
}

void ClipEditor::choose_joint(int joint) {
  document_.settle();
  joint_ = joint;
  if (selection.motion >= 0 && draft().track_of(draft().motions[selection.motion]).target != joint) selection = {};
}

std::vector<TrackId> ClipEditor::keyed_tracks() const {
  std::vector<TrackId> tracks;
  for (const auto& [id, track] : draft().tracks) {
    if (joint_ < 0 || (id.target == joint_ && !id.is_morph())) tracks.push_back(id);
  }
  return tracks;
}

void ClipEditor::set_key() {
  std::vector<TrackId> tracks = keyed_tracks();
  if (joint_ >= 0)
    tracks.push_back({joint_, tool == Tool::turn ? ChannelProperty::rotation : ChannelProperty::translation});
  key_tracks(tracks);
}

void ClipEditor::key_tracks(const std::vector<TrackId>& tracks) {
  if (tracks.empty()) return;
  const float frame = key_place().frame;
  document_.edit("set a key", [&](ClipDraft& changed) {
    for (const TrackId id : tracks) hold_value(changed, id, frame);
  });
  selection = {};
  for (const TrackId id : tracks) selection.keys[id] = {frame};
}

void ClipEditor::reset_joint() {
  const std::vector<TrackId> tracks = keyed_tracks();
  if (joint_ < 0 || tracks.empty()) return;
  document_.edit("key the rest pose", [&](ClipDraft& changed) {
    for (const TrackId id : tracks) set_value(changed, id, key_place(), changed.rest_value(id));
  });
}

void ClipEditor::select_all() {
  selection = {};
  for (const auto& [id, track] : draft().tracks) select_keys(selection.keys, draft(), id, 0, track->keys.back().frame);
}

void ClipEditor::delete_selection() {
  if (selection.is_empty()) return;
  document_.edit("delete", [this](ClipDraft& changed) {
    delete_keys(changed, selection.keys);
    if (selection.motion >= 0) changed.motions.erase(changed.motions.begin() + selection.motion);
    if (selection.event >= 0) changed.events.erase(changed.events.begin() + selection.event);
  });
  selection = {};
}

void ClipEditor::copy() {
  if (!selection.keys.empty()) copied_ = copy_keys(draft(), selection.keys);
}

void ClipEditor::paste() {
  if (!can_paste()) return;
  KeySelection landed;
  document_.edit("paste keys", [&](ClipDraft& changed) { landed = paste_keys(changed, copied_, key_place().frame); });
  selection = {.keys = std::move(landed)};
}

void ClipEditor::choose_ease(Ease ease) {
  if (selection.keys.empty()) return;
  document_.edit("change the ease", [&](ClipDraft& changed) { set_ease(changed, selection.keys, ease); });
}

void ClipEditor::add_motion(AnimMotionKind kind) {
  if (joint_ < 0) return;
  const float from = key_place().frame, bone = length(draft().skeleton->rest_pose().joint(joint_).translation);
  const AnimMotion motion{.joint = draft().skeleton->joint_names()[joint_],
                          .kind = kind,
                          .axis = kind == AnimMotionKind::turn ? x_axis : y_axis,
                          .amount = kind == AnimMotionKind::turn ? 45 : (bone > 0 ? bone : 1) / 4,
                          .from = from,
                          .to = from + std::ceil(draft().frame_rate / 2),
                          .ease = Ease::in_out};
  document_.edit("add a motion", [&](ClipDraft& changed) { changed.motions.push_back(motion); });
  selection = {.motion = static_cast<int>(draft().motions.size()) - 1};
}

void ClipEditor::add_event() {
  document_.edit("add an event", [this](ClipDraft& changed) {
    changed.events.push_back({"event", key_place().frame});
  });
  selection = {.event = static_cast<int>(draft().events.size()) - 1};
}

void ClipEditor::undo() {
  document_.undo();
  forget_what_is_gone();
}

void ClipEditor::redo() {
  document_.redo();
  forget_what_is_gone();
}

void ClipEditor::forget_what_is_gone() {
  selection.keys = existing_keys(draft(), selection.keys);
  if (selection.motion >= std::ssize(draft().motions)) selection.motion = -1;
  if (selection.event >= std::ssize(draft().events)) selection.event = -1;
  choose_joint(joint_);
}

void ClipEditor::update(const Input& input) {
  for (const Key key : input.keys) input.control() ? press_with_control(key, input.shift()) : press(key, input.shift());
  if (!is_playing_) return;
  const float end = draft().length();
  frame_ = end > 0 ? std::fmod(frame_ + input.seconds * speed * draft().frame_rate, end) : 0;
}

void ClipEditor::press(Key key, bool shift) {
  const float stride = shift ? 10 : 1;
  if (key == Key::space) set_playing(!is_playing_);
  if (key == Key::left) seek(std::ceil(frame_) - stride);
  if (key == Key::right) seek(floor(frame_) + stride);
  if (key == Key::comma) seek_key(-1);
  if (key == Key::period) seek_key(1);
  if (key == Key::home) seek(0);
  if (key == Key::end) seek(draft().length());
  if (key == Key::up && joint_ >= 0) choose_joint(std::max<int>(draft().skeleton->parents()[joint_], 0));
  if (key == Key::down && joint_ + 1 < draft().skeleton->joint_count()) choose_joint(joint_ + 1);
  if (key == Key::w) tool = Tool::move;
  if (key == Key::e) tool = Tool::turn;
  if (key == Key::x) uses_world_axes = !uses_world_axes;
  if (key == Key::k) set_key();
  if (key == Key::del || key == Key::backspace) delete_selection();
}

void ClipEditor::press_with_control(Key key, bool shift) {
  if (key == Key::z) shift ? redo() : undo();
  if (key == Key::y) redo();
  if (key == Key::a) select_all();
  if (key == Key::c || key == Key::x) copy();
  if (key == Key::x && !selection.keys.empty()) delete_selection();
  if (key == Key::v) paste();
}

std::string ClipEditor::name() const {
  if (!document_.path().empty()) return document_.path().filename().string();
  return draft().name.empty() ? "untitled" : draft().name;
}

std::string ClipEditor::title() const {
  const std::string joint = joint_ < 0 ? "no joint" : draft().skeleton->joint_names()[joint_];
  return fmt::format("{}{}: {}, {} - Sinew editor", name(), document_.is_modified() ? "*" : "", joint,
                     is_playing_ ? "playing" : fmt::format("frame {:g}", frame_));
}

}  // namespace sinew
