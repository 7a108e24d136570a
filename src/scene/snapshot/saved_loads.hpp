#pragma once

#include "scene/snapshot/saved_controllers.hpp"
#include "scene/streaming.hpp"

namespace sinew {

/// What Streaming::save() wrote: loads in flight, one-offs, and what landed in the last step.
struct SavedLoads {
  /// An instance of the snapshot. The skeleton is null if there is no such one.
  struct Host {
    const Skeleton* skeleton;
    std::span<const SavedController> layers;
  };

  explicit SavedLoads(Allocator* allocator) : pending(allocator), one_offs(allocator), landings(allocator) {}

  Result<void> read(std::span<const std::byte> bytes, SavedAssets& assets, const SavedControllers& controllers,
                    FunctionRef<Host(InstanceId)> host_of);
  void clear();

  std::uint64_t request_count = 0;
  bool is_in_tick = false;  ///< It was saved from inside a step, after the loads of its tick had landed.
  std::pmr::vector<LoadRequest> pending;
  std::pmr::vector<OneOff> one_offs;
  std::pmr::vector<Landing> landings;
};

}  // namespace sinew
