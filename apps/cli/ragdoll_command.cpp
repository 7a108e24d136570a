#include "ragdoll_command.hpp"

#include <fmt/core.h>

#include "messages.hpp"
#include "output_check.hpp"
#include "sinew/import/ragdoll_file.hpp"

namespace sinew::cli {
namespace {

Result<Prefab> open_without_textures(const std::filesystem::path& file, ImportDef def) {
  ThreadPool pool;
  def.jobs = &pool;
  def.decode_textures = false;
  Result<ImportedPrefab> opened = open_prefab(file, def);
  if (!opened) return opened.error();
  print_warnings(opened->warnings);
  return std::move(opened->prefab);
}

Result<void> check_ragdoll(const std::filesystem::path& file, const Prefab& model) {
  std::error_code ignored;
  const bool is_compiled = file.extension() == ".ragdoll" || is_directory(file, ignored);
  const Result<RagdollDescription> description = is_compiled ? load_ragdoll(file) : import_ragdoll(file);
  if (!description) return description.error();
  if (const Result<void> checked = validate(*description, *model.skeleton); !checked) {
    return Error{checked.error().code, fmt::format("{}: {}", file.string(), checked.error().message)};
  }
  fmt::print("{}: its {} fit {}\n", file.string(), count_of(description->parts.size(), "part", "parts"), model.name);
  return {};
}

Result<void> write_ragdoll(const RagdollOptions& options, const Prefab& model) {
  RagdollFitDef def = options.fit;
  for (const std::filesystem::path& file : options.animation_files) {
    const Result<Prefab> source = open_without_textures(file, options.import);
    if (!source) return source.error();
    if (source->clips.empty())
      return Error{ErrorCode::not_found, fmt::format("{}: the file has no clips", file.string())};
    def.clips.insert(def.clips.end(), source->clips.begin(), source->clips.end());
  }
  const Result<RagdollDescription> description = fit_ragdoll(model, def);
  if (!description) return description.error();
  if (Result<void> written = export_ragdoll(*description, options.output); !written) return written;
  fmt::print("{}: {} for {}\n", options.output.string(), count_of(description->parts.size(), "part", "parts"),
             model.name);
  if (!is_ragdoll_source(options.output)) fmt::print("To compile or inspect it, end its name in .ragdoll.json\n");
  return {};
}

}  // namespace

Result<void> run_ragdoll(const RagdollOptions& options) {
  std::vector<std::filesystem::path> inputs = options.animation_files;
  inputs.push_back(options.model);
  if (Result<void> checked = check_is_no_input(options.output, inputs); !checked) return checked;
  const Result<Prefab> model = open_without_textures(options.model, options.import);
  if (!model) return model.error();
  return options.checked ? check_ragdoll(*options.checked, *model) : write_ragdoll(options, *model);
}

}  // namespace sinew::cli
