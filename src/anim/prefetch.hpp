#pragma once

#include <hwy/cache_control.h>

#include <cstddef>
#include <cstdint>

#include "core/prefetch.hpp"

namespace sinew {

/// `offset` may lie past the end, where a prefetch is harmless but a pointer would not be.
HWY_INLINE const char* address_to_fetch(const void* start, std::size_t offset) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<const char*>(reinterpret_cast<std::uintptr_t>(start) + offset);
}

/// Starts to fetch the line `offset` bytes from `start`.
HWY_INLINE void prefetch_line(const void* start, std::size_t offset = 0) {
  hwy::Prefetch(address_to_fetch(start, offset));
}

/// The same for every line of `size` bytes.
HWY_INLINE void prefetch_all(const void* start, std::size_t size, std::size_t offset = 0) {
  for (std::size_t done = 0; done < size; done += 64) prefetch_line(start, offset + done);
}

/// The same, into the second cache only.
HWY_INLINE void prefetch_far(const void* start, std::size_t size, std::size_t offset) {
  for (std::size_t done = 0; done < size; done += 64) prefetch_line_far(address_to_fetch(start, offset + done));
}

}  // namespace sinew
