#pragma once

#include <cstddef>

namespace sinew {

/// Starts to bring `object` into the cache.
template <class Object>
void prefetch([[maybe_unused]] const Object& object) {
#ifdef __GNUC__
  for (std::size_t byte = 0; byte < sizeof object; byte += 64)
    __builtin_prefetch(reinterpret_cast<const char*>(&object) + byte);
  asm volatile("");  // Or GCC takes this for a function that does nothing, and drops the calls to it.
#endif
}

/// The same for an object that may reach into one more cache line than its size needs.
template <class Object>
void prefetch_unaligned(const Object& object) {
  prefetch(object);
  prefetch(reinterpret_cast<const char*>(&object)[sizeof object - 1]);
}

/// One line, into the second cache only, so that what is wanted later does not push out what is in use.
#ifdef __GNUC__
// Unless it is inlined at once, GCC drops the calls to this too.
[[gnu::always_inline]] inline void prefetch_line_far(const void* address) { __builtin_prefetch(address, 0, 2); }
#else
inline void prefetch_line_far(const void* /*address*/) {}
#endif

}  // namespace sinew
