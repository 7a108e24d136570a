#include "retarget_command.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "messages.hpp"
#include "output_check.hpp"
#include "sinew/import/export.hpp"
#include "sinew/import/retarget_files.hpp"
#include "viewer/failure.hpp"
#include "viewer/model_files.hpp"

namespace sinew::cli {
namespace {

struct RetargetOptions {
  std::filesystem::path model;
  std::vector<std::filesystem::path> animation_files;
  std::vector<std::string> clips;
  std::filesystem::path output;
  FitOptions fit{.retarget = true};
  ImportDef import;
};

void add_map_options(CLI::App& command, FitOptions& options) {
  CLI::Option* anim = command.get_option("--anim");
  command
      .add_option_function<std::string>(
          "--map", [&options](const std::string& file) { options.map = file; },
          "Retarget with this JSON map, which corrects the automatic match")
      ->type_name("FILE")
      ->needs(anim);
  command.add_flag("--lock-feet", options.lock_feet, "Retarget, and keep planted feet still on the floor")->needs(anim);
}

Prefab open(const std::filesystem::path& file, const ImportDef& def) {
  ImportedPrefab opened = or_throw(open_prefab(file, def));
  print_warnings(opened.warnings);
  return std::move(opened.prefab);
}

std::vector<std::shared_ptr<const Clip>> make_clips(const RetargetOptions& options, const Prefab& model,
                                                    ImportDef def) {
  std::vector<ClipDef> names;
  def.decode_textures = false;
  def.keep_clip = [&](int, std::string_view name) {
    names.push_back({.name = std::string(name)});
    return options.clips.empty() || std::ranges::count(options.clips, name) > 0;
  };
  std::vector<std::shared_ptr<const Clip>> clips;
  for (const std::filesystem::path& file : options.animation_files) {
    const std::size_t seen = names.size();
    const Prefab source = open(file, def);
    if (names.size() == seen) throw std::runtime_error(fmt::format("{}: the file has no clips", file.string()));
    for (auto& clip : or_throw(fit_clips(source, model, options.fit, def))) clips.push_back(std::move(clip));
  }
  for (const std::string& wanted : options.clips) or_throw(find_clip_def(names, wanted));
  return clips;
}

/// A folder with such a name would be taken for a file of that kind.
std::string check_output_name(const std::string& name) {
  const std::string extension = extension_of(name);
  const bool misleads = extension == ".gltf" || extension == ".anim" || extension == ".bvh" || extension == ".json";
  return misleads ? "it must be a folder, or end in .glb" : "";
}

void write(const Prefab& model, std::span<const std::shared_ptr<const Clip>> clips,
           const std::filesystem::path& output) {
  if (extension_of(output) != ".glb") return or_throw(compile_clips(clips, output));
  std::vector<ClipDef> curves;
  curves.reserve(clips.size());
  for (const std::shared_ptr<const Clip>& clip : clips) curves.push_back(or_throw(decompress(clip)));
  or_throw(export_glb(model, curves, output));
}

void run_retarget(const RetargetOptions& options) {
  std::vector<std::filesystem::path> inputs = options.animation_files;
  inputs.push_back(options.model);
  if (options.fit.map) inputs.push_back(*options.fit.map);
  or_throw(check_is_no_input(options.output, inputs));
  ThreadPool pool;
  ImportDef def = options.import;
  def.jobs = &pool;
  def.keep_clip = [](int, std::string_view) { return false; };
  const Prefab model = open(options.model, def);
  const std::vector<std::shared_ptr<const Clip>> clips = make_clips(options, model, def);
  write(model, clips, options.output);
  fmt::print("{}: {} for {}\n", options.output.string(), count_of(clips.size(), "clip", "clips"), model.name);
}

}  // namespace

void add_fit_options(CLI::App& command, FitOptions& options) {
  command.add_flag("--retarget", options.retarget, "Fit the clips of --anim to a model with another rig")
      ->needs("--anim");
  add_map_options(command, options);
}

void add_retarget_command(CLI::App& app, void (*add_import_options)(CLI::App&, ImportDef&)) {
  const auto options = std::make_shared<RetargetOptions>();
  CLI::App& command = *app.add_subcommand("retarget", "Bake clips for a model with another rig or other proportions");
  command.add_option("MODEL", options->model, "A source or a compiled folder")->required()->type_name("");
  command.add_option("--anim", options->animation_files, "Take clips from this file; may be given several times")
      ->required()
      ->type_name("FILE")
      ->allow_extra_args(false);
  command.add_option("--clip", options->clips, "Only this clip; may be given several times")
      ->type_name("NAME")
      ->allow_extra_args(false);
  command
      .add_option("-o,--output", options->output,
                  "A compiled folder of the new clips, or a .glb of the model with them")
      ->required()
      ->type_name("PATH")
      ->check(check_output_name);
  add_map_options(command, options->fit);
  add_import_options(command, options->import);
  command.callback([options] { run_retarget(*options); });
}

}  // namespace sinew::cli
