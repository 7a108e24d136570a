// How worlds and scenes write and read a Snapshot. docs/formats.md gives the layout.
#pragma once

#include <cstdint>
#include <memory>

#include "sinew/core/bytes.hpp"
#include "sinew/core/snapshot.hpp"

namespace sinew {

/// Of the whole payload, a scene's part included. Every earlier one must stay readable.
inline constexpr std::uint32_t snapshot_version = 1;

/// What was saved. It is the first field of the payload.
enum class SnapshotKind : std::uint32_t { world = 1, scene = 2 };

/// Replaces what a snapshot holds.
class SnapshotWriter : public ByteWriter {
 public:
  SnapshotWriter(Snapshot& snapshot, SnapshotKind kind);

  /// Keeps `object`, which may be null, alive as long as the snapshot holds this state. Returns its place, which counts
  /// from zero: write that, for SnapshotReader::kept.
  std::uint32_t keep(std::shared_ptr<const void> object);
  /// The same without keeping it alive, for SnapshotReader::watched. These places are counted apart from the others.
  template <class T>
  std::uint32_t watch(const std::shared_ptr<T>& object) {
    snapshot_.contents_.watched.emplace_back(object);
    return static_cast<std::uint32_t>(snapshot_.contents_.watched.size() - 1);
  }

  /// Writes a 32-bit size, then whatever is written until end_section() is given what this returned.
  std::size_t begin_section();
  void end_section(std::size_t section);

  /// Call last. Leaves the snapshot empty if it is too large.
  Result<void> finish();

 private:
  Snapshot& snapshot_;
};

/// Reads a snapshot, which must outlive it and stay as it is.
class SnapshotReader : public ByteReader {
 public:
  /// Refuses one that is empty, or of the other kind.
  static Result<SnapshotReader> open(const Snapshot& snapshot, SnapshotKind kind);

  /// Whether it was saved in this process. If so it holds what was written, and need not be checked.
  bool is_local() const { return snapshot_->contents_.is_local; }

  /// What SnapshotWriter::keep was given, which was a T. Null unless is_local().
  template <class T>
  std::shared_ptr<T> kept(std::uint32_t place) const {
    const auto& objects = snapshot_->contents_.kept;
    if (place >= objects.size()) return nullptr;
    return std::const_pointer_cast<T>(std::static_pointer_cast<const T>(objects[place]));
  }

  /// What SnapshotWriter::watch was given, which was a T. Null unless is_local() and it still lives.
  template <class T>
  std::shared_ptr<T> watched(std::uint32_t place) const {
    const auto& objects = snapshot_->contents_.watched;
    if (place >= objects.size()) return nullptr;
    return std::const_pointer_cast<T>(std::static_pointer_cast<const T>(objects[place].lock()));
  }

  /// What lay between begin_section() and end_section().
  std::span<const std::byte> read_section() { return read_bytes(read<std::uint32_t>()); }

 private:
  explicit SnapshotReader(const Snapshot& snapshot);

  const Snapshot* snapshot_;
};

}  // namespace sinew
