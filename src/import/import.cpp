#include "sinew/import/import.hpp"

#include <new>
#include <optional>

#include "asset/envelope.hpp"
#include "core/float_mode.hpp"
#include "geometry/hull_building.hpp"
#include "import/colliders.hpp"
#include "import/compile_description.hpp"
#include "import/joints_prefab.hpp"
#include "import/output_folder.hpp"
#include "import/provenance.hpp"
#include "import/rig_measure.hpp"
#include "import/source_asset.hpp"
#include "import/source_errors.hpp"

namespace sinew {
namespace {

using std::filesystem::path;

// Runs `work` with the same arithmetic everywhere, and turns a lack of memory into an error like any other.
template <class Work>
std::invoke_result_t<Work> guarded(Work work) {
  const StandardFloatMode mode;
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return make_error(ErrorCode::limit_exceeded, "there is not enough memory to import it");
  }
}

// Checks `def`, runs `work`, and names the source in its error.
template <class Work>
std::invoke_result_t<Work> on_source(const path& source, const ImportDef& def, Work work) {
  if (!is_finite(def.max_error) || def.max_error <= 0) {
    return make_error(ErrorCode::invalid_argument, "the error bound is ", def.max_error, ", but must be above zero");
  }
  if (def.collider < ColliderKind::none || def.collider > ColliderKind::mesh) {
    return make_error(ErrorCode::invalid_argument, "there is no collider kind ", static_cast<int>(def.collider));
  }
  if (!is_finite(def.bvh_unit) || def.bvh_unit < 0) {
    return make_error(ErrorCode::invalid_argument, "the BVH unit is ", def.bvh_unit, " m, but must be above zero");
  }
  if (def.bvh_up < UpAxis::guess || def.bvh_up > UpAxis::z) {
    return make_error(ErrorCode::invalid_argument, "there is no up axis ", static_cast<int>(def.bvh_up));
  }
  SINEW_TRY(check(def.hull));
  auto result = guarded(work);
  if (result) return result;
  return blame_file(source, result.error());
}

// Leaves a prefab with a skeleton and a node for each joint.
void keep_joints_only(Prefab& prefab) {
  prefab.parts.clear();
  prefab.bindings.clear();
  prefab.materials.clear();
  std::erase_if(prefab.nodes, [](const PrefabNode& node) { return node.joint < 0; });
  for (PrefabNode& node : prefab.nodes) node.parent = prefab.skeleton->parents()[node.joint];
}

Result<SourceAsset> read_source(const path& source, const ImportDef& def, Warnings& warnings) {
  SINEW_ASSIGN(SourceAsset asset, read_any_source(source, def, warnings));
  if (!asset.clips.empty()) {
    CompressionDef compression = measure_rig(asset.prefab);
    compression.max_error = def.max_error;
    for (ClipDef& clip : asset.clips) clip.compression = compression;
  }
  if (asset.is_motion_only || is_animation_only(source)) keep_joints_only(asset.prefab);
  return asset;
}

// If several clips fail, the first one's error is given, whichever thread met it first.
Result<std::vector<std::shared_ptr<const Clip>>> compress(std::span<const ClipDef> defs, JobSystem* jobs) {
  std::vector<std::optional<Result<std::shared_ptr<const Clip>>>> results(defs.size());
  const auto compress_one = [&](int i) { results[i] = guarded([&] { return Clip::create(defs[i]); }); };
  const auto count = static_cast<int>(defs.size());
  if (jobs != nullptr) {
    jobs->run(count, compress_one);
  } else {
    for (int i = 0; i < count; ++i) compress_one(i);
  }
  std::vector<std::shared_ptr<const Clip>> clips;
  for (auto& result : results) {
    SINEW_ASSIGN(clips.emplace_back(), *std::move(result));
  }
  return clips;
}

Result<ImportedPrefab> import_source(const path& source, const ImportDef& def) {
  Warnings warnings(to_utf8(source));
  SINEW_ASSIGN(SourceAsset asset, read_source(source, def, warnings));
  Prefab& prefab = asset.prefab;
  SINEW_ASSIGN(prefab.clips, compress(asset.clips, def.jobs));
  for (const auto& clip : prefab.clips) {
    if (clip->error() <= def.max_error) continue;
    warnings.add("clip \"", clip->name(), "\" strays by ", clip->error() * 1000, " mm, over the bound of ",
                 def.max_error * 1000, " mm: 32-bit floats hold it no more exactly");
  }
  SINEW_ASSIGN(prefab.clip_set, ClipSet::create(prefab.skeleton, prefab.clips));
  SINEW_TRY(validate(prefab));
  if (def.collider != ColliderKind::none && !is_animation_only(source)) {
    SINEW_ASSIGN(prefab.colliders, make_colliders(prefab, def, warnings));
  }
  return ImportedPrefab{std::move(prefab), warnings.sentences()};
}

Result<Prefab> load_clip_as_prefab(const path& file) {
  SINEW_ASSIGN(const std::shared_ptr<const Clip> clip, load_clip(file));
  Prefab prefab = prefab_of_joints(clip->skeleton());
  prefab.clips = {clip};
  return prefab;
}

Result<ImportedPrefab> keep_chosen_clips(Prefab prefab, const ImportDef& def) {
  std::vector<std::shared_ptr<const Clip>> chosen;
  for (int index = 0; const auto& clip : prefab.clips) {
    if (!def.keep_clip || def.keep_clip(index++, clip->name())) chosen.push_back(clip);
  }
  prefab.clips = std::move(chosen);
  SINEW_ASSIGN(prefab.clip_set, ClipSet::create(prefab.skeleton, prefab.clips));
  return ImportedPrefab{std::move(prefab)};
}

}  // namespace

