#include "import/anim/source.hpp"

#include <algorithm>
#include <set>

#include "asset/envelope.hpp"
#include "import/anim/bake.hpp"
#include "import/anim/format.hpp"
#include "import/input_log.hpp"
#include "import/named_file.hpp"
#include "import/skeleton_def.hpp"
#include "import/source_errors.hpp"
#include "import/unique_names.hpp"

namespace sinew::anim_format {
namespace {

using std::filesystem::path;

Result<Prefab> make_bare_rig(SkeletonDef def, const std::string& name) {
  if (def.joints.empty() && def.morphs.empty()) {
    return malformed("model: it is missing. Name the model whose joints the clip animates, or give a \"skeleton\".");
  }
  Prefab prefab;
  for (int joint = 0; const SkeletonJointDef& each : def.joints) {
    const Transform local{each.rest.translation, normalize(each.rest.rotation), each.rest.scale};
    prefab.nodes.push_back({each.name, joint, each.parent, local, joint, {each.name}});
    ++joint;
  }
  def.name = name;
  SINEW_ASSIGN(prefab.skeleton, Skeleton::create(std::move(def)));
  return prefab;
}

// The model, without its clips. Its blemishes are for its own import to report.
Result<Prefab> read_model(const path& model, ImportDef def) {
  def.keep_clip = [](int, std::string_view) { return false; };
  std::error_code ignored;
  const std::string extension = to_lower_case(to_utf8(model.extension()));
  if (extension == ".anim") return malformed("it must be a glTF or BVH file or a compiled folder, not another .anim");
  if (is_directory(model, ignored) || extension == prefab_kind.extension) {
    // The manifest holds every file's checksum, so with it among the inputs a changed model causes a new compile.
    const path manifest = extension == prefab_kind.extension ? model : model / prefab_file_name;
    SINEW_TRY(within(read_input(manifest), to_utf8(manifest)));
    SINEW_ASSIGN(ImportedPrefab opened, open_prefab(model, def));
    return std::move(opened.prefab);
  }
  Warnings unreported("");
  SINEW_ASSIGN(SourceAsset asset, within(read_any_source(model, def, unreported), to_utf8(model)));
  return std::move(asset.prefab);
}

// Marks the plain nodes that the file animates, and those above them.
std::vector<bool> find_new_joints(const AnimFile& file, const Prefab& model) {
  std::set<std::string> wanted;
  for (const AnimTrack& track : file.tracks) {
    if (track.property != AnimProperty::weight) wanted.insert(track.target);
  }
  for (const AnimMotion& motion : file.motions) wanted.insert(motion.joint);
  std::erase_if(wanted, [&](const std::string& name) { return name.empty() || model.skeleton->find_joint(name); });

  std::vector<bool> marks(model.nodes.size());
  for (int first = 0; first < std::ssize(marks); ++first) {
    if (wanted.erase(model.nodes[first].name) == 0) continue;
    for (int node = first; node >= 0 && model.nodes[node].joint < 0; node = model.nodes[node].parent)
      marks[node] = true;
  }
  return marks;
}

Result<void> add_joints(const std::vector<bool>& marks, Prefab& model) {
  SkeletonDef def = definition_of(*model.skeleton);
  UniqueNames names;
  for (const SkeletonJointDef& joint : def.joints) names.try_claim(joint.name);
  for (std::size_t i = 0; i < marks.size(); ++i) {
    if (!marks[i]) continue;
    PrefabNode& node = model.nodes[i];
    node.joint = static_cast<int>(def.joints.size());
    def.joints.push_back({names.claim(node.name.empty() ? "joint" : node.name),
                          node.parent < 0 ? -1 : model.nodes[node.parent].joint, node.local});
  }
  SINEW_ASSIGN(model.skeleton, Skeleton::create(std::move(def)));
  for (std::shared_ptr<const SkinBinding>& binding : model.bindings) {
    const auto joints = binding->joints();
    const auto inverse_binds = binding->inverse_binds();
    SINEW_ASSIGN(binding,
                 SkinBinding::create(
                     {model.skeleton, {joints.begin(), joints.end()}, {inverse_binds.begin(), inverse_binds.end()}}));
  }
  return {};
}

// A machine's parts are plain nodes until something animates them. The model's own prefab cannot play such a clip, so
// this one keeps the meshes.
Result<SourceAsset> read_named_model(const AnimFile& file, const path& folder, const ImportDef& def) {
  SINEW_ASSIGN(const path model,
               within(locate_named_file(file.model, {folder, def.allow_outside_files}), "\"", file.model, "\""));
  ImportDef without_textures = def;
  without_textures.decode_textures = false;
  SourceAsset asset;
  SINEW_ASSIGN(asset.prefab, read_model(model, without_textures));
  const std::vector<bool> marks = find_new_joints(file, asset.prefab);
  asset.is_motion_only = std::ranges::count(marks, true) == 0;
  if (asset.is_motion_only) return asset;
  if (def.decode_textures) {
    SINEW_ASSIGN(asset.prefab, read_model(model, def));
  }
  SINEW_TRY(add_joints(find_new_joints(file, asset.prefab), asset.prefab));
  return asset;
}

Result<SourceAsset> make_asset(const AnimFile& file, const path& source, const ImportDef& def, Warnings& warnings) {
  SourceAsset asset{.is_motion_only = true};
  if (file.model.empty()) {
    SINEW_ASSIGN(asset.prefab, make_bare_rig(file.skeleton, to_utf8(source.filename())));
  } else {
    SINEW_ASSIGN(asset, within(read_named_model(file, source.parent_path(), def), "model"));
  }
  asset.prefab.name = to_utf8(source.filename());
  asset.prefab.colliders.clear();
  if (!asset.is_motion_only) {
    warnings.add("it animates nodes that are not joints of ", file.model,
                 ", so it brings the meshes along. Use it in "
                 "the model's place.");
  }
  if (!def.keep_clip || def.keep_clip(0, file.name)) {
    std::vector<std::string> plain_nodes;
    for (const PrefabNode& node : asset.prefab.nodes) {
      if (node.joint < 0 && !node.name.empty()) plain_nodes.push_back(node.name);
    }
    SINEW_ASSIGN(asset.clips.emplace_back(), bake(file, asset.prefab.skeleton, plain_nodes));
  }
  return asset;
}

}  // namespace

Result<SourceAsset> read_anim(const std::filesystem::path& path, const ImportDef& def, Warnings& warnings) {
  SINEW_ASSIGN(const JsonDocument document, JsonDocument::read(path));
  SINEW_ASSIGN(AnimFile file, read(document));
  if (file.name.empty()) file.name = to_utf8(path.stem());
  Result<SourceAsset> asset = make_asset(file, path, def, warnings);
  if (!asset) return document.locate(asset.error());
  return asset;
}

}  // namespace sinew::anim_format
