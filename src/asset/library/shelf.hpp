#pragma once

#include <list>
#include <map>
#include <mutex>

#include "asset/library/library_access.hpp"

namespace sinew {

/// The one copy of each file's asset, for assets of one type, within a budget. An asset is counted until its last
/// holder lets go, on whatever thread, and then nothing of it is left here. Safe on many threads, and never locked
/// while a file is read or an asset freed. It must be owned by a shared_ptr.
class Shelf : public std::enable_shared_from_this<Shelf> {
 public:
  using Asset = std::shared_ptr<const void>;
  using Key = std::filesystem::path::string_type;  ///< The text of a file's path.

  /// One version of a file, freshly loaded.
  struct Edition {
    Asset asset;
    std::uint64_t stamp = 0;    ///< The file's, from before it was read.
    std::uint64_t content = 0;  ///< Editions that agree in this are interchangeable.
    std::size_t size = 0;
    Asset companion;          ///< Lives as long as the asset.
    bool is_derived = false;  ///< Made from a file, and shelved under a name that is no file's. It is never listed.
    AssetOrigin origin;
  };

  struct Listing {
    std::filesystem::path file;
    std::uint64_t stamp = 0;
    bool is_held = false;
    bool has_superseded = false;
  };

  /// See LibraryDef::clip_budget.
  explicit Shelf(std::size_t budget) : budget_(budget) {}

  /// The latest edition, or null if there is none or it has another stamp than the one given.
  Asset find(const Key& file, std::optional<std::uint64_t> stamp);
  /// Makes this the latest edition, unless that is the same already, and returns the copy to use.
  Result<Asset> admit(const std::filesystem::path& file, Edition edition);

  /// See LibraryAccess.
  bool visit_origin(const void* asset, FunctionRef<void(const AssetOrigin&)> visit) const;
  void allow_overdraft(bool is_allowed);

  std::vector<Listing> list() const;
  /// The earlier editions that are still held. Each is given once.
  std::vector<Asset> take_superseded(const std::filesystem::path& file);
  /// Notes that the file could not be loaded with this stamp. False if that was known.
  bool note_failure(const std::filesystem::path& file, std::uint64_t stamp);

  /// Stops keeping the file's asset for next time.
  void release(const std::filesystem::path& file);
  void evict_unused();
  LibraryUsage usage() const;

 private:
  struct Resident;
  struct Entry;
  struct Kept {
    Entry* entry;
    Asset asset;
  };
  struct Entry {
    std::weak_ptr<const void> latest;
    std::vector<std::weak_ptr<const void>> superseded;
    std::uint64_t stamp = 0;
    std::uint64_t content = 0;
    std::optional<std::uint64_t> failed_stamp;
    int resident_count = 0;
    bool is_derived = false;
    std::optional<std::list<Kept>::iterator> place;
  };
  using Entries = std::map<Key, Entry>;

  void forget_origin(const void* asset);
  void forget(Entries::iterator entry, std::size_t size);

  // The mutex is held for these. An asset that they return must outlive the lock, since freeing one takes it.
  Entry* entry_of(const Key& file);
  Asset add(Entries::iterator place, Edition edition);
  void keep(Entry& entry, const Asset& asset);
  Asset stop_keeping(Entry& entry);
  Asset take_oldest_unused();

  const std::size_t budget_;
  mutable std::mutex mutex_;
  Entries entries_;
  std::list<Kept> kept_;                        ///< The least recently asked for comes first.
  std::map<const void*, AssetOrigin> origins_;  ///< For look-up only: its order is by address.
  bool allows_overdraft_ = false;
  LibraryUsage usage_;
};

}  // namespace sinew
