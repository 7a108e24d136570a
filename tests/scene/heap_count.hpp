#pragma once

#include <cstddef>

namespace sinew::test {

/// How often this program has called the plain `operator new`, which is where memory that avoids an Allocator is from.
std::size_t heap_allocations();

}  // namespace sinew::test
