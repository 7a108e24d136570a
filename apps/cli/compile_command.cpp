#include "compile_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "inspection.hpp"
#include "messages.hpp"

namespace sinew::cli {
namespace {

using std::filesystem::path;

// Names that differ only in case would meet on macOS and Windows.
Result<void> check_names_differ(const CompileOptions& options) {
  std::map<std::string, std::string_view> sources_by_name;
  for (const std::string& source : options.sources) {
    const path name = path(source).filename();
    std::string key = name.string();
    std::ranges::transform(key, key.begin(), [](unsigned char letter) { return std::tolower(letter); });
    const auto [first, is_new] = sources_by_name.try_emplace(key, source);
    if (is_new || name.empty()) continue;
    return Error{
        ErrorCode::invalid_argument,
        fmt::format("{} and {} would both be compiled to {}. Rename one, or compile them to different folders.",
                    first->second, source, (options.output / name).string())};
  }
  return {};
}

void print_summary(const path& folder, const Prefab& prefab) {
  const Inspection contents = inspect_prefab(prefab);
  fmt::print("{}: {}, {}, {}, {}", folder.string(), count_of(prefab.skeleton->joint_count(), "joint", "joints"),
             count_of(contents.meshes.size(), "mesh", "meshes"),
             count_of(contents.textures.size(), "texture", "textures"), count_of(prefab.clips.size(), "clip", "clips"));
  if (!prefab.clips.empty()) fmt::print(" ({})", clip_summary(prefab));
  if (!prefab.colliders.empty()) fmt::print(", {}", count_of(prefab.colliders.size(), "collider", "colliders"));
  fmt::print("\n");
}

}  // namespace

Result<void> run_compile(const CompileOptions& options) {
  if (Result<void> checked = check_names_differ(options); !checked) return checked;
  ThreadPool pool;
  ImportDef def = options.import;
  def.jobs = &pool;

  Error failures;
  for (const path source : options.sources) {
    if (const Result<ImportedPrefab> compiled = compile(source, options.output, def)) {
      print_warnings(compiled->warnings);
      print_summary(options.output / source.filename(), compiled->prefab);
    } else {
      failures.code = compiled.error().code;
      failures.message += (failures.message.empty() ? "" : "\n") + compiled.error().message;
    }
  }
  if (failures.message.empty()) return {};
  return failures;
}

}  // namespace sinew::cli
