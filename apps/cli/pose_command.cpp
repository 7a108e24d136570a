#include "pose_command.hpp"

#include <fmt/core.h>

#include "json_output.hpp"
#include "messages.hpp"
#include "sinew/import/export.hpp"

namespace sinew::cli {
namespace {

// Opens a file with its chosen clips, and without its textures, which a pose has no use for.
Result<Prefab> open(const std::string& file, ImportDef def, decltype(ImportDef::keep_clip) keep_clip) {
  def.decode_textures = false;
  def.keep_clip = std::move(keep_clip);
  Result<ImportedPrefab> opened = open_prefab(file, def);
  if (!opened) return opened.error();
  print_warnings(opened->warnings);
  return std::move(opened->prefab);
}

Error no_such_clip(const std::string& file, const PoseOptions& options, std::span<const std::string> names) {
  if (names.empty()) {
    return {ErrorCode::not_found, file + ": it has no clips. Name a file that has some with --anim."};
  }
  if (options.clip_name) {
    std::vector<ClipDef> clips;
    for (const std::string& name : names) clips.push_back({.name = name});
    if (const Result<int> found = find_clip_def(clips, *options.clip_name); !found) {
      return {found.error().code, file + ": " + found.error().message};
    }
  }
  return {ErrorCode::not_found,
          fmt::format("{}: there is no clip {}: it has {}. `sinew inspect` lists them with their indices.", file,
                      options.clip_index.value_or(0), count_of(names.size(), "clip", "clips"))};
}

// Only the clip that the options choose is kept, so only that one is compressed.
Result<Prefab> open_with_chosen_clip(const std::string& file, const PoseOptions& options) {
  const bool needs_clip = options.clip_name || options.clip_index || options.anim;
  std::vector<std::string> names;
  Result<Prefab> prefab = open(file, options.import, [&](int index, std::string_view name) {
    names.emplace_back(name);
    if (options.clip_name) return name == *options.clip_name;
    return (needs_clip || options.time) && index == options.clip_index.value_or(0);
  });
  if (prefab && needs_clip && prefab->clips.empty()) return no_such_clip(file, options, names);
  return prefab;
}

// The model, with the clip from --anim in the place of its own.
Result<Prefab> open_with_anim(const std::string& anim, const PoseOptions& options) {
  Result<Prefab> model = open(options.model, options.import, [](int, std::string_view) { return false; });
  if (!model) return model;
  Result<Prefab> motion = open_with_chosen_clip(anim, options);
  if (!motion) return motion;
  const auto fitted = fit_clips(*motion, *model, options.fit, options.import);
  if (!fitted) return fitted.error();
  const Result<std::shared_ptr<const ClipSet>> bound = ClipSet::create(model->skeleton, *fitted);
  if (!bound) return bound.error();
  model->clips = *fitted;
  model->clip_set = *bound;
  return model;
}

void print_text(const PosedModel& model) {
  fmt::print("   node           x           y           z  name\n");
  for (const PosedModel::Node& node : model.nodes) {
    const Vec3 at = translation_of(node.world);
    fmt::print("{:7}{:12.5f}{:12.5f}{:12.5f}  {}\n", node.index, at.x, at.y, at.z, node.name);
  }
  if (!model.morph_weights.empty()) fmt::print("\n weight  morph\n");
  for (const auto& [name, weight] : model.morph_weights) fmt::print("{:7.4f}  {}\n", weight, name);
  for (const PosedModel::Primitive& primitive : model.primitives) {
    fmt::print("\nnode {} primitive {}\n", primitive.node, primitive.primitive);
    for (int vertex = 0; const Vec3 at : primitive.positions) {
      fmt::print("{:7}{:12.5f}{:12.5f}{:12.5f}\n", vertex++, at.x, at.y, at.z);
    }
  }
}

}  // namespace

Result<void> run_pose(const PoseOptions& options) {
  const Result<Prefab> prefab =
      options.anim ? open_with_anim(*options.anim, options) : open_with_chosen_clip(options.model, options);
  if (!prefab) return prefab.error();
  const Result<PosedModel> model = pose_model(*prefab, options.time.value_or(0), options.vertices);
  if (!model) return Error{model.error().code, options.model + ": " + model.error().message};
  options.json ? print_json(*model) : print_text(*model);
  return {};
}

}  // namespace sinew::cli
