#include "import/gltf/gltf.hpp"

#include <algorithm>

#include "import/gltf/animations.hpp"
#include "import/gltf/container.hpp"
#include "import/gltf/materials.hpp"
#include "import/gltf/parts.hpp"
#include "import/input_log.hpp"

namespace sinew::gltf {
namespace {

Result<void> add_surfaces(const Source& source, const Rig& rig, bool decode_textures, Prefab& prefab) {
  SINEW_TRY(import_parts(source, rig, prefab));
  prefab.materials = import_materials(source, decode_textures);
  const auto lacks_material = [&](const PrefabPart& part) { return part.material == std::ssize(prefab.materials); };
  if (std::ranges::any_of(prefab.parts, lacks_material)) prefab.materials.push_back({.name = "default"});
  return {};
}

Result<std::vector<ClipDef>> import_clips(const Source& source, const Rig& rig, const ImportDef& def) {
  std::vector<ClipDef> clips;
  const std::vector<std::string> names = make_clip_names(source.model);
  for (int index = 0; index < std::ssize(names); ++index) {
    if (def.keep_clip && !def.keep_clip(index, names[index])) continue;
    SINEW_ASSIGN(clips.emplace_back(), import_clip(source, rig, index, names[index]));
  }
  return clips;
}

}  // namespace

Result<SourceAsset> read_gltf(const std::filesystem::path& path, const ImportDef& def, Warnings& warnings) {
  SINEW_ASSIGN(const Bytes file, read_input(path));
  SINEW_ASSIGN(const Container container, open_container(file));
  SINEW_ASSIGN(const Document document, parse_document(container.json, warnings));
  Buffers buffers(document, container.binary, {path.parent_path(), def.allow_outside_files});
  const Source source{document.model, document.images, buffers, warnings};

  SourceAsset asset{.prefab = {.name = to_utf8(path.filename())}};
  SINEW_ASSIGN(const Rig rig, import_rig(source, asset.prefab.name));
  asset.prefab.skeleton = rig.skeleton;
  asset.prefab.nodes = rig.hierarchy.nodes;
  if (is_animation_only(path)) {
    // Its meshes are read only to be measured, so their blemishes concern nobody.
    Warnings unreported("");
    SINEW_TRY(import_parts({document.model, document.images, buffers, unreported}, rig, asset.prefab));
  } else {
    SINEW_TRY(add_surfaces(source, rig, def.decode_textures, asset.prefab));
  }
  SINEW_ASSIGN(asset.clips, import_clips(source, rig, def));
  return asset;
}

}  // namespace sinew::gltf
