#include "viewer/model.hpp"

#include <fmt/core.h>

#include "viewer/failure.hpp"

namespace sinew {
namespace {

Prefab open_and_warn(const std::filesystem::path& path, const ImportDef& def) {
  ImportedPrefab opened = or_throw(open_prefab(path, def));
  for (const std::string& warning : opened.warnings) fmt::print(stderr, "warning: {}\n", warning);
  return std::move(opened.prefab);
}

}  // namespace

std::shared_ptr<const Prefab> open_model(const std::filesystem::path& path,
                                         std::span<const std::filesystem::path> animation_files, ImportDef def,
                                         const FitOptions& fit) {
  def.keep_clip = [&](int, std::string_view) { return animation_files.empty(); };
  Prefab model = open_and_warn(path, def);

  def.keep_clip = nullptr;
  def.decode_textures = false;
  for (const std::filesystem::path& file : animation_files) {
    const Prefab source = open_and_warn(file, def);
    if (source.clips.empty()) throw std::runtime_error(fmt::format("{}: the file has no clips", file.string()));
    for (auto& clip : or_throw(fit_clips(source, model, fit, def))) model.clips.push_back(std::move(clip));
    model.clip_set = or_throw(ClipSet::create(model.skeleton, model.clips));
  }
  return std::make_shared<const Prefab>(std::move(model));
}

}  // namespace sinew
