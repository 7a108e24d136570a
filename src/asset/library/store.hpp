#pragma once

#include "asset/library/shelf.hpp"
#include "asset/load.hpp"

namespace sinew {

/// The blocking half of a Library: loads that share what is in memory already. Safe on many threads.
class Store {
 public:
  explicit Store(const LibraryDef& def);

  // These ask the file system whether the copy in memory is still good.
  Result<std::shared_ptr<const Prefab>> prefab(const std::filesystem::path& path);
  Result<SharedClip> clip(const ClipAddress& address);

  // These do not, and give null for what is not in memory.
  std::shared_ptr<const Prefab> resident_prefab(const std::filesystem::path& path);
  SharedClip resident_clip(const ClipAddress& address);

  /// A landing for each held asset that is out of date, and for each new failure to bring one up to date.
  std::vector<Landing> reload_changed();

  Shelf& clips() const { return *clips_; }
  const Shelf& prefabs() const { return *prefabs_; }

 private:
  struct Catalogue;

  FileSystem* files() { return files_ != nullptr ? files_ : &disk_; }
  Location locate(const std::filesystem::path& path);

  Result<std::shared_ptr<const Catalogue>> catalogue_at(const Location& location);
  Result<SharedSkeleton> skeleton_beside(LocationView neighbour, const FileReference& reference);
  Result<SharedClip> clip_at(LocationView location, const std::shared_ptr<const Catalogue>& catalogue);
  Result<SharedClip> retargeted_at(const Location& location, const ClipAddress& address,
                                   const std::shared_ptr<const Catalogue>& catalogue);

  template <class Asset, class Fetch>
  void reload(Shelf& shelf, Fetch fetch_latest, std::shared_ptr<const Asset> Landing::*latest,
              std::shared_ptr<const Asset> Landing::*replaced, std::vector<Landing>& landings);

  FileSystem* files_;
  DiskFileSystem disk_;
  std::shared_ptr<Shelf> clips_;
  std::shared_ptr<Shelf> prefabs_ = std::make_shared<Shelf>(0);
  std::shared_ptr<Shelf> skeletons_ = std::make_shared<Shelf>(0);
  std::shared_ptr<Shelf> catalogues_ = std::make_shared<Shelf>(0);
};

}  // namespace sinew
