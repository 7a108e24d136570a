#include "viewer/model_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "viewer/failure.hpp"

namespace sinew {
namespace {

namespace fs = std::filesystem;

std::uint64_t mix_stamp(std::uint64_t stamp, std::uint64_t value) { return (stamp ^ value) * 0x9E3779B97F4A7C15U + 1; }

std::uint64_t stamp_of_one(const fs::path& path) {
  std::error_code ignored;  // A file that is missing has a stamp of its own.
  return mix_stamp(mix_stamp(0, fs::last_write_time(path, ignored).time_since_epoch().count()),
                   fs::file_size(path, ignored));
}

/// A compiled folder's prefab is written last. A .gltf is taken to name the buffers and images beside it.
std::uint64_t stamp_of(const fs::path& path) {
  std::error_code error;
  if (fs::is_directory(path, error)) return stamp_of_one(path / "mesh.prefab");
  std::uint64_t stamp = stamp_of_one(path);
  if (extension_of(path) != ".gltf") return stamp;
  for (fs::directory_iterator entry(fs::absolute(path, error).parent_path(), error), end; !error && entry != end;
       entry.increment(error)) {
    for (const char* named : {".bin", ".png", ".jpg", ".jpeg", ".webp"}) {
      if (extension_of(entry->path()) == named) stamp += stamp_of_one(entry->path());
    }
  }
  return stamp;
}

}  // namespace

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  return a == b || fs::equivalent(a, b, ignored);
}

std::string lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return text;
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

bool is_clip_file(const fs::path& path) {
  const fs::path file = !path.has_filename() || path.filename() == "mesh.prefab" ? path.parent_path() : path;
  const std::string extension = extension_of(file);
  return extension == ".anim" || extension == ".bvh" || extension == ".clip" || extension_of(file.stem()) == ".ani";
}

ModelFiles::ModelFiles(const fs::path& model, std::span<const fs::path> clip_files, ImportDef import, FitOptions fit)
    : model_{model}, keeps_own_clips_(clip_files.empty()), import_(std::move(import)), fit_(std::move(fit)) {
  for (const fs::path& path : clip_files) add_clips(path);
}

std::vector<fs::path> ModelFiles::clip_paths() const {
  std::vector<fs::path> paths(clip_files_.size());
  std::transform(clip_files_.begin(), clip_files_.end(), paths.begin(), [](const File& file) { return file.path; });
  return paths;
}

std::vector<ClipOrigin> ModelFiles::origins() const {
  std::vector<ClipOrigin> origins;
  const auto add = [&origins](const File& file) {
    for (int index = 0; const auto& clip : file.prefab->clips) origins.push_back({file.path, index++, clip});
  };
  if (shows_own_clips()) add(model_);
  for (const File& file : clip_files_) add(file);
  return origins;
}

void ModelFiles::add_clips(const fs::path& path) {
  const auto is_it = [&](const File& file) { return is_same_file(file.path, path); };
  if (std::none_of(clip_files_.begin(), clip_files_.end(), is_it)) clip_files_.push_back({path});
}

void ModelFiles::remove_clips(const fs::path& path) {
  std::erase_if(clip_files_, [&](const File& file) { return is_same_file(file.path, path); });
}

void ModelFiles::set_fit(const FitOptions& options) {
  fit_ = options;
  for (File& file : clip_files_) file.fitted.clear();
}

void ModelFiles::forget() {
  model_.prefab = nullptr;
  for (File& file : clip_files_) file.prefab = nullptr;
}

bool ModelFiles::refresh(File& file, const ImportDef& def, std::vector<std::string>& warnings) {
  const std::uint64_t stamp = stamp_of(file.path);
  if (file.prefab && stamp == file.stamp) return false;
  ImportedPrefab opened = or_throw(open_prefab(file.path, def));
  warnings.insert(warnings.end(), opened.warnings.begin(), opened.warnings.end());
  file = {file.path, stamp, std::make_shared<const Prefab>(std::move(opened.prefab))};
  return true;
}

std::shared_ptr<const Prefab> ModelFiles::load(std::vector<std::string>& warnings) {
  ImportDef def = import_;
  def.keep_clip = [this](int, std::string_view) { return shows_own_clips(); };
  if (shows_own_clips() && !has_own_clips_) model_.prefab = nullptr;
  const bool is_new_model = refresh(model_, def, warnings);
  if (is_new_model) has_own_clips_ = shows_own_clips();
  if (clip_files_.empty()) return model_.prefab;

  def.keep_clip = nullptr;
  def.decode_textures = false;
  Prefab model = *model_.prefab;
  if (!shows_own_clips()) model.clips.clear();
  for (File& file : clip_files_) {
    refresh(file, def, warnings);
    if (file.prefab->clips.empty())
      throw std::runtime_error(fmt::format("{}: the file has no clips", file.path.string()));
    if (is_new_model || file.fitted.empty()) file.fitted = or_throw(fit_clips(*file.prefab, model, fit_, def));
    model.clips.insert(model.clips.end(), file.fitted.begin(), file.fitted.end());
  }
  model.clip_set = or_throw(ClipSet::create(model.skeleton, model.clips));
  return std::make_shared<const Prefab>(std::move(model));
}

std::uint64_t ModelFiles::stamp() const {
  std::uint64_t all = stamp_of(model_.path);
  for (const File& file : clip_files_) all = mix_stamp(all, stamp_of(file.path));
  return all;
}

std::uint64_t ModelFiles::loaded_stamp() const {
  std::uint64_t all = model_.stamp;
  for (const File& file : clip_files_) all = mix_stamp(all, file.stamp);
  return all;
}

}  // namespace sinew
