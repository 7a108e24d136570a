#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "sinew/core/result.hpp"

namespace sinew {

/// All that a world or a scene was at one moment: what their `save` fills and their `restore` reads. Saving into one
/// again reuses its memory.
///
/// Its bytes name large shared things, such as meshes, by their content. One that was saved in this process also keeps
/// those alive, so that it can bring back objects that have been destroyed since.
///
/// Any number of threads may read, copy or restore from one at once, while none changes it.
class Snapshot {
 public:
  Snapshot() = default;
  Snapshot(const Snapshot& other);
  Snapshot(Snapshot&& other) noexcept;
  Snapshot& operator=(const Snapshot& other);
  Snapshot& operator=(Snapshot&& other) noexcept;
  ~Snapshot() = default;

  /// Copies what bytes() gave, in any process and in this or an earlier release. Refuses what is truncated, damaged or
  /// of a later release.
  static Result<Snapshot> from_bytes(std::span<const std::byte> bytes);

  /// For a file or the network: a magic number, a version and a checksum, then the state. Valid until it is changed.
  /// The first call after a save computes the checksum, which a rollback within one process never pays for.
  std::span<const std::byte> bytes() const;

  /// Whether nothing has been saved in it.
  bool empty() const { return contents_.bytes.empty(); }
  /// Lets go of what it keeps alive, and keeps its memory.
  void clear();

 private:
  friend class SnapshotReader;
  friend class SnapshotWriter;

  struct Contents {
    mutable std::vector<std::byte> bytes;
    std::vector<std::shared_ptr<const void>> kept;
    std::vector<std::weak_ptr<const void>> watched;
    bool is_local = false;  ///< Saved in this process, and so not open to doubt.
    mutable bool has_checksum = false;
  };

  Contents contents_;
  mutable std::mutex checksum_mutex_;
};

}  // namespace sinew
