#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "sinew/core/allocator.hpp"
#include "sinew/physics/forces.hpp"
#include "sinew/physics/restore.hpp"

namespace sinew {

class Bodies;
class Generators;
class SnapshotReader;
class SnapshotWriter;

/// The objects that a world points to, and a snapshot has to name: hulls, meshes, height fields and the game's force
/// generators. Each world keeps one as scratch space, so that saving and restoring need not allocate.
struct SnapshotTables {
  struct SharedShape {
    std::uint64_t content_hash = 0;
    ShapeKind kind = ShapeKind::hull;
    std::shared_ptr<const void> object;
  };

  struct Generator {
    ForceId force;
    ForceGenerator* object = nullptr;
    std::span<const std::byte> state;
  };

  explicit SnapshotTables(Allocator* allocator) : shapes(allocator), generators(allocator), users_(allocator) {}

  // These two are safe from many threads.
  void write(const Simulation& simulation, SnapshotWriter& writer);
  std::uint64_t hash_generators(const Generators& all, std::uint64_t seed);

  /// Fills the two lists with objects that the snapshot keeps, `def` offers or `simulation` has.
  Result<void> read(SnapshotReader& reader, const Simulation& simulation, const WorldRestoreDef& def);
  /// Null if there is none.
  const SharedShape* find(std::uint64_t content_hash, ShapeKind kind) const;

  std::pmr::vector<SharedShape> shapes;  ///< In the order of their hashes.
  std::pmr::vector<Generator> generators;

 private:
  /// A collider that has a shared shape.
  struct User {
    std::uint64_t content_hash = 0;
    std::int32_t collider = 0;
  };

  void list_users(const Bodies& bodies);
  Result<void> read_shapes(SnapshotReader& reader, const Bodies& bodies, std::span<const Shape> offered);
  Result<void> read_generators(SnapshotReader& reader, const Generators& own, std::span<ForceGenerator* const> offered);

  std::mutex mutex_;
  std::pmr::vector<User> users_;
  std::vector<std::byte> generator_states_;
};

}  // namespace sinew
