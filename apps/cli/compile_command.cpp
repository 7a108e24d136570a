#include "compile_command.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "inspection.hpp"
#include "messages.hpp"
#include "sinew/import/compile.hpp"
#include "sinew/import/ragdoll_file.hpp"
#include "sinew/import/state_graph.hpp"

namespace sinew::cli {
namespace {

using std::filesystem::path;

std::string summary_of(const ImportedPrefab& compiled) {
  if (compiled.was_unchanged) return "unchanged";
  if (is_state_graph_source(compiled.prefab.name)) return "a state graph";
  if (is_ragdoll_source(compiled.prefab.name)) return "a ragdoll";
  const Prefab& prefab = compiled.prefab;
  const Inspection contents = inspect_prefab(prefab);
  std::string summary = fmt::format("{}, {}, {}, {}", count_of(prefab.skeleton->joint_count(), "joint", "joints"),
                                    count_of(contents.meshes.size(), "mesh", "meshes"),
                                    count_of(contents.textures.size(), "texture", "textures"),
                                    count_of(prefab.clips.size(), "clip", "clips"));
  if (!prefab.clips.empty()) summary += fmt::format(" ({})", clip_summary(prefab));
  if (!prefab.colliders.empty()) summary += ", " + count_of(prefab.colliders.size(), "collider", "colliders");
  return summary;
}

// The last line of a terminal, written over again and again. A log gets none of it.
void show_status(const std::string& text) {
  if (isatty(STDERR_FILENO) != 0) std::fputs(("\r\x1B[K" + text).c_str(), stderr);
}

// This runs on the pool's threads, so it prints in ways that do not throw; main() notices a failure to write.
void show_progress(const CompileProgress& progress, const CompileOptions& options) {
  if (progress.result != nullptr && progress.result->ok()) {
    const ImportedPrefab& compiled = **progress.result;
    const path folder = options.output / path(options.sources[progress.source]).filename();
    show_status("");
    print_warnings(compiled.warnings);
    std::puts(fmt::format("[{}/{}] {}: {}", progress.sources_done, progress.source_count, folder.string(),
                          summary_of(compiled))
                  .c_str());
    std::fflush(stdout);
  }
  show_status(fmt::format("{} of {} sources, {} of {} clips", progress.sources_done, progress.source_count,
                          progress.clips_done, progress.clips_found));
}

}  // namespace

Result<void> run_compile(const CompileOptions& options) {
  ThreadPool pool;
  ImportDef def = options.import;
  def.jobs = &pool;
  const std::vector<path> sources(options.sources.begin(), options.sources.end());
  Result<void> compiled = compile_all(sources, options.output, def,
                                      [&](const CompileProgress& progress) { show_progress(progress, options); });
  show_status("");
  return compiled;
}

}  // namespace sinew::cli
