// The loaders behind prefab.hpp, with the seams at which a Library shares what is in memory already.
#pragma once

#include <optional>

#include "asset/manifest.hpp"
#include "sinew/core/function_ref.hpp"

namespace sinew {

using SharedSkeleton = std::shared_ptr<const Skeleton>;
using SharedClip = std::shared_ptr<const Clip>;

/// A file to load, and the checksum that a prefab expects of it.
struct Location {
  FileSystem* files = nullptr;
  std::filesystem::path file;
  std::optional<std::uint64_t> checksum;
};

/// A Location that borrows its path, since a copy of one allocates each of its parts.
struct LocationView {
  LocationView(FileSystem* system, const std::filesystem::path& path) : files(system), file(path) {}
  LocationView(const Location& whole) : files(whole.files), file(whole.file), checksum(whole.checksum) {}

  FileSystem* files;
  const std::filesystem::path& file;
  std::optional<std::uint64_t> checksum;
};

/// Gives the skeleton that the file at a location refers to. The reference has a sound name and the content hash.
using SkeletonSource = FunctionRef<Result<SharedSkeleton>(LocationView, const FileReference&)>;
/// Gives the clip in a file, which ought to be made on this skeleton.
using ClipSource = FunctionRef<Result<SharedClip>(const Location&, const SharedSkeleton&)>;

/// The `.prefab` file that `path` is, or that it holds if it is a folder.
Location locate_prefab(FileSystem* files, std::filesystem::path path);
/// The file that a prefab refers to.
Result<Location> locate_piece(const Location& prefab, const FileReference& reference);

Result<Manifest> load_manifest_at(const Location& location);
Result<SharedSkeleton> load_skeleton_at(const Location& location);
/// `size_on_disk` is zero, or what look_at_disk_file() has just given if the location is on the disk.
Result<SharedClip> load_clip_at(LocationView location, SkeletonSource skeletons, std::uintmax_t size_on_disk = 0);

/// Loads all that the manifest at `location` names.
Result<Prefab> load_pieces(const Location& location, Manifest manifest, ClipSource clips);

}  // namespace sinew
