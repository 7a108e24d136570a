#include "sinew/import/retarget_files.hpp"

#include "anim/retarget/roles.hpp"
#include "import/joints_prefab.hpp"
#include "import/json/reader.hpp"
#include "import/output_folder.hpp"
#include "import/source_errors.hpp"

namespace sinew {
namespace {

std::vector<JointRole> read_roles(const JsonValue& object) {
  std::vector<JointRole> roles;
  for (const JsonValue& member : object.members()) {
    if (const Result<void> known = retarget::check_role(member.key()); !known) member.fail_with(known.error());
    roles.push_back({std::string(member.key()), member.text()});
  }
  return roles;
}

Result<RetargetMap> read_map(const std::filesystem::path& path) {
  SINEW_ASSIGN(const JsonDocument document, JsonDocument::read(path));
  document.check_version(1);
  const JsonValue root = document.root();
  root.allow_keys({"version", "source", "target", "joints"});
  RetargetMap map{read_roles(root["source"]), read_roles(root["target"])};
  for (const JsonValue& pair : root["joints"].members()) {
    map.joints.push_back({std::string(pair.key()), pair.kind() == JsonKind::null ? "" : pair.text()});
  }
  SINEW_TRY(document.status());
  return map;
}

}  // namespace

Result<RetargetMap> import_retarget_map(const std::filesystem::path& path) {
  Result<RetargetMap> map = read_map(path);
  if (!map) return blame_file(path, map.error());
  return map;
}

Result<void> compile_clips(std::span<const std::shared_ptr<const Clip>> clips, const std::filesystem::path& folder) {
  if (clips.empty()) return make_error(ErrorCode::invalid_argument, "there are no clips to bake");
  for (const std::shared_ptr<const Clip>& clip : clips) {
    if (!clip) return make_error(ErrorCode::invalid_argument, "a clip is null");
    if (clip->skeleton()->content_hash() == clips[0]->skeleton()->content_hash()) continue;
    return make_error(ErrorCode::mismatch, "clips \"", clips[0]->name(), "\" and \"", clip->name(),
                      "\" were made on different skeletons");
  }
  SINEW_TRY(check_holds_only_clips(folder));
  Prefab prefab = prefab_of_joints(clips[0]->skeleton());
  prefab.clips.assign(clips.begin(), clips.end());
  SINEW_ASSIGN(prefab.clip_set, ClipSet::create(prefab.skeleton, clips));
  SINEW_ASSIGN(const auto files, encode_prefab(prefab));
  return replace_folder(folder, files);
}

}  // namespace sinew
