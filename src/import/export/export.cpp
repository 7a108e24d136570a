#include "sinew/import/export.hpp"

#include "asset/envelope.hpp"
#include "core/float_mode.hpp"
#include "core/nearest_names.hpp"
#include "import/export/nodes.hpp"
#include "import/export/surfaces.hpp"
#include "import/output_file.hpp"
#include "import/source_errors.hpp"

namespace sinew {
namespace {

Result<std::string> encode_glb(const Prefab& prefab, std::span<const ClipDef> clips) {
  SINEW_TRY(validate(prefab));
  std::vector<ClipDef> fitted;
  for (const ClipDef& clip : clips) {
    SINEW_ASSIGN(fitted.emplace_back(),
                 within(glb::fit_to_skeleton(clip, prefab.skeleton), "clip \"", clip.name, "\""));
  }
  glb::Data data;
  JsonObjectText root;
  root.add("asset", JsonObjectText().add("version", "2.0").add("generator", "Sinew"));
  SINEW_ASSIGN(const glb::AnimationTargets targets, glb::write_nodes(prefab, fitted, data, root));
  SINEW_TRY(glb::write_materials(prefab.materials, data, root));
  JsonArrayText animations;
  for (const ClipDef& clip : fitted) {
    SINEW_ASSIGN(std::string animation, within(glb::write_animation(clip, targets, data), "clip \"", clip.name, "\""));
    animations.add(std::move(animation));
  }
  return data.finish(root.add_array("animations", animations));
}

}  // namespace

Result<void> export_glb(const Prefab& prefab, std::span<const ClipDef> clips, const std::filesystem::path& path) {
  const StandardFloatMode mode;
  SINEW_ASSIGN(const std::string file, within(encode_glb(prefab, clips), to_utf8(path)));
  return replace_file(path, file);
}

Result<std::vector<ClipDef>> open_clip_defs(const std::filesystem::path& path, const ImportDef& def) {
  std::error_code ignored;
  const std::string extension = to_lower_case(to_utf8(path.extension()));
  if (!is_directory(path, ignored) && extension != prefab_kind.extension && extension != clip_kind.extension) {
    return import_clip_defs(path, def);
  }
  SINEW_ASSIGN(const ImportedPrefab opened, open_prefab(path, def));
  std::vector<ClipDef> defs;
  for (const auto& clip : opened.prefab.clips) {
    SINEW_ASSIGN(defs.emplace_back(), decompress(clip));
  }
  return defs;
}

Result<int> find_clip_def(std::span<const ClipDef> clips, std::string_view name) {
  std::vector<std::string_view> names;
  for (const ClipDef& clip : clips) {
    if (clip.name == name) return static_cast<int>(names.size());
    names.push_back(clip.name);
  }
  return make_error(ErrorCode::not_found, "there is no clip \"", name, "\"", did_you_mean(name, names));
}

}  // namespace sinew
