#pragma once

#include "core/snapshot_access.hpp"
#include "scene/instance_state.hpp"
#include "scene/snapshot/asset_tables.hpp"
#include "sinew/scene/restore.hpp"

namespace sinew {

class SkinSet;
class Streaming;

/// "the snapshot is damaged: ...".
Error damaged_snapshot(std::string_view what);

/// What ByteWriter::write_string() or a section wrote, inside the reader's buffer.
std::span<const std::byte> read_sized(ByteReader& reader);
std::string_view read_text(ByteReader& reader);

struct SavedDescription {
  std::uint64_t hash = 0;
  std::string_view kind;
  std::span<const std::byte> bytes;
  std::span<const std::byte> clip_rows;
};

/// Reads what AssetTables wrote, and finds an asset when it is first asked for: among what the snapshot holds, what the
/// caller offers and what the scene has, and last through the library. Rows that do not exist are refused.
class SavedAssets {
 public:
  SavedAssets(const Instances& instances, const SkinSet& skins, Streaming& streaming, Allocator* allocator)
      : instances_(instances),
        skins_(skins),
        streaming_(streaming),
        prefabs_(allocator),
        clips_(allocator),
        descriptions_(allocator) {}

  /// `reader` and `def` must last until clear().
  Result<void> read(SnapshotReader& reader, const SceneRestoreDef& def);
  /// Lets go of every asset.
  void clear();

  const SnapshotReader& snapshot() const { return *reader_; }
  std::size_t description_count() const { return descriptions_.size(); }
  /// The row must exist.
  const SavedDescription& description(std::uint32_t row) const { return descriptions_[row]; }

  /// Zero if there is no such row.
  std::uint64_t prefab_hash(std::uint32_t row) const { return row < prefabs_.size() ? prefabs_[row].hash : 0; }
  Result<std::shared_ptr<const Prefab>> prefab(std::uint32_t row);
  Result<std::shared_ptr<const Clip>> clip(std::uint32_t row);
  Result<std::shared_ptr<const Skeleton>> skeleton(std::uint64_t hash);

 private:
  template <class Asset>
  struct Row {
    explicit Row(ByteReader& reader);

    std::uint64_t hash;
    std::string_view name;
    std::string_view file;
    bool is_retargeted;
    bool lock_feet;
    std::uint32_t place;
    std::uint64_t skeleton_hash = 0;  ///< Of a clip.
    std::shared_ptr<const Asset> asset;
  };

  Result<std::shared_ptr<const Prefab>> find(const Row<Prefab>& row);
  Result<std::shared_ptr<const Clip>> find(const Row<Clip>& row);
  void gather_clips();

  const Instances& instances_;
  const SkinSet& skins_;
  Streaming& streaming_;
  const SnapshotReader* reader_ = nullptr;
  const SceneRestoreDef* def_ = nullptr;
  std::pmr::vector<Row<Prefab>> prefabs_;
  std::pmr::vector<Row<Clip>> clips_;
  std::pmr::vector<SavedDescription> descriptions_;
  std::vector<std::uint64_t> offered_hashes_;  ///< Of the first so many prefabs on offer.
  std::optional<std::vector<std::shared_ptr<const Clip>>> clips_at_hand_;
};

}  // namespace sinew
