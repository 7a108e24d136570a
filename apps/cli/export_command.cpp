#include "export_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "messages.hpp"
#include "output_check.hpp"
#include "sinew/anim/retarget.hpp"
#include "sinew/import/anim_file.hpp"
#include "sinew/import/export.hpp"

namespace sinew::cli {
namespace {

// A clip takes the place of one with its name from an earlier file.
Result<std::vector<ClipDef>> gather_clips(const ExportOptions& options, std::span<const std::string> inputs) {
  std::vector<ClipDef> clips;
  for (const std::string& input : inputs) {
    Result<std::vector<ClipDef>> found = open_clip_defs(input, options.import);
    if (!found) return found;
    if (found->empty() && &input != inputs.data()) return Error{ErrorCode::not_found, input + ": it has no clips"};
    for (ClipDef& clip : *found) {
      const auto namesake = std::ranges::find(clips, clip.name, &ClipDef::name);
      (namesake != clips.end() ? *namesake : clips.emplace_back()) = std::move(clip);
    }
  }
  if (options.clips.empty()) return clips;
  for (const std::string& name : options.clips) {
    if (const Result<int> found = find_clip_def(clips, name); !found) {
      return Error{found.error().code, inputs.back() + ": " + found.error().message};
    }
  }
  std::erase_if(clips, [&](const ClipDef& clip) { return std::ranges::count(options.clips, clip.name) == 0; });
  return clips;
}

Result<void> write_anim(std::span<const ClipDef> clips, const std::string& output) {
  if (clips.size() != 1) {
    return Error{ErrorCode::invalid_argument,
                 fmt::format("{}: a .anim file holds one clip, but there are {}. Choose one with --clip.", output,
                             clips.size())};
  }
  const Result<AnimFile> file = to_anim(clips[0]);
  if (!file) return Error{file.error().code, output + ": " + file.error().message};
  return export_anim(*file, output);
}

// A clip of the model's rig with other proportions would otherwise give the model its own bone lengths.
Result<ClipDef> fit_proportions(const ClipDef& curves, const std::shared_ptr<const Skeleton>& model) {
  if (!differ_in_proportions(*curves.skeleton, *model)) return curves;
  const Result<std::shared_ptr<const Clip>> clip = Clip::create(curves);
  if (!clip) return clip.error();
  if (const Result<BoundClip> bound = BoundClip::create(*clip, model); !bound) return bound.error();
  const Result<Retargeter> retargeter = Retargeter::create(curves.skeleton, model);
  if (!retargeter) return retargeter.error();
  return retargeter->curves(*clip);
}

Result<void> write_glb(std::span<const ClipDef> clips, const ExportOptions& options) {
  ImportDef def = options.import;
  def.keep_clip = [](int, std::string_view) { return false; };
  const Result<ImportedPrefab> model = open_prefab(options.model, def);
  if (!model) return model.error();
  print_warnings(model->warnings);
  std::vector<ClipDef> fitted;
  for (const ClipDef& clip : clips) {
    Result<ClipDef> curves = fit_proportions(clip, model->prefab.skeleton);
    if (!curves) return curves.error();
    fitted.push_back(*std::move(curves));
  }
  return export_glb(model->prefab, fitted, options.output);
}

}  // namespace

std::optional<ExportKind> export_kind_of(const std::string& output) {
  std::string extension = std::filesystem::path(output).extension().string();
  std::ranges::transform(extension, extension.begin(), [](unsigned char letter) { return std::tolower(letter); });
  if (extension == ".glb") return ExportKind::glb;
  if (extension == ".anim") return ExportKind::anim;
  return std::nullopt;
}

Result<void> run_export(const ExportOptions& options) {
  std::vector inputs{options.model};
  inputs.insert(inputs.end(), options.animation_files.begin(), options.animation_files.end());
  const std::vector<std::filesystem::path> paths(inputs.begin(), inputs.end());
  if (Result<void> checked = check_is_no_input(options.output, paths); !checked) return checked;
  const Result<std::vector<ClipDef>> clips = gather_clips(options, inputs);
  if (!clips) return clips.error();
  const bool is_anim = export_kind_of(options.output) == ExportKind::anim;
  Result<void> written = is_anim ? write_anim(*clips, options.output) : write_glb(*clips, options);
  if (written) fmt::print("{}: {}\n", options.output, count_of(clips->size(), "clip", "clips"));
  return written;
}

}  // namespace sinew::cli