Result<ImportedPrefab> import_prefab(const std::filesystem::path& source, const ImportDef& def) {
  return on_source(source, def, [&] { return import_source(source, def); });
}

Result<ImportedPrefab> open_prefab(const std::filesystem::path& path, const ImportDef& def) {
  std::error_code ignored;
  const std::string extension = to_lower_case(to_utf8(path.extension()));
  const bool is_prefab = is_directory(path, ignored) || extension == prefab_kind.extension;
  if (!is_prefab && extension != clip_kind.extension) return import_prefab(path, def);
  SINEW_ASSIGN(Prefab prefab, is_prefab ? load_prefab(path) : load_clip_as_prefab(path));
  return keep_chosen_clips(std::move(prefab), def);
}

Result<ImportedPrefab> compile(const std::filesystem::path& source, const std::filesystem::path& output_folder,
                               const ImportDef& def) {
  const path folder = output_folder / source.filename();
  if (is_description_source(source)) return compile_description(source, folder, def);
  if (def.skip_unchanged && !has_leftovers(folder)) {
    const auto load_earlier = [&]() -> Result<std::optional<ImportedPrefab>> {
      return load_if_unchanged(source, folder, def);
    };
    SINEW_ASSIGN(std::optional<ImportedPrefab> earlier, on_source(source, def, load_earlier));
    if (earlier) return *std::move(earlier);
  }
  const InputLog log;
  SINEW_ASSIGN(ImportedPrefab imported, import_prefab(source, def));
  const Provenance provenance = make_provenance(source, def, log, imported.warnings);
  SINEW_ASSIGN(const auto files, on_source(source, def, [&] { return encode_prefab(imported.prefab, provenance); }));
  SINEW_TRY(replace_folder(folder, files));
  return imported;
}

Result<std::vector<ClipDef>> import_clip_defs(const std::filesystem::path& source, const ImportDef& def) {
  ImportDef curves_only = def;
  curves_only.decode_textures = false;
  Warnings unreported("");
  SINEW_ASSIGN(SourceAsset asset, on_source(source, def, [&] { return read_source(source, curves_only, unreported); }));
  return std::move(asset.clips);
}

}  // namespace sinew
