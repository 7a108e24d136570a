#include "viewer/editor/panels/joint_tree.hpp"

#include "viewer/editor/panels/editor_panels.hpp"

namespace sinew {

// Parents come before their children in a skeleton, but not always just before.
std::vector<JointTree::Row> JointTree::list_rows(const Skeleton& skeleton) const {
  std::vector<std::vector<int>> children(skeleton.joint_count());
  std::vector<Row> rows, waiting;
  for (int joint = skeleton.joint_count() - 1; joint >= 0; --joint) {
    const int parent = skeleton.parents()[joint];
    parent < 0 ? waiting.push_back({joint}) : children[parent].push_back(joint);
  }
  while (!waiting.empty()) {
    const Row row = waiting.back();
    waiting.pop_back();
    if (search_.empty()) {
      rows.push_back({row.joint, row.depth, !children[row.joint].empty()});
      if (folded_.contains(row.joint)) continue;
    } else if (matches_search(skeleton.joint_names()[row.joint], search_)) {
      rows.push_back({row.joint});
    }
    for (const int child : children[row.joint]) waiting.push_back({child, row.depth + 1});
  }
  return rows;
}

void JointTree::show_row(ClipEditor& editor, const Row& row, float indent) {
  using widgets::em;
  const ClipDraft& draft = editor.draft();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float left = corner.x + row.depth * indent, right = corner.x + ImGui::GetContentRegionAvail().x;
  if (widgets::row(row.joint, "", row.joint == editor.joint())) {
    const bool is_on_arrow = row.has_children && abs(ImGui::GetMousePos().x - left - em(0.4F)) < em(0.5F);
    if (!is_on_arrow) editor.choose_joint(followed_ = row.joint);
    if (is_on_arrow && folded_.erase(row.joint) == 0) folded_.insert(row.joint);
  }
  if (row.has_children) widgets::paint_fold({left, corner.y}, !folded_.contains(row.joint));
  const std::string& name = draft.skeleton->joint_names()[row.joint];
  if (!widgets::paint_text({left + em(0.9F), corner.y}, right - em(0.8F), ImGuiCol_Text, name)) widgets::tooltip(name);

  const auto has_keys = [&](ChannelProperty property) { return draft.tracks.contains({row.joint, property}); };
  if (std::ranges::any_of(joint_properties, has_keys) ||
      std::ranges::count(draft.motions, name, &AnimMotion::joint) > 0) {
    ImGui::GetWindowDrawList()->AddCircleFilled({right - em(0.4F), corner.y + em(0.55F)}, em(0.25F),
                                                ImGui::GetColorU32(ImGuiCol_CheckMark), 4);
  }
}

void JointTree::show(ClipEditor& editor) {
  const Skeleton& skeleton = *editor.draft().skeleton;
  if (widgets::search_field(search_)) {
    const std::vector<Row> found = list_rows(skeleton);
    const std::optional<int> exact = skeleton.find_joint(search_);
    if (!search_.empty() && !found.empty()) editor.choose_joint(exact.value_or(found.front().joint));
    search_.clear();
    followed_ = -1;
  }
  const bool follows = std::exchange(followed_, editor.joint()) != editor.joint() && editor.joint() >= 0;
  for (int joint = editor.joint(); follows && (joint = skeleton.parents()[joint]) >= 0;) folded_.erase(joint);

  const std::vector<Row> rows = list_rows(skeleton);
  if (ImGui::BeginChild("tree") && !rows.empty()) {
    if (ImGui::IsWindowAppearing()) followed_ = -1;
    if (follows) widgets::scroll_to_row(std::ranges::find(rows, editor.joint(), &Row::joint) - rows.begin());
    const int deepest = std::ranges::max(rows, {}, &Row::depth).depth;
    const float indent = min(widgets::em(0.6F), 0.3F * ImGui::GetContentRegionAvail().x / (deepest + 1));
    widgets::rows(static_cast<int>(rows.size()), [&](int place) { show_row(editor, rows[place], indent); });
  }
  ImGui::EndChild();
}

}  // namespace sinew
