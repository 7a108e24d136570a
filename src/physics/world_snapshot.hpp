// A world's section of a snapshot. World::save and World::restore are built on this, and so are a scene's.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "core/snapshot_access.hpp"
#include "sinew/physics/restore.hpp"
#include "sinew/physics/world.hpp"

namespace sinew {

struct SnapshotTables;

/// A world's section that has been found good, and can be put in place. Until it is committed or dropped, the snapshot
/// must stay as it is, and the world must be neither changed, saved nor prepared for again.
class WorldSnapshot {
 public:
  static void write(const World& world, SnapshotWriter& writer);
  /// The same in two calls. The first, which is nearly all of the work, needs no snapshot, and so suits another thread.
  static void write_bulk(const World& world, ByteWriter& writer);
  static void write(const World& world, std::span<const std::byte> bulk, SnapshotWriter& writer);

  /// Reads past the section, checks all of it, and finds what it names. Changes nothing.
  static Result<WorldSnapshot> prepare(World& world, SnapshotReader& reader, const WorldRestoreDef& def);

  /// Cannot fail. Call it once.
  void commit();

 private:
  struct Clear {
    void operator()(SnapshotTables* tables) const;
  };

  explicit WorldSnapshot(Simulation& simulation);

  Simulation* simulation_;
  std::unique_ptr<SnapshotTables, Clear> tables_;  ///< The world's own, on loan.
  std::span<const std::byte> state_;
  std::optional<World> preview_;
};

}  // namespace sinew
