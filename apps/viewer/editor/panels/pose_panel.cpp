#include "viewer/editor/panels/editor_panels.hpp"

namespace sinew {
namespace {

using widgets::em;

void show_tools(ClipEditor& editor) {
  if (widgets::toggle("Move", editor.tool == Tool::move, "W")) editor.tool = Tool::move;
  ImGui::SameLine(0, em(0.2F));
  if (widgets::toggle("Turn", editor.tool == Tool::turn, "E. Hold Ctrl for steps of 15°")) editor.tool = Tool::turn;
  ImGui::SameLine(0, em(0.8F));
  if (widgets::toggle("Own", !editor.uses_world_axes, "The joint's own axes (X)")) editor.uses_world_axes = false;
  ImGui::SameLine(0, em(0.2F));
  if (widgets::toggle("World", editor.uses_world_axes, "The world's axes (X)")) editor.uses_world_axes = true;

  ImGui::Checkbox("Bones", &editor.shows_bones);
  ImGui::SameLine();
  ImGui::Checkbox("Path", &editor.shows_path);
  ImGui::SameLine();
  ImGui::Checkbox("Every key", &editor.edits_whole_clip);
  widgets::tooltip("A change goes into every key of the joint, and not just this frame's");
}

bool edit_vector(const char* label, Vec3& vector, float speed, const char* format) {
  float parts[] = {vector.x, vector.y, vector.z};
  for (float& part : parts) part = abs(part) < speed / 10 ? 0 : part;  // Or it would show as -0.
  const Vec3 shown{parts[0], parts[1], parts[2]};
  if (!widgets::numbers(label, parts, speed, format)) return false;
  if (parts[0] != shown.x) vector.x = parts[0];
  if (parts[1] != shown.y) vector.y = parts[1];
  if (parts[2] != shown.z) vector.z = parts[2];
  return true;
}

void show_angles(ViewerState& state, Vec3& typed_angles) {
  ClipEditor& editor = *state.editor();
  Vec3 angles = angles_at(editor.draft(), editor.joint(), editor.frame(), typed_angles);
  if (edit_vector("Turn##value", angles, 0.5F, "%.1f°")) {
    const KeyPlace place = editor.key_place();
    edit_by_widget(state, "turn a joint", [&](ClipDraft& draft) { set_angles(draft, editor.joint(), place, angles); });
  }
  typed_angles = ImGui::IsItemActive() ? angles : Vec3{};
}

void show_vector(ViewerState& state, const char* label, const char* edit, ChannelProperty property, float speed) {
  ClipEditor& editor = *state.editor();
  const TrackId id{editor.joint(), property};
  Vec3 value = xyz(keyed_value(editor.draft(), id, editor.frame()));
  if (!edit_vector(label, value, speed, speed < 1e-3F ? "%.5f" : speed < 0.1F ? "%.3f" : "%.1f")) return;
  const KeyPlace place = editor.key_place();
  edit_by_widget(state, edit, [&](ClipDraft& draft) { set_value(draft, id, place, to_vec4(value, 0)); });
}

void show_rotation_kind(ViewerState& state) {
  ClipEditor& editor = *state.editor();
  const TrackId id{editor.joint(), ChannelProperty::rotation};
  bool has_angles = editor.draft().has_angles(id);
  if (ImGui::Checkbox("Whole turns", &has_angles)) {
    edit_by_widget(state, "change the kind of rotation", [&](ClipDraft& draft) {
      if (draft.keys(id).empty()) hold_value(draft, id, 0);
      draft.set_track(id, with_rotations_as(has_angles ? AnimProperty::angles : AnimProperty::rotation, draft.track(id),
                                            draft.skeleton->rest_pose().joint(id.target).rotation));
    });
  }
  widgets::tooltip("Key three angles, which can go round many times. Otherwise the joint takes the short way");
}

}  // namespace

void pose_panel(ViewerState& state, Vec3& typed_angles) {
  ClipEditor& editor = *state.editor();
  show_tools(editor);
  ImGui::Separator();
  if (editor.joint() < 0) return widgets::note("Click a joint in the view or the tree. Posing it sets a key.");
  widgets::text(editor.draft().skeleton->joint_names()[editor.joint()]);
  state.attempt([&] {
    show_angles(state, typed_angles);
    show_vector(state, "Place", "move a joint", ChannelProperty::translation,
                0.002F * state.editor_view().units_in_a_metre());
    show_vector(state, "Scale", "scale a joint", ChannelProperty::scale, 0.005F);
  });
  if (widgets::button("Rest", "Key the joint's rest pose")) state.attempt([&] { editor.reset_joint(); });
  ImGui::SameLine();
  show_rotation_kind(state);
}

void morphs_panel(ViewerState& state) {
  ClipEditor& editor = *state.editor();
  const Skeleton& skeleton = *editor.draft().skeleton;
  ImGuiListClipper clipper;
  clipper.Begin(skeleton.morph_count(), ImGui::GetFrameHeightWithSpacing());
  while (clipper.Step()) {
    for (int morph = clipper.DisplayStart; morph < clipper.DisplayEnd; ++morph) {
      const TrackId id{morph, ChannelProperty::morph_weight};
      float weight = 0;
      state.attempt([&] { weight = keyed_value(editor.draft(), id, editor.frame()).x; });
      ImGui::PushID(morph);
      ImGui::SetNextItemWidth(em(6));
      if (widgets::slider("##weight", weight, 0, 1)) {
        const KeyPlace place = editor.key_place();
        edit_by_widget(state, "key a morph", [&](ClipDraft& draft) { set_value(draft, id, place, {weight}); });
      }
      ImGui::PopID();
      ImGui::SameLine();
      widgets::text(skeleton.morph_names()[morph]);
      widgets::tooltip(skeleton.morph_names()[morph]);
    }
  }
}

}  // namespace sinew
