#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "viewer/clip_fitting.hpp"

namespace sinew {

/// Where a clip came from.
struct ClipOrigin {
  std::filesystem::path path;
  int index = 0;                     ///< Among the file's clips.
  std::shared_ptr<const Clip> clip;  ///< As the file has it, before any retargeting.
};

/// A model's file, its clip files, and the prefab that they make together. Clip files that are given at the start take
/// the place of the model's own clips; otherwise they follow those. Each is a source or a compiled asset. Copies are
/// cheap, so change a copy, and keep that if load() succeeds.
class ModelFiles {
 public:
  ModelFiles(const std::filesystem::path& model, std::span<const std::filesystem::path> clip_files,
             ImportDef import = {}, FitOptions fit = {});

  const std::filesystem::path& model_path() const { return model_.path; }
  std::vector<std::filesystem::path> clip_paths() const;
  const FitOptions& fit() const { return fit_; }
  const ImportDef& import() const { return import_; }
  /// For each clip of the prefab that was last loaded.
  std::vector<ClipOrigin> origins() const;

  /// The same options, for another model with no clip files.
  ModelFiles with_model(const std::filesystem::path& path) const { return {path, {}, import_, fit_}; }
  /// One that is there already keeps its place.
  void add_clips(const std::filesystem::path& path);
  void remove_clips(const std::filesystem::path& path);
  void set_fit(const FitOptions& options);

  /// Reads the files that are new or have changed, and adds to `warnings`. A failure is thrown.
  std::shared_ptr<const Prefab> load(std::vector<std::string>& warnings);
  /// Has the next load() read everything.
  void forget();

  /// A hash of the sizes and times of the files on disk now.
  std::uint64_t stamp() const;
  /// What that was when they were read.
  std::uint64_t loaded_stamp() const;

 private:
  struct File {
    std::filesystem::path path;
    std::uint64_t stamp = 0;
    std::shared_ptr<const Prefab> prefab;
    std::vector<std::shared_ptr<const Clip>> fitted;  ///< A clip file's clips, for the model.
  };

  bool shows_own_clips() const { return keeps_own_clips_ || clip_files_.empty(); }
  static bool refresh(File& file, const ImportDef& def, std::vector<std::string>& warnings);

  File model_;
  std::vector<File> clip_files_;
  bool keeps_own_clips_;
  bool has_own_clips_ = false;
  ImportDef import_;
  FitOptions fit_;
};

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);
/// With ASCII letters in lower case.
std::string lower_case(std::string text);
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);
/// Whether its name says that it holds clips for another file's model.
bool is_clip_file(const std::filesystem::path& path);

}  // namespace sinew
