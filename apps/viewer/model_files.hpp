#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "viewer/clip_fitting.hpp"

namespace sinew {

/// A model's file, the clip files whose clips take the place of its own, and the prefab that they make together. Each
/// is a source or a compiled asset. Copies are cheap, so change a copy, and keep that if load() succeeds.
class ModelFiles {
 public:
  ModelFiles(const std::filesystem::path& model, std::span<const std::filesystem::path> clip_files,
             ImportDef import = {}, FitOptions fit = {});

  const std::filesystem::path& model_path() const { return model_.path; }
  std::vector<std::filesystem::path> clip_paths() const;
  const FitOptions& fit() const { return fit_; }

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

  static bool refresh(File& file, const ImportDef& def, std::vector<std::string>& warnings);

  File model_;
  std::vector<File> clip_files_;
  bool has_own_clips_ = false;
  ImportDef import_;
  FitOptions fit_;
};

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);
/// With ASCII letters in lower case.
std::string lower_case(std::string text);
/// Whether its name says that it holds clips for another file's model.
bool is_clip_file(const std::filesystem::path& path);

}  // namespace sinew
