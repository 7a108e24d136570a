#pragma once

#include <memory_resource>

namespace sinew {

/// Where live state (worlds, scenes, skins, poses) gets its memory. It must honour alignments up to 64, outlive what
/// it serves, and be safe to call from several threads if a JobSystem is in use. Null means `new` and `delete`.
using Allocator = std::pmr::memory_resource;

inline Allocator* allocator_or_default(Allocator* allocator) {
  return allocator != nullptr ? allocator : std::pmr::new_delete_resource();
}

}  // namespace sinew
