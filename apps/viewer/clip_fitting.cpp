#include "viewer/clip_fitting.hpp"

#include "sinew/import/retarget_files.hpp"

namespace sinew {

Result<std::vector<std::shared_ptr<const Clip>>> fit_clips(const Prefab& source, const Prefab& target,
                                                           const FitOptions& options, const ImportDef& import) {
  if (!options.retarget && !options.lock_feet && !options.map) {
    const Result<std::shared_ptr<const ClipSet>> bound = ClipSet::create(target.skeleton, source.clips);
    if (!bound) return Error{bound.error().code, bound.error().message + " Add --retarget to do so."};
    if (!differ_in_proportions(*source.skeleton, *target.skeleton)) return source.clips;
  }
  RetargetDef def{.lock_feet = options.lock_feet, .compression = {.max_error = import.max_error}};
  for (const PrefabPart& part : target.parts) {
    if (part.binding >= 0) def.meshes.push_back({part.mesh, target.bindings[part.binding]});
  }
  if (options.map) {
    Result<RetargetMap> map = import_retarget_map(*options.map);
    if (!map) return map.error();
    def.map = *std::move(map);
  }
  auto clips = retarget_clips(source.clips, target.skeleton, def, import.jobs);
  if (clips || !options.map || clips.error().code != ErrorCode::not_found) return clips;
  return Error{ErrorCode::not_found, options.map->string() + ": " + clips.error().message};
}

}  // namespace sinew
