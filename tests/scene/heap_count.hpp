#pragma once

#include <cstddef>

namespace sinew::test {

/// How often this program has called the plain `operator new`, which is where memory that avoids an Allocator is from.
std::size_t heap_allocations();
/// How many of those blocks have not been freed.
std::size_t heap_blocks_in_use();

}  // namespace sinew::test
