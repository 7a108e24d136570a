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

/// Gives the skeleton in a file, which ought to have this content hash.
using SkeletonSource = FunctionRef<Result<SharedSkeleton>(const Location&, std::uint64_t)>;
/// Gives the clip in a file, which ought to be made on this skeleton.
using ClipSource = FunctionRef<Result<SharedClip>(const Location&, const SharedSkeleton&)>;

/// The `.prefab` file that `path` is, or that it holds if it is a folder.
Location locate_prefab(FileSystem* files, const std::filesystem::path& path);
/// The file that a prefab refers to.
Result<Location> locate_piece(const Location& prefab, const FileReference& reference);

Result<Manifest> load_manifest_at(const Location& location);
Result<SharedSkeleton> load_skeleton_at(const Location& location);
Result<SharedClip> load_clip_at(const Location& location, SkeletonSource skeletons);

/// Loads all that the manifest at `location` names.
Result<Prefab> load_pieces(const Location& location, Manifest manifest, ClipSource clips);

}  // namespace sinew
