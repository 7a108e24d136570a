#pragma once

#include "asset/library/library_access.hpp"
#include "core/snapshot_access.hpp"
#include "sinew/anim/controller_description.hpp"

namespace sinew {

/// In the place of a row's number, for no asset.
inline constexpr std::uint32_t no_row = ~0U;

/// The prefabs, clips and descriptions of controllers that a snapshot names, each written once however many share it.
/// SavedAssets reads them.
class AssetTables {
 public:
  explicit AssetTables(Allocator* allocator) : prefabs_(allocator), clips_(allocator), descriptions_(allocator) {}

  /// Starts afresh. `library` may be null.
  void begin(SnapshotWriter& writer, const Library* library);
  /// Writes the tables.
  void finish();

  // Each gives the number of the row.
  std::uint32_t add_prefab(const std::shared_ptr<const Prefab>& prefab, std::uint64_t content_hash);
  /// `clip` may be null.
  std::uint32_t add_clip(const std::shared_ptr<const Clip>& clip);
  std::uint32_t add_description(const Controller& controller);

  /// Whether a snapshot has to keep alive the controllers that this row describes.
  bool needs_keeping(std::uint32_t description) const { return needs_keeping_[description]; }

 private:
  using Key = std::pair<std::uint64_t, std::string_view>;

  struct Table {
    explicit Table(Allocator* allocator) : rows(allocator) {}

    /// The key's row, and whether that is new.
    std::pair<std::uint32_t, bool> row_of(const Key& key);

    std::pmr::vector<std::pair<Key, std::uint32_t>> rows;  ///< Sorted.
    std::vector<std::byte> bytes;
  };

  /// Says whether it came from the library.
  bool write_origin(const void* asset, ByteWriter& writer) const;

  SnapshotWriter* writer_ = nullptr;
  const Library* library_ = nullptr;
  Table prefabs_, clips_, descriptions_;
  std::vector<bool> needs_keeping_;
  ControllerDescription scratch_;
};

}  // namespace sinew
