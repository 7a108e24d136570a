#include "heap_count.hpp"

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t> count = 0;
std::atomic<std::size_t> freed = 0;

void release(void* memory) {
  if (memory != nullptr) ++freed;
  std::free(memory);
}

}  // namespace

std::size_t sinew::test::heap_allocations() { return count; }
std::size_t sinew::test::heap_blocks_in_use() { return count - freed; }

void* operator new(std::size_t size, const std::nothrow_t& /*unused*/) noexcept {
  ++count;
  return std::malloc(size > 0 ? size : 1);
}

void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { release(memory); }
