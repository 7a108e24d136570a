#pragma once

#include <hwy/cache_control.h>

#include <cstddef>
#include <cstdint>

namespace sinew {

/// Starts to fetch the line `offset` bytes from `start`. That may lie past the end, where a prefetch is harmless but a
/// pointer would not be.
HWY_INLINE void prefetch(const void* start, std::size_t offset = 0) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  hwy::Prefetch(reinterpret_cast<const char*>(reinterpret_cast<std::uintptr_t>(start) + offset));
}

/// The same for every line of `size` bytes.
HWY_INLINE void prefetch_all(const void* start, std::size_t size, std::size_t offset = 0) {
  for (std::size_t done = 0; done < size; done += 64) prefetch(start, offset + done);
}

}  // namespace sinew
